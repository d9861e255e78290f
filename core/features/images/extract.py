"""The three kinds of image features. Each is kept as bytes, one row an image."""

import numpy as np

from .align import align
from .directions import directions


def extract(images: np.ndarray, kind: str, dark_ink: bool) -> np.ndarray:
    if kind == "pixels":
        return images.reshape(len(images), -1)
    pixels = (255 - images if dark_ink else images).astype(np.float32)
    if kind == "aligned":
        features = align(pixels)
    else:
        features = directions(align(pixels.mean(axis=3) if pixels.ndim == 4 else pixels))
    return np.minimum(features + 0.5, 255).astype(np.uint8).reshape(len(images), -1)
