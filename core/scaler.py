"""Centring and standardising, fitted on training rows."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np


@dataclass(frozen=True, eq=False)
class Scaler:
    """Maps x to (x − offset) · factor."""

    offset: np.ndarray  # one a feature
    factor: np.ndarray  # one a feature, or a single number for all

    @classmethod
    def fit(
        cls, blocks: Iterable[np.ndarray], scaling: str, divisible: np.ndarray | bool = True
    ) -> Self:
        mean, spread = mean_and_spread(blocks)
        divides = (scaling == "standardise") & (spread > 0) & divisible
        return cls(mean * (scaling != "none"), 1 / np.where(divides, spread, 1))

    def astype(self, dtype: np.dtype) -> Self:
        return type(self)(self.offset.astype(dtype), self.factor.astype(dtype))

    def folded_into(self, weights: np.ndarray, bias: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The weights and bias that give the same logits from unscaled features."""
        unscaled = weights.astype(np.float64) * self.factor
        return unscaled, bias - unscaled @ self.offset

    def apply(self, features: np.ndarray, out: np.ndarray | None = None) -> np.ndarray:
        scaled = np.empty(features.shape, self.offset.dtype) if out is None else out
        scaled[...] = features
        scaled -= self.offset
        scaled *= self.factor
        return scaled


def mean_and_spread(blocks: Iterable[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    """Each column's mean and standard deviation, for a matrix that comes a few rows at a time."""
    count, origin, total, squares = 0, None, np.zeros(1), np.zeros(1)
    for block in blocks:
        # Measured from the first row, so that large values with a small spread keep their digits.
        origin = block[0].astype(np.float64) if origin is None else origin
        shifted = block - origin
        count += len(block)
        total = total + shifted.sum(axis=0)
        squares = squares + np.einsum("ij,ij->j", shifted, shifted)
    assert origin is not None
    mean = total / count
    return origin + mean, np.sqrt(np.maximum(squares / count - mean**2, 0))
