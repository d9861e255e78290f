"""Reads a Keras-style `.npz` file."""

from pathlib import Path

import numpy as np

from ..archive import open_archive
from ..errors import UserError
from .arrays import Part
from .limits import LIMITS

# What the inputs and the labels may be called. The first that is there is taken.
NAMINGS = ("x_{}", "y_{}"), ("{}_x", "{}_y"), ("{}_images", "{}_labels"), ("{}_data", "{}_labels")
TRAIN_KEYS = [(x.format("train"), y.format("train")) for x, y in NAMINGS]
TRAIN_KEYS += [("x", "y"), ("images", "labels")]
TEST_KEYS = [(x.format(part), y.format(part)) for part in ("test", "val") for x, y in NAMINGS]


def read_npz(path: Path) -> list[Part]:
    with open_archive(path, "NumPy file", lambda _: LIMITS["pixel values"]) as arrays:
        keys = {key.lower(): key for key in arrays}

        def present(pairs: list[tuple[str, str]]) -> list[tuple[str, str]]:
            return [(keys[x], keys[y]) for x, y in pairs if x in keys and y in keys]

        pairs = present(TRAIN_KEYS)[:1] + present(TEST_KEYS)[:1]
        parts = [(arrays[x], np.atleast_1d(arrays[y])) for x, y in pairs]
    if not parts or any(x.dtype.kind not in "biuf" or y.ndim > 2 for x, y in parts):
        found = ", ".join(keys)
        raise UserError(f"{path.name} needs the arrays x_train and y_train. It has {found}.")
    return parts
