"""Data sets that work offline."""

import numpy as np

from ..files import RESOURCES
from .dataset import BUILT_IN, Column, Dataset, DataSource


def load_builtin(source: DataSource) -> Dataset:
    name = BUILT_IN[source.location]
    if source.location == "mnist":
        with np.load(RESOURCES / "mnist.npz") as arrays:
            labels = [arrays["y_train"], arrays["y_test"]]
            images = np.concatenate([arrays["x_train"], arrays["x_test"]])
        numbers = np.concatenate(labels).astype(np.intp)
        digits = tuple("0123456789")
        return Dataset(
            name, source, images, numbers, digits, test_start=len(labels[0]), noun="digit"
        )

    from sklearn.datasets import load_iris

    table = load_iris()
    columns = tuple(Column(str(column)) for column in table.feature_names)
    classes = tuple(map(str, table.target_names))
    return Dataset(name, source, table.data, table.target, classes, columns, noun="flower")
