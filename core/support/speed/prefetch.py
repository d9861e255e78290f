"""Copies batches out of a large matrix, ahead of their use.

Gathering and scaling rows costs almost as much as learning from them, so a second thread gathers
the next few batches while these are in use.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np

from .blas import aligned_empty

GATHER_CELLS = 1_210_000  # gathered at a time: enough to be worth handing to another thread

Gather = Callable[[np.ndarray, np.ndarray], np.ndarray]
"""Takes row numbers and memory that it may fill, and returns those rows."""


def gather(
    matrix: np.ndarray,
    index: np.ndarray,
    out: np.ndarray,
    convert: Callable[[np.ndarray, np.ndarray], object] | None,
) -> np.ndarray:
    """Fills `out` with matrix[index]. `convert(rows, out)` gets each part while it is in cache."""
    step = GATHER_CELLS // out.shape[1] + 1
    for start in range(0, len(index), step):
        part = out[start : start + step]
        place = part if matrix.dtype == out.dtype else None
        # The default mode, "raise", would copy everything twice.
        rows = matrix.take(index[start : start + step], 0, place, mode="clip")
        if convert:
            convert(rows, part)
    return out


def shared(gather_rows: Callable[[np.ndarray], np.ndarray]) -> Gather:
    """Gathers each block once, for several trainers that ask for the same blocks in turn."""
    newest: dict[bytes, np.ndarray] = {}

    def gather_once(index: np.ndarray, out: np.ndarray) -> np.ndarray:
        if (key := index.tobytes()) not in newest:
            if len(newest) > 1:
                del newest[next(iter(newest))]
            newest[key] = gather_rows(index)
        return newest[key]

    return gather_once


def one_ahead[Result](items: Iterator[Result]) -> Iterator[Result]:
    """The same items. A second thread makes the next while this one is in use."""
    with ThreadPoolExecutor(1, "prefetch") as thread:
        coming = thread.submit(next, items, None)
        while (item := coming.result()) is not None:
            coming = thread.submit(next, items, None)
            yield item


class Prefetcher:
    def __init__(self, gather: Gather, width: int, dtype: np.dtype, threaded: bool = True) -> None:
        """The second thread is only worth having while a core is free."""
        self._gather, self._width, self._dtype, self._threaded = gather, width, dtype, threaded
        self._thread = ThreadPoolExecutor(1, "prefetch")  # starts on first use, and ends with this
        self._coming: Future[np.ndarray] | None = None
        # Two, used in turn. Fresh memory for each block would cost more than filling it.
        self._buffers = [np.empty(0), np.empty(0)]
        self._held = [(np.empty(0), np.empty(0))] * 2  # the row numbers in each, and their X

    def batches(self, index: np.ndarray) -> Iterator[np.ndarray]:
        """X for each row of `index` (batches × batch size), valid until the next is asked for."""
        shape = -1, index.shape[1], self._width
        together = max(1, GATHER_CELLS // (shape[1] * shape[2]))
        groups = [
            index[start : start + together].ravel() for start in range(0, len(index), together)
        ]
        if self._coming:
            self._coming.result()  # an abandoned block may still be being written to a buffer
        block = self._fill(groups[0], 0)
        for turn, group in enumerate(groups[1:], 1):
            if self._threaded:
                self._coming = self._thread.submit(self._fill, group, turn % 2)
            yield from block.reshape(shape)
            block = self._coming.result() if self._coming else self._fill(group, 0)
        yield from block.reshape(shape)

    def _fill(self, index: np.ndarray, buffer: int) -> np.ndarray:
        held_index, block = self._held[buffer]
        if np.array_equal(index, held_index):  # a full batch is the same every time
            return block
        if len(self._buffers[buffer]) < len(index):
            self._buffers[buffer] = aligned_empty((len(index), self._width), self._dtype)
        block = self._gather(index, self._buffers[buffer][: len(index)])
        self._held[buffer] = index, block
        return block
