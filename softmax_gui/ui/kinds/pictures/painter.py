"""Draws numbers that go with a picture's features, and the outline of a drawing over them."""

from functools import cache

import numpy as np
from PIL import Image
from PySide6.QtGui import QImage

from ....core import features, tr, tr_later
from ...theme import diverging_colours
from ...widgets.pictures import to_image, translucent

CELL = 24  # pixels of one cell in a picture of directions
FEATURE_DESCRIPTIONS = {
    "pixels": tr_later("Pixels, as they are"),
    "aligned": tr_later("Aligned: slant, position and size evened out"),
    "directions": tr_later("Directions: edges at 8 angles, on a 7 × 7 grid"),
}
EDGES = {
    "left": tr_later("left edge"),
    "top": tr_later("top edge"),
    "top left": tr_later("top left edge"),
    "top right": tr_later("top right edge"),
    "right": tr_later("right edge"),
    "bottom": tr_later("bottom edge"),
    "bottom right": tr_later("bottom right edge"),
    "bottom left": tr_later("bottom left edge"),
}
OUTLINE_SIDE, HALF_WIDTH = 200, 1.6  # in the outline's own pixels
LEVEL = 0.45  # of the way from the ground to the strongest ink


class PicturePainter:
    def __init__(self, feature_map: features.FeatureMap) -> None:
        assert isinstance(feature_map, features.pictures.PictureFeatures)
        self._feature_map, self._has_edges = feature_map, bool(feature_map.extractor.edges)
        self.is_grey_at_zero = feature_map.has_colour_features

    def signed(self, values: np.ndarray, limit: float, grey_zeros: bool = False) -> QImage:
        if self.is_grey_at_zero:  # each channel goes up or down from there
            levels = (127.5 + 127.5 * np.clip(values / limit, -1, 1)).astype(np.uint8)
            return to_image(self._arranged(levels))
        zero = int(diverging_colours(np.zeros(1), 1)[0])
        return to_image(self._arranged(diverging_colours(values, limit, grey_zeros), zero))

    def unscaled(self, values: np.ndarray) -> QImage:
        """What the model gets, before scaling."""
        if self._has_edges:  # undoes the root, or every ring would look lit
            values = np.minimum((values / 8.0) ** 2, 255).astype(np.uint8)
        return to_image(self._arranged(values))

    def feature_at(self, x: float, y: float) -> tuple[str, np.ndarray] | None:
        numbers = self._arranged(np.arange(1, self._feature_map.width + 1)) - 1
        height, width = numbers.shape[:2]
        row, column = min(int(y * height), height - 1), min(int(x * width), width - 1)
        values = np.atleast_1d(numbers[row, column])
        if not self._has_edges:
            return tr("row {row}, column {column}", row=row, column=column), values
        edge = tr(EDGES[features.pictures.DIRECTIONS[values[0] // features.pictures.GRID**2]])
        where = tr(
            "{edge} of ink in row {row}, column {column}",
            edge=edge,
            row=row // CELL,
            column=column // CELL,
        )
        return (where, values) if values[0] >= 0 else None

    def _arranged(self, values: np.ndarray, between: int = 0) -> np.ndarray:
        if not self._has_edges:
            return values.reshape(self._feature_map.input_shape)
        return np.append(values, values.dtype.type(between)).take(_octagons())


@cache
def _octagons() -> np.ndarray:
    """The feature that each pixel shows, or -1.

    A cell is drawn as an octagonal blot of ink, and each side of it stands for edges like itself.
    """
    sides, grid = features.pictures.DIRECTIONS, features.pictures.GRID
    y, x = np.mgrid[:CELL, :CELL] - (CELL - 1) / 2
    across = [("right" in side) - ("left" in side) for side in sides]
    down = [("bottom" in side) - ("top" in side) for side in sides]
    outwards = np.column_stack([across, down])
    reach = np.stack([x, y], axis=-1) @ outwards.T / np.hypot(*outwards.T)
    on_a_side = (reach.max(axis=-1) > CELL / 4.5) & (reach.max(axis=-1) < CELL / 2 - 1)
    cells = np.arange(grid**2).reshape(grid, grid).repeat(CELL, 0).repeat(CELL, 1)
    numbers = np.tile(reach.argmax(axis=-1), (grid, grid)) * grid**2 + cells
    return np.where(np.tile(on_a_side, (grid, grid)), numbers, -1)


def outline_of(drawing: np.ndarray, colour: str) -> QImage:
    """Transparent, but for a line around the ink."""
    height, width = (round(OUTLINE_SIDE * each / max(drawing.shape)) for each in drawing.shape)
    ink = np.abs(drawing.astype(np.float32) - np.float32(np.median(drawing)))
    large = np.asarray(Image.fromarray(ink).resize((width, height), Image.Resampling.BICUBIC))
    slope = np.hypot(*np.gradient(large))
    distance = np.abs(large - LEVEL * ink.max()) / (slope + 1e-6)  # to where it is at the level
    opacity = np.clip(HALF_WIDTH + 0.5 - distance, 0, 1) * 230 * bool(ink.any())
    return to_image(translucent(colour, opacity))
