"""What keeps the matrix products fast and repeatable."""

import math
from contextlib import AbstractContextManager
from functools import cache

import numpy as np
from threadpoolctl import ThreadpoolController

CACHE_LINE = 64

_controller = cache(ThreadpoolController)


def one_blas_thread() -> AbstractContextManager[object]:
    """A second thread gains little on matrices this thin, and it changes the rounding.

    The limit takes effect at once, and lasts until the context is left.
    """
    return _controller().limit(limits=1, user_api="blas")


def aligned_empty(shape: tuple[int, ...], dtype: np.dtype) -> np.ndarray:
    """An array that starts on a cache line, which wide vector instructions read a fifth faster."""
    memory = np.empty(math.prod(shape) * dtype.itemsize + CACHE_LINE, np.uint8)
    return np.ndarray(shape, dtype, memory, offset=-memory.ctypes.data % CACHE_LINE)


def aligned_copy(array: np.ndarray) -> np.ndarray:
    copy = aligned_empty(array.shape, array.dtype)
    copy[...] = array
    return copy
