"""One model's answer to one input. Every part of the panel shows the same one."""

from typing import NamedTuple

import numpy as np

from ....core import features, runs


class Attempt(NamedTuple):
    model: runs.Model
    input: "EncodedInput"
    label: int | None  # the true class, if the input came from the data
    probabilities: np.ndarray

    @classmethod
    def of(cls, model: runs.Model, encoded: "EncodedInput", label: int | None) -> "Attempt":
        return cls(model, encoded, label, model.classify(encoded.scaled[None])[0])


class EncodedInput(NamedTuple):
    """An input and its features, which stay the same while the model trains."""

    values: np.ndarray
    scaled: np.ndarray
    unscaled: np.ndarray

    @classmethod
    def of(cls, feature_map: features.FeatureMap, values: np.ndarray) -> "EncodedInput":
        scaled, scaler = feature_map.transform(values[None])[0], feature_map.scaler
        return cls(values, scaled, scaled / scaler.factor + scaler.offset)
