"""Makes a data set of arrays, however they were shaped and scaled."""

import math
from collections.abc import Sequence

import numpy as np

from ..errors import UserError
from ..tables.cells import category_of, in_natural_order
from .dataset import Column, Dataset, DataSource
from .limits import check_limit

Part = tuple[np.ndarray, np.ndarray]  # inputs, and their labels

LEAST_TO_ROUND = 50  # the brightest value, for fractions to be those of resized pixels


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
        raise UserError(f"{name} holds an array of shape {pixels.shape}, which is not images.")
    check_limit(name, pixels[0].size, "features")
    if not are_pixels(pixels):
        raise UserError(
            f"The pixels in {name} must go from 0 to 255, or from 0 to 1. "
            "For other numbers, save one row of them for each example."
        )
    if (brightest := pixels.max()) > 1 and pixels.dtype == np.uint8:
        return np.ascontiguousarray(pixels)
    images = np.empty(pixels.shape, np.uint8)
    for start in range(0, len(pixels), 4096):
        part = pixels[start : start + 4096] * (255 if brightest <= 1 else 1)
        images[start : start + 4096] = part.round() if part.dtype.kind == "f" else part
    return images


def joined_images(stacks: Sequence[np.ndarray], name: str) -> np.ndarray:
    """Each stack has its own scale: training and test pixels may not have come the same way."""
    images = [as_images(stack, name) for stack in stacks if len(stack)]
    return np.concatenate(images) if images[1:] else images[0]


def from_parts(name: str, source: DataSource, parts: Sequence[Part]) -> Dataset:
    """From the training part, and the test part if there is one."""
    for inputs, labels in parts:
        if inputs.ndim < 2 or len(inputs) != len(labels):
            shape = inputs.shape
            raise UserError(f"{name} has {len(labels):,} labels for inputs of shape {shape}.")
        if not inputs.size:
            raise UserError(f"{name} has a training or test set with nothing in it.")
        if (inputs.shape[1:], labels.shape[1:]) != (parts[0][0].shape[1:], parts[0][1].shape[1:]):
            raise UserError(f"The test and training inputs of {name} differ in shape.")
    stacks = [inputs for inputs, _ in parts]
    numbers, classes = _numbered(np.concatenate([labels for _, labels in parts]), name)
    test_start = len(stacks[0]) if stacks[1:] else None
    if stacks[0].ndim > 2 or (stacks[0].shape[1] == 28 * 28 and all(map(are_pixels, stacks))):
        images = joined_images(stacks, name)
        return Dataset(name, source, images, numbers, classes, (), test_start, "picture")
    columns = tuple(Column(f"column {number + 1}") for number in range(stacks[0].shape[1]))
    table = np.concatenate(stacks, dtype=np.float64)
    table[np.isinf(table)] = np.nan
    return Dataset(name, source, table, numbers, classes, columns, test_start)


def _numbered(labels: np.ndarray, name: str) -> tuple[np.ndarray, tuple[str, ...]]:
    """Class numbers and class names, from labels that may be names, numbers or one-hot rows."""
    if labels.ndim == 2 and labels.shape[1] != 1:
        if labels.dtype.kind not in "biuf" or not np.allclose(labels.sum(axis=1), 1, atol=0.01):
            raise UserError(f"Each row of {name} needs one label, and some have none or several.")
        labels = labels.argmax(axis=1)
    labels = labels.ravel()
    if labels.dtype.kind == "S":
        labels = labels.astype(str)
    values, places = np.unique(labels, return_inverse=True)
    if labels.dtype.kind == "f" and (values % 1 != 0).any():
        raise UserError(f"The labels in {name} are continuous, and this model predicts classes.")
    check_limit(name, len(values), "classes")
    names = [category_of(value) for value in values]
    classes = in_natural_order(set(names))
    return np.array([classes.index(each) for each in names], np.intp)[places], classes
