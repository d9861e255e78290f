"""Makes a data set of arrays, from a caller or an `.npz` file, however they were scaled."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ..data import limits
from ..data.dataset import Column, Dataset
from ..support.archive import open_archive
from ..support.errors import UserError
from .pixels import are_pixels, joined_images
from .tables.cells import category_of, in_natural_order

Part = tuple[np.ndarray, np.ndarray]  # inputs, and their labels
# What the inputs and the labels may be called. The first that is there is taken.
NAMINGS = ("x_{}", "y_{}"), ("{}_x", "{}_y"), ("{}_images", "{}_labels"), ("{}_data", "{}_labels")
TRAIN_KEYS = [(x.format("train"), y.format("train")) for x, y in NAMINGS]
TRAIN_KEYS += [("x", "y"), ("images", "labels")]
TEST_KEYS = [(x.format(part), y.format(part)) for part in ("test", "val") for x, y in NAMINGS]


def from_parts(name: str, parts: Sequence[Part]) -> Dataset:
    """From the training part, and the test part if there is one."""
    for inputs, labels in parts:
        if inputs.ndim < 2 or len(inputs) != len(labels):
            raise UserError(
                "{name} has {count:,} labels for inputs of shape {shape}.",
                name=name,
                count=len(labels),
                shape=inputs.shape,
            )
        if inputs.dtype.kind not in "biuf":
            raise UserError("The inputs in {name} must be numbers.", name=name)
        if not inputs.size:
            raise UserError("{name} has a training or test set with nothing in it.", name=name)
        if (inputs.shape[1:], labels.shape[1:]) != (parts[0][0].shape[1:], parts[0][1].shape[1:]):
            raise UserError("The test and training inputs of {name} differ in shape.", name=name)
    stacks = [inputs for inputs, _ in parts]
    numbers, classes = _numbered(np.concatenate([labels for _, labels in parts]), name)
    test_start = len(stacks[0]) if stacks[1:] else None
    if stacks[0].ndim > 2 or (stacks[0].shape[1] == 28 * 28 and all(map(are_pixels, stacks))):
        images = joined_images(stacks, name)
        return Dataset(name, images, numbers, classes, (), test_start, "pictures")
    columns = tuple(Column(f"column {number + 1}") for number in range(stacks[0].shape[1]))
    table = np.concatenate(stacks, dtype=np.float64)
    table[np.isinf(table)] = np.nan
    return Dataset(name, table, numbers, classes, columns, test_start)


def _numbered(labels: np.ndarray, name: str) -> tuple[np.ndarray, tuple[str, ...]]:
    """Class numbers and class names, from labels that may be names, numbers or one-hot rows."""
    if labels.ndim == 2 and labels.shape[1] != 1:
        if labels.dtype.kind not in "biuf" or not np.allclose(labels.sum(axis=1), 1, atol=0.01):
            raise UserError(
                "Each row of {name} needs one label, and some have none or several.", name=name
            )
        labels = labels.argmax(axis=1)
    labels = labels.ravel()
    if labels.dtype.kind == "S":
        labels = np.char.decode(labels, "utf-8", "backslashreplace")
    try:
        values, places = np.unique(labels, return_inverse=True)
    except TypeError:
        raise UserError(
            "Some labels in {name} are missing, or mix text with numbers.", name=name
        ) from None
    has_nan = (values != values).any()  # unlike `isnan`, this works on Python objects too
    if has_nan or (labels.dtype.kind == "f" and np.isinf(values).any()):
        raise UserError("Some labels in {name} are missing. Remove those rows.", name=name)
    if labels.dtype.kind == "f" and (values % 1 != 0).any():
        raise UserError(
            "The labels in {name} are continuous, and this model predicts classes.", name=name
        )
    limits.CLASSES.check(name, len(values))
    names = [category_of(value) for value in values]
    classes = in_natural_order(set(names))
    return np.array([classes.index(each) for each in names], np.intp)[places], classes


def read_npz(path: Path) -> list[Part]:
    with open_archive(path, lambda _: limits.PIXELS.most) as arrays:
        keys = {key.lower(): key for key in arrays}

        def present(pairs: list[tuple[str, str]]) -> list[tuple[str, str]]:
            return [(keys[x], keys[y]) for x, y in pairs if x in keys and y in keys]

        def array(key: str) -> np.ndarray:
            try:
                return arrays[key]
            except ValueError as error:
                if "allow_pickle" not in str(error):
                    raise
                raise UserError(
                    "{array} in {name} holds Python objects, as arrays from pandas do, and "
                    "those are not safe to open. Save labels with .astype(str), and inputs "
                    "with .astype(float).",
                    array=key,
                    name=path.name,
                ) from None

        pairs = present(TRAIN_KEYS)[:1] + present(TEST_KEYS)[:1]
        parts = [(array(x), np.atleast_1d(array(y))) for x, y in pairs]
    if not parts or any(y.ndim > 2 for _, y in parts):
        raise UserError(
            "{name} needs the arrays x_train and y_train. It has {arrays}.",
            name=path.name,
            arrays=", ".join(keys),
        )
    return parts
