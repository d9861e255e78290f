"""Matrix products and sums, in the shapes and memory layouts that BLAS is fastest on."""

import math
import sys
from functools import cache, lru_cache

import numpy as np

from ..matrices import Matrix

CACHE_LINE = 64

# OpenBLAS has kernels for small products that, on matrices this thin, are up to four times as fast
# as its general one. It uses them within these sizes, so a larger batch goes a block at a time.
MOST_SMALL_PRODUCTS, MOST_SMALL_RESULTS, LEAST_SMALL_SIDE = 1_000_000, 1200, 16


def aligned_empty(shape: tuple[int, ...], dtype: np.dtype) -> np.ndarray:
    """An array that starts on a cache line, which wide vector instructions read a fifth faster."""
    memory = np.empty(math.prod(shape) * dtype.itemsize + CACHE_LINE, np.uint8)
    return np.ndarray(shape, dtype, memory, offset=-memory.ctypes.data % CACHE_LINE)


def aligned_copy(array: np.ndarray) -> np.ndarray:
    copy = aligned_empty(array.shape, array.dtype)
    copy[...] = array
    return copy


def x_times_wt(x: Matrix, w: np.ndarray) -> np.ndarray:
    """XWᵀ, laid out class by class, which makes the softmax's row sums fast."""
    if not isinstance(x, np.ndarray):
        return np.asfortranarray(x @ w.T)
    step = _block_rows(*w.shape)
    if len(x) <= step:
        return w.dot(x.T).T
    product = np.empty((len(w), len(x)), np.result_type(x, w))
    for start in range(0, len(x), step):
        np.matmul(w, x[start : start + step].T, out=product[:, start : start + step])
    return product.T


def gt_times_x(g: np.ndarray, x: Matrix, out: np.ndarray) -> None:
    """GᵀX"""
    if not isinstance(x, np.ndarray):
        out[...] = (x.T @ g).T
        return
    step = _block_rows(*out.shape)
    if len(x) <= step:
        g.T.dot(x, out=out)
        return
    np.matmul(g[:step].T, x[:step], out=out)
    for start in range(step, len(x), step):
        out += g[start : start + step].T @ x[start : start + step]


def row_sums(matrix: np.ndarray) -> np.ndarray:
    """On a small matrix, a product with ones takes half the time of `sum`."""
    return matrix.dot(_ones(matrix.shape[1], matrix.dtype))


def column_sums(matrix: np.ndarray, out: np.ndarray) -> None:
    _ones(len(matrix), matrix.dtype).dot(matrix, out=out)


@lru_cache(maxsize=16)
def _ones(count: int, dtype: np.dtype) -> np.ndarray:
    return np.ones(count, dtype)


@cache
def _block_rows(classes: int, features: int) -> int:
    rows = min(MOST_SMALL_PRODUCTS // (classes * features), MOST_SMALL_RESULTS // classes)
    if rows < classes or min(rows, features) < LEAST_SMALL_SIDE:
        return sys.maxsize  # one block, since the general kernel is faster on these shapes
    return 1 << (rows.bit_length() - 1)
