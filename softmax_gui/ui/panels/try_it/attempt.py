"""One model's answer to one input. Every part of the panel shows the same one."""

from typing import NamedTuple

import numpy as np

from ....core import runs


class Attempt(NamedTuple):
    model: runs.Model
    input: np.ndarray
    label: int | None  # the true class, if the input came from the data
    features: np.ndarray
    probabilities: np.ndarray

    @classmethod
    def of(cls, model: runs.Model, values: np.ndarray, label: int | None) -> "Attempt":
        row = model.feature_map.transform(values[None])
        return cls(model, values, label, row[0], model.classify(row)[0])
