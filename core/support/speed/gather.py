"""Copies chosen rows out of a large matrix."""

from collections.abc import Callable

import numpy as np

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
