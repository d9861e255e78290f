"""The smallest change of an input that makes the model give another answer."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from ..runs.model import Model

MARGINS = (0.05, 0.2, 1)  # by which the new answer's logit must lead. Rounding may undo the first.


@dataclass(frozen=True, eq=False)
class Change(ABC):
    model: Model
    before: np.ndarray
    after: np.ndarray

    @abstractmethod
    def at(self, share: float) -> np.ndarray:
        """The values part of the way."""

    @abstractmethod
    def probabilities(self, share: float) -> np.ndarray:
        """What the model answers there."""


def shortest_shift(
    slopes: np.ndarray,
    logits: np.ndarray,
    target: int,
    margin: float,
    low: np.ndarray,
    high: np.ndarray,
) -> np.ndarray:
    """The shortest d from low to high, for which the target leads in logits + slopes · d.

    It is found through the dual problem, which has one unknown for each other class.
    """
    from scipy.optimize import minimize  # slow to import

    gains = np.delete(slopes[target] - slopes, target, axis=0)
    needed = np.delete(logits - logits[target] + margin, target)
    sizes = np.linalg.norm(gains, axis=1) + 1e-12
    gains, needed = gains / sizes[:, None], needed / sizes

    def dual(multipliers: np.ndarray) -> tuple[float, np.ndarray]:
        shift = (multipliers @ gains).clip(low, high)
        excess = gains @ shift - needed
        return multipliers @ excess - shift @ shift / 2, excess

    limits, options = [(0, 1e4)] * len(needed), {"ftol": 1e-14, "gtol": 1e-8, "maxiter": 300}
    found = minimize(dual, np.zeros(len(needed)), jac=True, bounds=limits, options=options)
    return (found.x @ gains).clip(low, high)
