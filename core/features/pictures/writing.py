"""Turns pen strokes and photographs of writing into pictures like a data set's own."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image

from ...readers.picture_file import resized
from ..written import Written
from .grouping import group_strokes
from .ink_layout import InkLayout
from .strokes import draw_strokes, ink_in_place


def are_digits(classes: Sequence[str]) -> bool:
    """If so, a drawing may hold several inputs, as the digits of a number."""
    return all(len(name) == 1 and name.isdecimal() for name in classes)


class Framing(NamedTuple):
    shape: tuple[int, ...]  # of the data's pictures
    ink: InkLayout

    def from_strokes(self, strokes: Sequence[np.ndarray]) -> np.ndarray:
        return self.ink.adapt(draw_strokes(strokes, self.ink.pen_width), self.shape)

    def number_from_strokes(self, strokes: Sequence[np.ndarray]) -> Written:
        def digit(numbers: list[int]) -> tuple[np.ndarray, np.ndarray]:
            points = np.concatenate(own := [strokes[each] for each in numbers])
            return self.from_strokes(own), np.append(points.min(axis=0), points.max(axis=0))

        return Written.of([list(map(digit, line)) for line in group_strokes(strokes)])

    def drawn_over(self, picture: np.ndarray, strokes: Sequence[np.ndarray]) -> np.ndarray:
        """With strokes added where they were drawn. They go from 0 to 1 over the longer side."""
        ink = ink_in_place(strokes, picture.shape, self.ink.pen * self.ink.fill)
        return np.minimum(picture, 255 - ink) if self.ink.dark else np.maximum(picture, ink)

    def from_picture(self, picture: Image.Image, name: str) -> np.ndarray:
        """Cropped and centred if the data's own pictures were, and otherwise only resized."""
        if not self._needs_scanning(plain := resized(picture, self.shape)):
            return plain
        from .scan import scan  # SciPy is slow to import

        return self.ink.adapt(scan(picture, name, self.ink.pen_width), self.shape)

    def number_from_picture(self, picture: Image.Image, name: str) -> Written:
        plain, ink = resized(picture, self.shape), self.ink
        # A large picture may hold a number even if, once shrunk, it looks like one digit.
        if max(picture.size) <= 2 * max(self.shape) and not self._needs_scanning(plain):
            return Written.whole(plain)
        from .scan import scan_lines

        lines = scan_lines(picture, name, ink.pen_width)
        if sum(map(len, lines)) == 1 and not self._needs_scanning(plain):
            return Written.whole(plain)
        return Written.of(
            [[(ink.adapt(each, self.shape), box) for each, box in line] for line in lines]
        )

    def _needs_scanning(self, plain: np.ndarray) -> bool:
        is_blank = not np.ptp(plain)  # at this size; `scan` may find a faint line, or else says so
        return is_blank or (self.ink.regular and not self.ink.already_fits(plain))
