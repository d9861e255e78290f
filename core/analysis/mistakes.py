"""Which classes a model confuses, and on which examples."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ..maths.layers import Softmax
from ..training.rows import Rows


@dataclass(frozen=True, eq=False)
class Mistakes:
    rows: Rows
    answers: np.ndarray
    confidence: np.ndarray  # the probability of each answer
    counts: np.ndarray  # true class × answer

    @classmethod
    def of(cls, parameters: np.ndarray, rows: Rows) -> Self:
        with np.errstate(all="ignore"):
            probabilities = Softmax().forward(rows.logits(parameters))
        answers, classes = probabilities.argmax(axis=1), rows.classes
        counts = np.bincount(rows.y * classes + answers, minlength=classes**2)
        return cls(rows, answers, probabilities.max(axis=1), counts.reshape(classes, classes))

    @property
    def recall(self) -> np.ndarray:
        """The share of each class that is found, or NaN if there is none of it."""
        return self._right_out_of(self.counts.sum(axis=1))

    @property
    def precision(self) -> np.ndarray:
        """The share of each answer that is right, or NaN if it is never given."""
        return self._right_out_of(self.counts.sum(axis=0))

    def examples(self, truth: int, answer: int) -> tuple[np.ndarray, np.ndarray]:
        """Row numbers in the data set and their confidence, most confident first."""
        chosen = np.flatnonzero((self.rows.y == truth) & (self.answers == answer))
        chosen = chosen[np.argsort(-self.confidence[chosen], kind="stable")]
        return self.rows.index[chosen], self.confidence[chosen]

    def _right_out_of(self, totals: np.ndarray) -> np.ndarray:
        return self.counts.diagonal() / np.where(totals > 0, totals, np.nan)
