"""How good a model's logits are."""

import math
from dataclasses import dataclass, field
from statistics import NormalDist
from typing import Self

import numpy as np


@dataclass(frozen=True)
class Score:
    loss: float
    accuracy: float
    balanced_accuracy: float  # the mean of the classes' recalls
    # How many rows count as one in an interval, because rows in a group are alike.
    design_effect: float = field(default=1.0, compare=False)

    @classmethod
    def of(
        cls,
        logits: np.ndarray,
        labels: np.ndarray,
        threshold: float = 0.5,
        groups: np.ndarray | None = None,
    ) -> Self:
        with np.errstate(all="ignore"):
            logits = np.nan_to_num(logits)
            loss, right = cross_entropy(logits, labels).mean(), _right(logits, labels, threshold)
        loss = np.fmin(loss, np.finfo(np.float32).max)  # weights about to overflow get a score too
        counts, hits = np.bincount(labels), np.bincount(labels, right)
        accuracy, recalls = right.mean(dtype=np.float64), hits[counts > 0] / counts[counts > 0]
        effect = 1.0 if groups is None else design_effect(right, groups)
        return cls(float(loss), float(accuracy), float(recalls.mean()), effect)


def design_effect(right: np.ndarray, groups: np.ndarray) -> float:
    """The variance of the mean over groups, against that over independent rows.

    Few groups tell little about it, so it is widened as by Student's t (Korn and Graubard, 1998).
    """
    sizes, share = np.bincount(groups), right.mean(dtype=np.float64)
    if_all_alike, freedom = np.square(sizes).sum() / len(groups), np.count_nonzero(sizes) - 1
    if not freedom or not 0 < share < 1:
        return float(if_all_alike)
    variance = np.square(np.bincount(groups, right - share)).sum() * (1 + 1 / freedom)
    t_over_z = 1 + 1.21 / freedom + 1.44 / freedom**2 + 1.3 / freedom**3  # at 95 %
    effect = variance / (len(groups) * share * (1 - share)) * t_over_z**2
    return float(np.clip(effect, 1, if_all_alike))


def at_threshold(logits: np.ndarray, threshold: float) -> np.ndarray:
    """Logits in which the second of two classes leads if its probability is above the threshold."""
    if threshold == 0.5 or logits.shape[-1] != 2:
        return logits
    return logits - np.array([0, math.log(threshold / (1 - threshold))])


def wilson_interval(share: float, count: float) -> tuple[float, float]:
    """The 95 % interval of a share that was measured on so many rows."""
    weight = NormalDist().inv_cdf(0.975) ** 2 / count
    middle = (share + weight / 2) / (1 + weight)
    reach = math.sqrt(weight * (share * (1 - share) + weight / 4)) / (1 + weight)
    return max(0.0, middle - reach), min(1.0, middle + reach)


def decimals_deserved(share: float, count: float) -> int:
    """For a percentage: its last digit is the first that the interval leaves in doubt."""
    low, high = wilson_interval(share, count)
    return min(max(-math.floor(math.log10(50 * (high - low))), 0), 2)


def cross_entropy(logits: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """−ln P[true class] for each row of logits (… × n × classes), with labels (… × n)."""
    shifted = logits - logits.max(axis=-1, keepdims=True)
    true_class = np.take_along_axis(shifted, labels[..., None], axis=-1)[..., 0]
    powers = np.exp(shifted, out=shifted)
    return np.log(powers.sum(axis=-1)) - true_class


def loss_and_accuracy(
    logits: np.ndarray, labels: np.ndarray, threshold: float = 0.5
) -> tuple[np.ndarray, np.ndarray]:
    """Mean cross-entropy and share of right answers for logits (… × n × classes), labels (… × n).

    Leading axes are kept, so one call scores a whole stack of batches.
    """
    right = _right(logits, labels, threshold)
    return cross_entropy(logits, labels).mean(axis=-1), right.mean(axis=-1, dtype=np.float64)


def _right(logits: np.ndarray, labels: np.ndarray, threshold: float) -> np.ndarray:
    """1 for each right answer. A tie between k classes earns 1/k, as a coin toss would."""
    deciding = at_threshold(logits, threshold)
    is_best = deciding == deciding.max(axis=-1, keepdims=True)
    is_right = np.take_along_axis(is_best, labels[..., None], axis=-1)[..., 0]
    return is_right / is_best.sum(axis=-1, dtype=np.int16)
