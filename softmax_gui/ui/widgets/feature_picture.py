"""Draws one number for each feature of an image: a weight, a gradient or a piece of evidence."""

from functools import cache

import numpy as np
from PySide6.QtGui import QImage

from ...core import DIRECTIONS, GRID, ImagePipeline
from ..theme import diverging_colours
from .pictures import to_image

CELL = 24  # pixels of one cell in a picture of directions
KINDS = {
    "pixels": "Pixels, as they are",
    "aligned": "Aligned: slant, position and size evened out",
    "directions": "Directions: edges at 8 angles, on a 7 × 7 grid",
}


def signed_picture(pipeline: ImagePipeline, values: np.ndarray, limit: float) -> QImage:
    if pipeline.has_colour_features:  # grey is zero, and each channel goes up or down from there
        levels = (127.5 + 127.5 * np.clip(values / limit, -1, 1)).astype(np.uint8)
        return to_image(_arranged(pipeline, levels))
    zero = int(diverging_colours(np.zeros(1), 1)[0])
    return to_image(_arranged(pipeline, diverging_colours(values, limit), zero))


def byte_picture(pipeline: ImagePipeline, features: np.ndarray) -> QImage:
    """What the model gets, before scaling."""
    if pipeline.features == "directions":  # undoes the root, or every ring would look lit
        features = np.minimum((features / 8.0) ** 2, 255).astype(np.uint8)
    return to_image(_arranged(pipeline, features))


def feature_at(pipeline: ImagePipeline, x: float, y: float) -> tuple[str, np.ndarray] | None:
    """The features at a point of the picture, from 0 to 1 each way, and their place in words."""
    numbers = _arranged(pipeline, np.arange(1, pipeline.width + 1)) - 1
    height, width = numbers.shape[:2]
    row, column = min(int(y * height), height - 1), min(int(x * width), width - 1)
    features = np.atleast_1d(numbers[row, column])
    if pipeline.features != "directions":
        return f"row {row}, column {column}", features
    side = DIRECTIONS[features[0] // GRID**2]
    where = f"{side} edge of ink in row {row // CELL}, column {column // CELL}"
    return (where, features) if features[0] >= 0 else None


def _arranged(pipeline: ImagePipeline, values: np.ndarray, between: int = 0) -> np.ndarray:
    if pipeline.features != "directions":
        return values.reshape(pipeline.shape)
    return np.append(values, values.dtype.type(between)).take(_octagons())


@cache
def _octagons() -> np.ndarray:
    """The feature that each pixel shows, or -1.

    A cell is drawn as an octagonal blot of ink, and each side of it stands for edges like itself.
    """
    y, x = np.mgrid[:CELL, :CELL] - (CELL - 1) / 2
    across = [("right" in side) - ("left" in side) for side in DIRECTIONS]
    down = [("bottom" in side) - ("top" in side) for side in DIRECTIONS]
    outwards = np.column_stack([across, down])
    reach = np.stack([x, y], axis=-1) @ outwards.T / np.hypot(*outwards.T)
    on_a_side = (reach.max(axis=-1) > CELL / 4.5) & (reach.max(axis=-1) < CELL / 2 - 1)
    cells = np.arange(GRID**2).reshape(GRID, GRID).repeat(CELL, 0).repeat(CELL, 1)
    features = np.tile(reach.argmax(axis=-1), (GRID, GRID)) * GRID**2 + cells
    return np.where(np.tile(on_a_side, (GRID, GRID)), features, -1)
