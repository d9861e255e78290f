"""Hands a trainer its batches.

Gathering and scaling rows costs almost as much as learning from them, so a second thread fetches
the next few batches while these are in use.
"""

from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np

from .blas import aligned_empty
from .rows import FETCH_CELLS, Rows


class Feeder:
    def __init__(self, rows: Rows) -> None:
        self._rows = rows
        self._thread = ThreadPoolExecutor(1, "fetch")  # starts on first use, and ends with this
        self._coming: Future[np.ndarray] | None = None
        # Two, used in turn. Fresh memory for each fetch would cost more than the fetch.
        self._buffers = [np.empty(0), np.empty(0)]
        self._held = [(np.empty(0), np.empty(0))] * 2  # the row numbers in each, and their X

    def batches(self, index: np.ndarray) -> Iterator[np.ndarray]:
        """X for each row of `index` (batches × batch size), good until the next is asked for."""
        shape = -1, index.shape[1], self._rows.features.shape[1]
        together = max(1, FETCH_CELLS // (shape[1] * shape[2]))
        groups = [
            index[start : start + together].ravel() for start in range(0, len(index), together)
        ]
        if self._coming:
            self._coming.result()  # an abandoned fetch may still be writing to a buffer
        block = self._fetch(groups[0], 0)
        for turn, group in enumerate(groups[1:], 1):
            if self._rows.prefetch:
                self._coming = self._thread.submit(self._fetch, group, turn % 2)
            yield from block.reshape(shape)
            block = self._coming.result() if self._coming else self._fetch(group, 0)
        yield from block.reshape(shape)

    def _fetch(self, index: np.ndarray, buffer: int) -> np.ndarray:
        held_index, block = self._held[buffer]
        if np.array_equal(index, held_index):  # a full batch is the same every time
            return block
        if len(self._buffers[buffer]) < len(index):
            shape = len(index), self._rows.features.shape[1]
            self._buffers[buffer] = aligned_empty(shape, self._rows.dtype)
        block = self._rows.x(index, out=self._buffers[buffer][: len(index)])
        self._held[buffer] = index, block
        return block
