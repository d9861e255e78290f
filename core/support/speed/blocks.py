"""Cuts work on a large array into parts that fit the processor's cache."""

from collections.abc import Iterator

import numpy as np

BLOCK_CELLS = 50_000  # of doubles


def in_blocks(array: np.ndarray, width: int) -> Iterator[np.ndarray]:
    """A few rows at a time, for work that has `width` numbers for each."""
    step = BLOCK_CELLS // width + 1
    return (array[start : start + step] for start in range(0, len(array), step))
