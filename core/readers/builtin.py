"""Data sets that work offline."""

from dataclasses import replace

import numpy as np

from ..data.dataset import Column, Dataset
from ..data.sources import BUILT_IN, BuiltIn
from ..support.libraries import scikit_learn_lock
from ..support.resources import RESOURCES
from .arrays import from_parts
from .npz import read_npz

NOUNS = {"iris": "flower", "wine": "wine", "breast-cancer": "sample"}


def load_builtin(source: BuiltIn) -> Dataset:
    key, name = source.location, BUILT_IN[source.location]
    if key == "mnist":
        return replace(from_parts(name, read_npz(RESOURCES / "mnist.npz")), noun="digit")

    with scikit_learn_lock:
        from sklearn import datasets

    if key == "digits-8x8":
        digits = datasets.load_digits()  # its pixels go up to 16
        images = np.rint(digits.images * 255 / 16).astype(np.uint8)
        return replace(from_parts(name, [(images, digits.target)]), noun="digit")
    table = getattr(datasets, "load_" + key.replace("-", "_"))()
    columns = tuple(Column(str(column)) for column in table.feature_names)
    classes = tuple(map(str, table.target_names))
    return Dataset(name, table.data, table.target, classes, columns, noun=NOUNS[key])
