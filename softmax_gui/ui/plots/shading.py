"""Decision regions as a picture with borders. It is made off the window's thread."""

from typing import NamedTuple, Self

import numpy as np
from PySide6.QtGui import QImage

from ..theme import class_colour, theme
from ..widgets.pictures import to_image, translucent

MOST_LABELS, LEAST_LABELLED_SHARE = 12, 0.01
COARSE = 4  # labels are placed on every fourth row and column


class Shading(NamedTuple):
    image: QImage
    labels: list[tuple[int, int, int]]  # a class, and the row and column for its name

    @classmethod
    def of(cls, winners: np.ndarray, confidence: np.ndarray, classes: int) -> Self:
        colours = np.array([translucent(class_colour(n), 0) for n in range(classes)], np.uint32)
        lead = np.nan_to_num((confidence - 1 / classes) / (1 - 1 / classes)).clip(0, 1)
        pixels = (22 + 85 * lead**2).astype(np.uint32) << 24 | colours[winners]
        inner = winners[1:, 1:]
        is_border = (inner != winners[:-1, 1:]) | (inner != winners[1:, :-1])
        pixels[1:, 1:][is_border] = translucent(theme().text, 150)
        coarse, labels = winners[::COARSE, ::COARSE], []
        sizes = np.bincount(coarse.ravel())
        for number in np.sort(np.argsort(-sizes)[:MOST_LABELS]).tolist():
            if sizes[number] > LEAST_LABELLED_SHARE * coarse.size:
                rows, columns = np.nonzero(coarse == number)
                # The cell nearest its centre, which may itself lie outside a region in pieces.
                cell = np.hypot(rows - rows.mean(), columns - columns.mean()).argmin()
                labels.append((number, COARSE * rows[cell], COARSE * columns[cell]))
        return cls(to_image(pixels), labels)
