"""Scaling that keeps a sparse matrix sparse."""

import numpy as np
from scipy.sparse import csr_array

from ..support.matrices import Sparse
from .scaler import MOST_SPREADS, Scaler


def without_empty_columns(x: Sparse) -> tuple[Sparse, np.ndarray]:
    """A tidy copy in doubles, and the numbers of its columns. Hashing leaves most of them empty."""
    x = csr_array(x, dtype=np.float64, copy=True)
    x.sum_duplicates()
    x.eliminate_zeros()
    used = np.flatnonzero(np.bincount(x.indices)) if x.nnz else np.arange(1)
    return (x[:, used] if len(used) < x.shape[1] else x), used


def sparse_scaler(x: Sparse, weights: np.ndarray | None, scaling: str) -> Scaler:
    """Centres only the columns that are mostly filled, and makes no column larger.

    The others have a mean below their spread, and the bias makes up for it. Dividing a rare word
    by its tiny spread would all but free its weight from the penalty, and the model would overfit.
    """
    count, width = x.shape
    if scaling == "none":
        return Scaler(np.zeros(width), np.ones(width))
    shares = np.full(count, 1 / count) if weights is None else weights / weights.sum()
    cell_shares = np.repeat(shares, np.diff(x.indptr))

    def weighted_sums(cells: np.ndarray | float) -> np.ndarray:
        return np.bincount(x.indices, cell_shares * cells, width)

    filled, mean = np.bincount(x.indices, minlength=width), weighted_sums(x.data)
    offset = np.where(2 * filled > count, mean, 0)
    if scaling == "centre":
        return Scaler(offset, np.ones(width))
    of_zeros = np.where(filled < count, (1 - weighted_sums(1)) * mean**2, 0)
    variance = weighted_sums((x.data - mean[x.indices]) ** 2) + of_zeros
    return Scaler(offset, 1 / np.sqrt(np.maximum(variance, 1)))


def scale_sparse(x: Sparse, scaler: Scaler) -> Sparse:
    """In float32. Centring at most doubles the number of filled cells."""
    scaled = x - csr_array(np.ones((x.shape[0], 1))) @ csr_array(scaler.offset[None])
    scaled.data = (scaled.data * scaler.factor[scaled.indices]).clip(-MOST_SPREADS, MOST_SPREADS)
    return scaled.astype(np.float32)
