"""Rows may be dense or sparse. These work on both, and never make many sparse rows dense."""

from collections.abc import Iterator
from typing import Any

import numpy as np

type Sparse = Any  # a SciPy CSR array, for which there are no type stubs
type Matrix = np.ndarray | Sparse

BLOCK_CELLS = 50_000  # of doubles, which fit the processor's cache


def in_blocks(array: np.ndarray, width: int) -> Iterator[np.ndarray]:
    """A few rows at a time, for work that has `width` numbers for each."""
    step = BLOCK_CELLS // width + 1
    return (array[start : start + step] for start in range(0, len(array), step))


def dense(small: Matrix) -> np.ndarray:
    return small if isinstance(small, np.ndarray) else small.toarray()


def filled_columns(x: Matrix, most: int) -> np.ndarray:
    """All columns of a dense matrix, or the first `most` of a sparse one that hold anything."""
    return np.arange(x.shape[1]) if isinstance(x, np.ndarray) else np.unique(x.indices)[:most]


def column_variances(x: Matrix) -> np.ndarray:
    if isinstance(x, np.ndarray):
        return x.var(axis=0, dtype=np.float64)
    x = x.astype(np.float64)
    return np.maximum((x * x).mean(axis=0) - x.mean(axis=0) ** 2, 0)


def squared_distances(x: Matrix, point: np.ndarray) -> np.ndarray:
    """From each row."""
    if isinstance(x, np.ndarray):
        differences = x - point
        return np.einsum("ij,ij->i", differences, differences)
    x, point = x.astype(np.float64), point.astype(np.float64)
    return (x * x).sum(axis=1) - 2 * (x @ point) + np.square(point).sum()
