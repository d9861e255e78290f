"""The outline of a drawing, to lay over a picture of weights."""

import numpy as np
from PIL import Image
from PySide6.QtGui import QImage

from ..theme import theme
from .pictures import to_image, translucent

SIDE, HALF_WIDTH = 200, 1.6  # in the outline's own pixels
LEVEL = 0.45  # of the way from the ground to the strongest ink


def outline_of(drawing: np.ndarray) -> QImage:
    """Transparent, but for a line around the ink."""
    height, width = (round(SIDE * each / max(drawing.shape)) for each in drawing.shape)
    ink = np.abs(drawing.astype(np.float32) - np.float32(np.median(drawing)))
    large = np.asarray(Image.fromarray(ink).resize((width, height), Image.Resampling.BICUBIC))
    slope = np.hypot(*np.gradient(large))
    distance = np.abs(large - LEVEL * ink.max()) / (slope + 1e-6)  # to where it is at the level
    opacity = np.clip(HALF_WIDTH + 0.5 - distance, 0, 1) * 230 * bool(ink.any())
    return to_image(translucent(theme().text, opacity))
