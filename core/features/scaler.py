"""Centring and standardising, fitted on training rows."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np

from ..support.matrices import in_blocks

MOST_SPREADS = 1e30  # a scaled value is kept within this, so that it fits a float32


@dataclass(frozen=True, eq=False)
class Scaler:
    """Maps x to (x − offset) · factor."""

    offset: np.ndarray  # one a feature
    factor: np.ndarray  # one a feature, or a single number for all

    @classmethod
    def fit(
        cls,
        blocks: Iterable[np.ndarray],
        scaling: str,
        unit: float = 1,
        least_spread: float = 0,
        standardised: np.ndarray | bool = True,
    ) -> Self:
        """A feature is divided by its spread if it is `standardised`, and otherwise by `unit`."""
        if scaling == "standardise":
            mean, spread = _mean_and_spread(blocks)
            spread = np.maximum(spread, least_spread)
            return cls(mean, 1 / np.where((spread > 0) & standardised, spread, unit))
        offset = _mean(blocks) if scaling == "centre" else np.zeros(next(iter(blocks)).shape[1])
        return cls(offset, np.array(1 / unit))

    @classmethod
    def fit_weighted(cls, x: np.ndarray, weights: np.ndarray, scaling: str) -> Self:
        """Like `fit`, as if each row were there as many times as its weight."""
        width, shares = x.shape[1], weights / weights.sum()
        if scaling == "none":
            return cls(np.zeros(width), np.array(1.0))

        def mean_power(origin: np.ndarray, power: int) -> np.ndarray:
            pairs = zip(in_blocks(shares, width), in_blocks(x, width), strict=True)
            return sum((part @ (rows - origin) ** power for part, rows in pairs), np.zeros(width))

        first = x[0].astype(np.float64)  # measured from it, a constant column has no spread at all
        mean = first + mean_power(first, 1)
        if scaling == "centre":
            return cls(mean, np.array(1.0))
        spread = np.sqrt(mean_power(mean, 2))
        return cls(mean, 1 / np.where(spread > 0, spread, 1))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Scaler) or not np.array_equal(self.offset, other.offset):
            return False
        return np.array_equal(self.factor, other.factor)

    def astype(self, dtype: np.dtype) -> Self:
        return type(self)(self.offset.astype(dtype), self.factor.astype(dtype))

    def in_float32(self, blocks: Iterable[np.ndarray], rows: int) -> np.ndarray:
        """One matrix of all blocks. They are scaled before they are rounded, to keep precision."""
        scaled, done = np.empty((rows, len(self.offset)), np.float32), 0
        for block in blocks:
            part = scaled[done : (done := done + len(block))]
            np.clip(self.apply(block), -MOST_SPREADS, MOST_SPREADS, out=part)
        return scaled

    def folded_into(self, weights: np.ndarray, bias: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The weights and bias that give the same logits from unscaled features."""
        unscaled = weights.astype(np.float64) * self.factor
        return unscaled, bias - unscaled @ self.offset

    def apply(self, features: np.ndarray, out: np.ndarray | None = None) -> np.ndarray:
        if features.dtype != self.offset.dtype and out is not None:
            out[...], features = features, out  # quicker than converting while subtracting
        scaled = np.subtract(features, self.offset, out=out, dtype=self.offset.dtype)
        scaled *= self.factor
        return scaled


NO_SCALING = Scaler(np.zeros(1), np.ones(1))


def _mean(blocks: Iterable[np.ndarray]) -> np.ndarray:
    count, total = 0, np.zeros(1)
    for block in blocks:
        count += len(block)
        # Bytes add up exactly, and several times as fast, as whole numbers.
        total = total + block.sum(axis=0, dtype=np.uint32 if block.dtype == np.uint8 else float)
    return total / count


def _mean_and_spread(blocks: Iterable[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    """Each column's mean and standard deviation, for a matrix that comes a few rows at a time."""
    count, origin, total, squares = 0, None, np.zeros(1), np.zeros(1)
    for block in blocks:
        # Measured from the first row, so that large values with a small spread keep their digits.
        shifted = block.astype(np.float64)
        origin = shifted[0].copy() if origin is None else origin
        shifted -= origin
        count += len(block)
        total = total + np.ones(len(block)) @ shifted
        squares = squares + np.einsum("ij,ij->j", shifted, shifted)
    assert origin is not None
    mean = total / count
    variance = np.where(np.isinf(squares), np.inf, np.maximum(squares / count - mean**2, 0))
    return origin + mean, np.sqrt(variance)
