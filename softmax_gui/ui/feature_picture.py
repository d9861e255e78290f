"""Draws one number for each feature of an image: a weight, a gradient or a piece of evidence."""

import numpy as np
from PySide6.QtGui import QImage

from ..core import ImagePipeline
from .theme import diverging_colours
from .widgets import to_image


def signed_picture(pipeline: ImagePipeline, values: np.ndarray, limit: float) -> QImage:
    values = values.reshape(pipeline.shape)
    if pipeline.is_colour:  # grey is zero, and each channel goes up or down from there
        return to_image((127.5 + 127.5 * np.clip(values / limit, -1, 1)).astype(np.uint8))
    return to_image(diverging_colours(values, limit))


def feature_at(pipeline: ImagePipeline, x: float, y: float) -> tuple[str, np.ndarray] | None:
    """The features at a point of the picture, from 0 to 1 each way, and their place in words."""
    height, width = pipeline.shape[:2]
    row, column = min(int(y * height), height - 1), min(int(x * width), width - 1)
    features = np.arange(pipeline.width).reshape(height, width, -1)[row, column]
    return f"row {row}, column {column}", features
