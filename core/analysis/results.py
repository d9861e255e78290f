"""How a model does on some rows. The metrics are scikit-learn's and SciPy's."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np

from ..maths.layers import Softmax
from ..maths.metrics import design_effect, wilson_interval
from ..runs.model import Model
from ..support.threads import scikit_learn_lock
from ..training.rows import Rows

CALIBRATION_BINS = 10
MOST_CURVE_POINTS = 400

type Interval = tuple[float, float]


class Curve(NamedTuple):
    """One class against the rest."""

    label: int
    x: np.ndarray
    y: np.ndarray
    thresholds: np.ndarray  # the probability at each point
    area: float


@dataclass(frozen=True, eq=False)
class Results:
    rows: Rows
    probabilities: np.ndarray
    answers: np.ndarray

    @classmethod
    def of(cls, model: Model, rows: Rows) -> Self:
        with np.errstate(all="ignore"):
            logits = np.nan_to_num(rows.logits(model.parameters)).astype(np.float64)
            probabilities = Softmax().forward(logits)
        return cls(rows, probabilities, model.answers(probabilities))

    @cached_property
    def confidence(self) -> np.ndarray:
        """The probability of each answer."""
        return self.probabilities[np.arange(len(self.answers)), self.answers]

    @cached_property
    def is_right(self) -> np.ndarray:
        return self.answers == self.rows.y

    @cached_property
    def counts(self) -> np.ndarray:
        """The confusion matrix: true class × answer."""
        classes = self.rows.classes
        cells = self.rows.y * classes + self.answers
        return np.bincount(cells, minlength=classes**2).reshape(classes, -1)

    @cached_property
    def intervals(self) -> list[list[Interval | None]]:
        """The 95 % intervals of each class's precision, and of its recall."""
        rows, right = self.rows, self.counts.diagonal().tolist()
        effect = 1 if rows.groups is None else design_effect(self.is_right, rows.groups[rows.index])
        return [
            [
                wilson_interval(hits / total, total / effect) if total else None
                for hits, total in zip(right, self.counts.sum(axis).tolist(), strict=True)
            ]
            for axis in (0, 1)
        ]

    @cached_property
    def roc_curves(self) -> list[Curve]:
        curves = []
        with scikit_learn_lock:
            from sklearn.metrics import auc, roc_curve

            for label, pair in self._against_the_rest():
                false_alarms, recall, cuts = roc_curve(*pair)
                curves.append(_curve(label, false_alarms, recall, cuts, auc(false_alarms, recall)))
        return curves

    @cached_property
    def precision_recall_curves(self) -> list[Curve]:
        """Their areas are average precisions."""
        curves = []
        with scikit_learn_lock:
            from sklearn.metrics import average_precision_score, precision_recall_curve

            for label, pair in self._against_the_rest():
                precision, recall, cuts = precision_recall_curve(*pair)
                area = average_precision_score(*pair)
                curves.append(_curve(label, recall, precision, np.append(cuts, 1), area))
        return curves

    @cached_property
    def calibration(self) -> Curve:
        """For each bin of `claimed`, its mean and how often it came true. There is no area."""
        came_true = self.rows.y == 1 if self.rows.classes == 2 else self.is_right
        with scikit_learn_lock:
            from sklearn.calibration import calibration_curve

            y, x = calibration_curve(
                came_true, self.claimed, n_bins=CALIBRATION_BINS, strategy="uniform"
            )
        return Curve(1, x, y, x, math.nan)

    @property
    def claimed(self) -> np.ndarray:
        """The probability of the second of two classes, and otherwise that of the answer."""
        return self.probabilities[:, 1] if self.rows.classes == 2 else self.confidence

    def in_bin_of(self, probability: float) -> np.ndarray:
        edges = np.linspace(0, 1, CALIBRATION_BINS + 1)[1:-1]
        return np.searchsorted(edges, self.claimed) == np.searchsorted(edges, probability)

    def surest_mistakes_first(self, is_chosen: np.ndarray | bool = True) -> np.ndarray:
        """Places among these rows. The right answers follow, also the surest first."""
        chosen = np.flatnonzero(np.broadcast_to(is_chosen, self.answers.shape))
        return chosen[np.lexsort((-self.confidence[chosen], self.is_right[chosen]))]

    def _against_the_rest(self) -> Iterator[tuple[int, tuple[np.ndarray, np.ndarray]]]:
        """Of two classes, only the second. A class that has no rows, or all, has no curve."""
        for label, count in enumerate(self.rows.class_counts):
            if 0 < count < len(self.rows) and (label or self.rows.classes > 2):
                yield label, (self.rows.y == label, self.probabilities[:, label])


def precision_and_recall(counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each class: the share of its answers that are right, and of its rows that are found."""
    with np.errstate(invalid="ignore"):  # NaN where there are none
        return counts.diagonal() / counts.sum(axis=0), counts.diagonal() / counts.sum(axis=1)


class Areas(NamedTuple):
    """Of the positive class, or the mean over classes. None if the rows have only one class."""

    auc: float | None
    average_precision: float | None

    @classmethod
    def mean(cls, several: Sequence[Self]) -> Self:
        known = [each for each in several if each.auc is not None]
        return cls(*np.mean(np.array(known), axis=0).tolist()) if known else cls(None, None)

    @classmethod
    def of(cls, logits: np.ndarray, labels: np.ndarray) -> Self:
        """From ranks, so that a sweep's workers need not import scikit-learn."""
        shares, areas = Softmax().forward(np.nan_to_num(logits).astype(np.float64)), []
        for label in range(shares.shape[1] == 2, shares.shape[1]):
            if 0 < np.count_nonzero(is_its := labels == label) < len(labels):
                places = np.unique(-shares[:, label], return_inverse=True)[1]
                hits, misses = np.bincount(places, is_its), np.bincount(places, ~is_its)
                found = hits.cumsum()
                auc = misses @ (found - hits / 2) / (found[-1] * misses.sum())
                areas.append(cls(auc, hits @ (found / (found + misses.cumsum())) / found[-1]))
        return cls.mean(areas)


def mean_area(curves: list[Curve]) -> float | None:
    return float(np.mean([each.area for each in curves])) if curves else None


def _curve(label: int, x: np.ndarray, y: np.ndarray, cuts: np.ndarray, area: float) -> Curve:
    """With few enough points to draw, evenly along its length."""
    length = np.append(0, np.hypot(np.diff(x), np.diff(y)).cumsum())
    wanted = np.linspace(0, length[-1], MOST_CURVE_POINTS)
    kept = np.unique(np.searchsorted(length, wanted)) if len(x) > MOST_CURVE_POINTS else slice(None)
    return Curve(label, x[kept], y[kept], cuts[kept].clip(0, 1), float(area))


@dataclass(frozen=True, eq=False)
class Thresholds:
    # For the rows of each true class: their probabilities of the second class, rising.
    sorted_by_class: tuple[np.ndarray, np.ndarray]

    @classmethod
    def of(cls, results: Results) -> Self:
        first, second = (np.sort(results.probabilities[results.rows.y == n, 1]) for n in (0, 1))
        return cls((first, second))

    def counts(self, thresholds: Any) -> np.ndarray:
        """Confusion matrices (2 × 2 × …)."""
        below = [np.searchsorted(each, thresholds, "right") for each in self.sorted_by_class]
        return np.array(
            [[n, len(each) - n] for n, each in zip(below, self.sorted_by_class, strict=True)]
        )

    def measures(self, thresholds: np.ndarray) -> dict[str, np.ndarray]:
        (true_no, false_yes), (false_no, true_yes) = self.counts(thresholds)
        with np.errstate(invalid="ignore"):
            recall, specificity = true_yes / (true_yes + false_no), true_no / (true_no + false_yes)
            return {
                "precision": true_yes / (true_yes + false_yes),
                "recall": recall,
                "balanced accuracy": (recall + specificity) / 2,
            }

    @property
    def best(self) -> float:
        """By balanced accuracy. Of equal ones, the nearest to a half."""
        tried = np.arange(1, 1000) / 1000
        merits = np.nan_to_num(self.measures(tried)["balanced accuracy"])
        return float(tried[np.lexsort((np.abs(tried - 0.5), -merits))[0]])
