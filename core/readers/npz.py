"""Reads a Keras-style `.npz` file."""

from pathlib import Path

import numpy as np

from ..data.limits import LIMITS
from ..support.archive import open_archive
from ..support.errors import UserError
from ..support.translation import tr
from .arrays import Part

# What the inputs and the labels may be called. The first that is there is taken.
NAMINGS = ("x_{}", "y_{}"), ("{}_x", "{}_y"), ("{}_images", "{}_labels"), ("{}_data", "{}_labels")
TRAIN_KEYS = [(x.format("train"), y.format("train")) for x, y in NAMINGS]
TRAIN_KEYS += [("x", "y"), ("images", "labels")]
TEST_KEYS = [(x.format(part), y.format(part)) for part in ("test", "val") for x, y in NAMINGS]


def read_npz(path: Path) -> list[Part]:
    with open_archive(path, lambda _: LIMITS["pixel values"]) as arrays:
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
                    tr(
                        "{array} in {name} holds Python objects, as arrays from pandas do, and "
                        "those are not safe to open. Save labels with .astype(str), and inputs "
                        "with .astype(float).",
                        array=key,
                        name=path.name,
                    )
                ) from None

        pairs = present(TRAIN_KEYS)[:1] + present(TEST_KEYS)[:1]
        parts = [(array(x), np.atleast_1d(array(y))) for x, y in pairs]
    if not parts or any(y.ndim > 2 for _, y in parts):
        raise UserError(
            tr(
                "{name} needs the arrays x_train and y_train. It has {arrays}.",
                name=path.name,
                arrays=", ".join(keys),
            )
        )
    return parts
