"""What each threshold would do, for two classes."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from .results import Results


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
