"""Makes a data set of arrays, however they were shaped and scaled."""

from collections.abc import Sequence

import numpy as np

from ..data.dataset import Column, Dataset
from ..data.limits import check_limit
from ..support.errors import UserError
from ..support.translation import tr
from .pixels import are_pixels, joined_images
from .tables.cells import category_of, in_natural_order

Part = tuple[np.ndarray, np.ndarray]  # inputs, and their labels


def from_parts(name: str, parts: Sequence[Part]) -> Dataset:
    """From the training part, and the test part if there is one."""
    for inputs, labels in parts:
        if inputs.ndim < 2 or len(inputs) != len(labels):
            raise UserError(
                tr(
                    "{name} has {count:,} labels for inputs of shape {shape}.",
                    name=name,
                    count=len(labels),
                    shape=inputs.shape,
                )
            )
        if inputs.dtype.kind not in "biuf":
            raise UserError(tr("The inputs in {name} must be numbers.", name=name))
        if not inputs.size:
            raise UserError(tr("{name} has a training or test set with nothing in it.", name=name))
        if (inputs.shape[1:], labels.shape[1:]) != (parts[0][0].shape[1:], parts[0][1].shape[1:]):
            raise UserError(
                tr("The test and training inputs of {name} differ in shape.", name=name)
            )
    stacks = [inputs for inputs, _ in parts]
    numbers, classes = _numbered(np.concatenate([labels for _, labels in parts]), name)
    test_start = len(stacks[0]) if stacks[1:] else None
    if stacks[0].ndim > 2 or (stacks[0].shape[1] == 28 * 28 and all(map(are_pixels, stacks))):
        images = joined_images(stacks, name)
        return Dataset(name, images, numbers, classes, (), test_start, "picture")
    columns = tuple(Column(f"column {number + 1}") for number in range(stacks[0].shape[1]))
    table = np.concatenate(stacks, dtype=np.float64)
    table[np.isinf(table)] = np.nan
    return Dataset(name, table, numbers, classes, columns, test_start)


def _numbered(labels: np.ndarray, name: str) -> tuple[np.ndarray, tuple[str, ...]]:
    """Class numbers and class names, from labels that may be names, numbers or one-hot rows."""
    if labels.ndim == 2 and labels.shape[1] != 1:
        if labels.dtype.kind not in "biuf" or not np.allclose(labels.sum(axis=1), 1, atol=0.01):
            raise UserError(
                tr("Each row of {name} needs one label, and some have none or several.", name=name)
            )
        labels = labels.argmax(axis=1)
    labels = labels.ravel()
    if labels.dtype.kind == "S":
        labels = np.char.decode(labels, "utf-8", "backslashreplace")
    try:
        values, places = np.unique(labels, return_inverse=True)
    except TypeError:
        raise UserError(
            tr("Some labels in {name} are missing, or mix text with numbers.", name=name)
        ) from None
    has_nan = (values != values).any()  # unlike `isnan`, this works on Python objects too
    if has_nan or (labels.dtype.kind == "f" and np.isinf(values).any()):
        raise UserError(tr("Some labels in {name} are missing. Remove those rows.", name=name))
    if labels.dtype.kind == "f" and (values % 1 != 0).any():
        raise UserError(
            tr("The labels in {name} are continuous, and this model predicts classes.", name=name)
        )
    check_limit(name, len(values), "classes")
    names = [category_of(value) for value in values]
    classes = in_natural_order(set(names))
    return np.array([classes.index(each) for each in names], np.intp)[places], classes
