"""Labelled rows that the trainer can read in any order."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from ..features.scaler import Scaler
from ..maths.layers import Linear, split_parameters
from ..maths.metrics import Score
from ..maths.objective import Objective
from ..support.speed.blas import aligned_copy, aligned_empty
from ..support.speed.gather import gather
from ..support.speed.prefetch import Prefetcher
from ..support.speed.threads import one_blas_thread
from .curvature import Curvature
from .settings import Settings

BLOCK_CELLS = 200_000  # few enough floats to stay in the processor's cache
CURVATURE_CELLS = 2_000_000


@dataclass(frozen=True, eq=False)
class Rows:
    """A selection from a feature matrix. Training and test rows share one matrix."""

    matrix: np.ndarray  # all rows × features
    labels: np.ndarray  # class numbers of all rows
    index: np.ndarray  # the rows that are selected
    classes: int
    scaler: Scaler | None = None  # if the matrix is not scaled yet
    weights: np.ndarray | None = None  # of all rows, averaging 1, if they do not count equally

    def __len__(self) -> int:
        return len(self.index)

    @property
    def dtype(self) -> np.dtype:
        return self.scaler.offset.dtype if self.scaler else self.matrix.dtype

    @property
    def width(self) -> int:
        return self.matrix.shape[1]

    @cached_property
    def y(self) -> np.ndarray:
        return self.labels[self.index]

    @cached_property
    def class_counts(self) -> np.ndarray:
        return np.bincount(self.y, minlength=self.classes)

    @cached_property
    def class_weights(self) -> np.ndarray:
        """What makes every class count equally. The rows' weights average 1."""
        totals = self._class_totals
        return (len(self) / (self.classes * np.where(totals, totals, 1))).astype(self.dtype)

    @property
    def _class_totals(self) -> np.ndarray:
        if self.weights is None:
            return self.class_counts
        return np.bincount(self.y, self.weights[self.index], self.classes)

    @property
    def cells_a_row(self) -> int:
        """How many numbers are stored for a row."""
        return self.width

    @cached_property
    def curvature(self) -> Curvature:
        sample = self.sample(max(200, CURVATURE_CELLS // self.cells_a_row))
        weights = None if self.weights is None else self.weights[sample.index]
        curvature = Curvature.of(
            self.x(sample.index), self._class_totals, self.class_weights, weights
        )
        if self.weights is None:
            return curvature
        # From all rows, since the sample may miss the few heavy ones.
        return replace(curvature, weighting_noise=float(np.mean(self.weights[self.index] ** 2)))

    def x(self, index: np.ndarray, out: np.ndarray | None = None) -> np.ndarray:
        """What the linear layer gets for these rows of the matrix."""
        out = aligned_empty((len(index), self.width), self.dtype) if out is None else out
        return gather(self.matrix, index, out, self.scaler.apply if self.scaler else None)

    def batch_reader(self) -> Callable[[np.ndarray], Iterator[np.ndarray]]:
        """What turns row numbers (batches × size) into X for each batch."""
        return Prefetcher(self.x, self.width, self.dtype).batches

    def logits(self, parameters: np.ndarray) -> np.ndarray:
        step = max(64, BLOCK_CELLS // self.width)
        x: Callable[[np.ndarray], np.ndarray] = self.x
        with one_blas_thread(), np.errstate(all="ignore"):
            if self.scaler and self.matrix.dtype == np.uint8:
                # Scaling the weights gives the same logits as scaling every row, in half the time.
                folded = self.scaler.folded_into(*split_parameters(parameters, self.classes))
                parameters, x = np.append(*folded).astype(self.dtype), self._unscaled
            linear = Linear(aligned_copy(parameters), self.classes)
            blocks = (x(self.index[start : start + step]) for start in range(0, len(self), step))
            return np.concatenate(list(map(linear.forward, blocks)))

    def _unscaled(self, index: np.ndarray) -> np.ndarray:
        x = aligned_empty((len(index), self.width), self.dtype)
        x[...] = self.matrix.take(index, axis=0)
        return x

    def score(self, parameters: np.ndarray, threshold: float = 0.5) -> Score:
        return Score.of(self.logits(parameters), self.y, threshold)

    def objective(self, settings: Settings) -> Objective:
        """What training on these rows minimises."""
        class_weights = self.class_weights if settings.balance else None
        return Objective(settings.l2, class_weights, settings.l1, self.weights)

    def sample(self, most: int) -> Self:
        """A fixed random choice of at most that many rows."""
        chosen = np.random.default_rng(0).choice(self.index, min(most, len(self)), replace=False)
        return replace(self, index=np.sort(chosen))
