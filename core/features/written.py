"""The digits of a written number, each ready for the model."""

import itertools
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, Self

import numpy as np


class Written(NamedTuple):
    """In reading order. A single digit or symbol is a number of length one."""

    inputs: np.ndarray
    boxes: np.ndarray  # digits × (left, top, right, bottom), as shares of the pad or the picture
    lines: tuple[int, ...]  # the line that each digit is on

    @classmethod
    def of(cls, lines: Sequence[Sequence[tuple[np.ndarray, Any]]]) -> Self:
        """From each line's pictures, with their boxes."""
        pictures, boxes = zip(*itertools.chain(*lines), strict=True)
        numbers = tuple(number for number, line in enumerate(lines) for _ in line)
        return cls(np.array(pictures), np.array(boxes), numbers)

    @classmethod
    def whole(cls, picture: np.ndarray) -> Self:
        return cls.of([[(picture, (0, 0, 1, 1))]])

    def spelled(self, names: Iterable[str]) -> str:
        """From each digit's class. Lines have a space between them."""
        lines = itertools.groupby(zip(self.lines, names, strict=True), key=lambda each: each[0])
        return " ".join("".join(name for _, name in line) for _, line in lines)
