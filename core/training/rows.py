"""Labelled rows that the trainer can read in any order."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Self

import numpy as np

from ..features.scaler import Scaler
from ..maths.layers import Linear, split_parameters
from ..maths.metrics import Score
from ..maths.objective import Objective
from ..support.matrices import Matrix, Sparse
from ..support.speed.blas import aligned_copy, aligned_empty
from ..support.speed.prefetch import Prefetcher, gather, shared
from ..support.threads import one_blas_thread
from .curvature import Curvature
from .settings import Settings

BLOCK_CELLS = 200_000  # few enough floats to stay in the processor's cache
CURVATURE_CELLS = 2_000_000

type BatchReader = Callable[[np.ndarray], Iterator[Matrix]]
"""Turns row numbers (batches × size) into X for each batch."""


@dataclass(frozen=True, eq=False)
class Rows:
    """A selection from a feature matrix. Training and test rows share one matrix."""

    matrix: np.ndarray  # all rows × features
    labels: np.ndarray  # class numbers of all rows
    index: np.ndarray  # the rows that are selected
    classes: int
    scaler: Scaler | None = None  # if the matrix is not scaled yet
    weights: np.ndarray | None = None  # of all rows, averaging 1, if they do not count equally
    groups: np.ndarray | None = None  # of all rows, if they are not independent

    def __len__(self) -> int:
        return len(self.index)

    @property
    def dtype(self) -> np.dtype:
        return self.scaler.offset.dtype if self.scaler else self.matrix.dtype

    @property
    def width(self) -> int:
        return self.matrix.shape[1]

    @property
    def nbytes(self) -> int:
        return self.matrix.nbytes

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

    def batch_reader(self) -> BatchReader:
        return Prefetcher(self.x, self.width, self.dtype).batches

    def shared_batch_readers(self, count: int) -> list[BatchReader]:
        """For trainers that take turns on one core, and ask for the same batches."""
        gather_once = shared(self.x)
        return [
            Prefetcher(gather_once, self.width, self.dtype, threaded=False).batches
            for _ in range(count)
        ]

    def standardised(self) -> Rows:
        """A copy of these rows, in which features that are 0 or 1 are only centred."""
        x = self.x(self.index)
        scaler = Scaler.fit([x], "standardise", standardised=np.ptp(x, axis=0) != 1)
        return Rows(scaler.in_float32([x], len(x)), self.y, np.arange(len(x)), self.classes)

    def logits(self, parameters: np.ndarray) -> np.ndarray:
        step = max(64, BLOCK_CELLS // self.cells_a_row)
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
        groups = None if self.groups is None else self.groups[self.index]
        return Score.of(self.logits(parameters), self.y, threshold, groups)

    def objective(self, settings: Settings) -> Objective:
        """What training on these rows minimises."""
        class_weights = self.class_weights if settings.balance else None
        return Objective(settings.l2, class_weights, settings.l1, self.weights)

    def sample(self, most: int) -> Self:
        """A fixed random choice of at most that many rows."""
        chosen = np.random.default_rng(0).choice(self.index, min(most, len(self)), replace=False)
        return replace(self, index=np.sort(chosen))


class SparseRows(Rows):
    """The matrix is in CSR format, and is scaled already."""

    matrix: Sparse

    @property
    def nbytes(self) -> int:
        return self.matrix.data.nbytes + self.matrix.indices.nbytes

    @property
    def cells_a_row(self) -> int:
        return self.matrix.nnz // self.matrix.shape[0] + 1

    def x(self, index: np.ndarray, out: np.ndarray | None = None) -> Sparse:
        return self.matrix[index]

    def batch_reader(self) -> BatchReader:
        return partial(map, self.x)

    def shared_batch_readers(self, count: int) -> list[BatchReader]:
        return [self.batch_reader()] * count

    def standardised(self) -> Rows:
        from ..features.sparse import scale_sparse, sparse_scaler  # SciPy is slow to import

        x = self.x(self.index)
        scaled = scale_sparse(x, sparse_scaler(x, None, "standardise"))
        return SparseRows(scaled, self.y, np.arange(len(self)), self.classes)
