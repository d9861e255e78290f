"""Append-only records of a run, and a summary of them that is cheap to draw."""

from typing import NamedTuple

import numpy as np

FAN_IN = 8  # how many bins of one level make a bin of the next
MOST_KNOWN = 64  # results of `Envelope.bins` that are kept for reuse


class GrowingArray:
    """A view taken from it never changes, so other threads may keep that view."""

    def __init__(self, records: np.ndarray) -> None:
        # Full from the start: the first append copies, and the caller's array stays untouched.
        self._buffer, self._length = records, len(records)

    @property
    def view(self) -> np.ndarray:
        return self._buffer[: self._length]

    def append(self, records: np.ndarray) -> None:
        end = self._length + len(records)
        if end > len(self._buffer):
            grown = np.empty((2 * end, *self._buffer.shape[1:]), self._buffer.dtype)
            grown[: self._length] = self.view
            self._buffer = grown
        self._buffer[self._length : end] = records
        self._length = end


class Bins(NamedTuple):
    """Runs of consecutive values, each reduced to three numbers."""

    edges: np.ndarray  # bin i covers values[edges[i] : edges[i + 1]]
    low: np.ndarray
    high: np.ndarray
    mean: np.ndarray


class Envelope:
    """The minimum, maximum and mean of one growing series, at every zoom.

    Level k holds complete bins of 8ᵏ values. Reading and updating touch a bounded number of bins,
    so a frame costs the same however long the series is, and no spike is ever left out.
    """

    def __init__(self) -> None:
        self._values = np.empty(0)
        self._levels: list[tuple[GrowingArray, GrowingArray, GrowingArray]] = []
        self._known: dict[tuple[int, int, int], Bins] = {}  # most are wanted in the next frame too

    def follow(self, values: np.ndarray) -> None:
        """Takes the series so far. It must start with the values that were given before."""
        if len(values) > len(self._values):
            self._values = values

    def bins(self, start: int, stop: int, most: int) -> Bins:
        """About `most` bins or fewer that cover values[start:stop]."""
        # Widths are powers of two, so bins keep their place while the series grows.
        width = 1 << ((stop - start - 1) // most).bit_length()
        start -= start % width
        whole = start + (stop - start) // width * width
        if (key := (start, whole, width)) not in self._known:
            if len(self._known) > MOST_KNOWN:
                self._known.clear()
            self._known[key] = self._reduce(*key)
        bins = self._known[key]
        if whole == stop:
            return bins
        newest = self._values[whole:stop]
        ends = stop, newest.min(), newest.max(), newest.mean(dtype=np.float64)
        return Bins(*map(np.append, bins, ends, strict=True))

    def _reduce(self, start: int, stop: int, width: int) -> Bins:
        level = max(0, (width.bit_length() - 1) // 3)
        unit = FAN_IN**level
        cuts = np.arange(0, (stop - start) // unit, width // unit)
        low, high, mean = (part[start // unit : stop // unit] for part in self._level(level))
        low, high = np.minimum.reduceat(low, cuts), np.maximum.reduceat(high, cuts)
        mean = np.add.reduceat(mean, cuts, dtype=np.float64) / (width // unit)
        return Bins(np.arange(start, stop + 1, width), low, high, mean)

    def _level(self, level: int) -> tuple[np.ndarray, ...]:
        if level == 0:
            return (self._values,) * 3
        below = self._level(level - 1)
        if level > len(self._levels):
            empty = np.empty(0, np.float32)
            self._levels.append((GrowingArray(empty), GrowingArray(empty), GrowingArray(empty)))
        logs = self._levels[level - 1]
        done, ready = len(logs[0].view) * FAN_IN, len(below[0]) // FAN_IN * FAN_IN
        if ready > done:
            low, high, mean = (part[done:ready] for part in below)
            cuts = np.arange(0, ready - done, FAN_IN)
            logs[0].append(np.minimum.reduceat(low, cuts))
            logs[1].append(np.maximum.reduceat(high, cuts))
            logs[2].append(np.add.reduceat(mean, cuts) / FAN_IN)
        return tuple(log.view for log in logs)
