"""The order in which training rows are seen: a new shuffle for each epoch, cut into batches."""

import itertools
from collections.abc import Iterator

import numpy as np

from .rows import BatchReader, Rows

WEIGHT_STREAM, SHUFFLE_STREAM, REHEARSAL_STREAM = range(3)  # independent uses of a run's seed


class Batches:
    """The place in the shuffle follows from the number of samples seen, so it needs no saving."""

    def __init__(self, rows: Rows, seed: int, reader: BatchReader | None = None) -> None:
        self._rows, self._seed = rows, seed
        self._inputs_of = reader or rows.batch_reader()
        self._epoch, self._order = -1, rows.index
        self._planned, self._planned_size = rows.index[:0], 0

    def rest_of_epoch(self, samples: int, size: int) -> np.ndarray:
        """Row numbers (batches × size) to the epoch's end. A short last batch comes alone."""
        epoch, place = divmod(samples, len(self._rows))
        if place == 0 and size >= len(self._rows):
            return self._rows.index[None]  # the order within a batch does not matter
        if epoch != self._epoch:
            random = np.random.default_rng((self._seed, SHUFFLE_STREAM, epoch))
            self._epoch, self._order = epoch, random.permutation(self._rows.index)
        left = self._order[place:]
        size = min(size, len(left))
        return left[: len(left) // size * size].reshape(-1, size)

    def take(self, samples: int, size: int, most: int) -> tuple[Iterator[np.ndarray], np.ndarray]:
        """The next few batches: X for each, and their row numbers (batches × size)."""
        if not len(self._planned) or size != self._planned_size:
            self._planned, self._planned_size = self.rest_of_epoch(samples, size), size
            self._inputs = self._inputs_of(self._planned)
        index, self._planned = self._planned[:most], self._planned[most:]
        return itertools.islice(self._inputs, len(index)), index
