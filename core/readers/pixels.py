"""Recognises arrays of pixels, and brings them to one shape and scale."""

import math
from collections.abc import Sequence

import numpy as np

from ..data import limits
from ..support.errors import UserError

LEAST_TO_ROUND = 50  # values with fractions are taken for resized pixels only if they reach this


def are_pixels(values: np.ndarray) -> bool:
    """Whether they go from 0 to 1 or to 255, so that bytes can hold them without real loss."""
    if not 0 <= values.min() <= (brightest := values.max()) <= 255:
        return False
    return bool(brightest <= 1 or brightest >= LEAST_TO_ROUND or not (values[:1000] % 1).any())


def as_images(pixels: np.ndarray, name: str) -> np.ndarray:
    """Bytes, as n × height × width or with a last axis of 3, from however they were stored."""
    if pixels.ndim == 2:
        pixels = pixels.reshape(len(pixels), *[math.isqrt(pixels.shape[1])] * 2)
    if pixels.ndim == 4 and pixels.shape[1] in (1, 3) and pixels.shape[3] not in (1, 3, 4):
        pixels = np.moveaxis(pixels, 1, 3)
    if pixels.ndim == 4 and pixels.shape[3] in (1, 4):
        pixels = pixels[..., 0] if pixels.shape[3] == 1 else pixels[..., :3]
    if pixels.shape[3:] not in ((), (3,)) or pixels.ndim < 3 or not pixels.size:
        raise UserError(
            "{name} holds an array of shape {shape}, which is not images.",
            name=name,
            shape=pixels.shape,
        )
    limits.FEATURES.check(name, pixels[0].size)
    if pixels.dtype == np.int8 and pixels.min() < 0:
        raise UserError(
            "The pixels in {name} are int8, and some are negative. Save them as uint8.", name=name
        )
    if not are_pixels(pixels):
        raise UserError(
            "The pixels in {name} must go from 0 to 255, or from 0 to 1. "
            "For other numbers, save one row of them for each example.",
            name=name,
        )
    if (brightest := pixels.max()) > 1 and pixels.dtype == np.uint8:
        return np.ascontiguousarray(pixels)
    images = np.empty(pixels.shape, np.uint8)
    for start in range(0, len(pixels), 4096):
        part = pixels[start : start + 4096] * np.uint8(255 if brightest <= 1 else 1)
        images[start : start + 4096] = part.round() if part.dtype.kind == "f" else part
    return images


def joined_images(stacks: Sequence[np.ndarray], name: str) -> np.ndarray:
    """Each stack has its own scale: training and test pixels may not have come the same way."""
    images = [as_images(stack, name) for stack in stacks if len(stack)]
    return np.concatenate(images) if images[1:] else images[0]
