"""Labelled rows that the trainer can read in any order."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from .blas import aligned_empty
from .curvature import Curvature
from .scaler import Scaler

BLOCK_CELLS = 200_000  # few enough floats to stay in the processor's cache
CURVATURE_CELLS = 2_000_000
FETCH_CELLS = 1_210_000  # enough to be worth handing to another thread


@dataclass(frozen=True, eq=False)
class Rows:
    """A selection from a feature matrix. Training and test rows share one matrix."""

    features: np.ndarray  # all rows × features
    labels: np.ndarray  # class numbers of all rows
    index: np.ndarray  # the rows that are selected
    classes: int
    # Images stay bytes, a quarter of the memory, and are scaled just before they are used.
    scaler: Scaler | None = None
    prefetch: bool = True  # worth it only while a core is free

    def __len__(self) -> int:
        return len(self.index)

    @property
    def dtype(self) -> np.dtype:
        return self.scaler.offset.dtype if self.scaler else self.features.dtype

    @property
    def block_rows(self) -> int:
        return max(64, BLOCK_CELLS // self.features.shape[1])

    @cached_property
    def y(self) -> np.ndarray:
        return self.labels[self.index]

    @cached_property
    def class_counts(self) -> np.ndarray:
        return np.bincount(self.y, minlength=self.classes)

    @cached_property
    def class_weights(self) -> np.ndarray:
        """What makes every class count equally. The rows' weights average 1."""
        return (len(self) / (self.classes * self.class_counts.clip(min=1))).astype(self.dtype)

    @cached_property
    def curvature(self) -> Curvature:
        sample = self.sample(max(200, CURVATURE_CELLS // self.features.shape[1]))
        return Curvature.of(self.x(sample.index), self.class_counts, self.class_weights)

    def x(self, index: np.ndarray, out: np.ndarray | None = None) -> np.ndarray:
        """What the linear layer gets for these rows of the matrix."""
        if out is None:
            out = aligned_empty((len(index), self.features.shape[1]), self.dtype)
        step = FETCH_CELLS // out.shape[1] + 1
        for start in range(0, len(index), step):
            part = out[start : start + step]
            place = part if self.features.dtype == out.dtype else None
            # The default mode, "raise", would copy everything twice.
            stored = self.features.take(index[start : start + step], 0, place, mode="clip")
            if self.scaler:
                self.scaler.apply(stored, part)
        return out

    def blocks(self) -> Iterator[np.ndarray]:
        for start in range(0, len(self), self.block_rows):
            yield self.x(self.index[start : start + self.block_rows])

    def sample(self, most: int) -> Self:
        """A fixed random choice of at most that many rows."""
        chosen = np.random.default_rng(0).choice(self.index, min(most, len(self)), replace=False)
        return replace(self, index=np.sort(chosen))
