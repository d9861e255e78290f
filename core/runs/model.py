"""A trained classifier: its feature map, weights and class names together."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..features.feature_map import FeatureMap
from ..features.scaler import in_blocks
from ..maths.layers import Linear, Softmax, split_parameters


@dataclass(frozen=True, eq=False)
class Model:
    feature_map: FeatureMap
    parameters: np.ndarray
    classes: tuple[str, ...]

    @property
    def weights(self) -> np.ndarray:
        """Classes × features."""
        return split_parameters(self.parameters, len(self.classes))[0]

    @property
    def bias(self) -> np.ndarray:
        return split_parameters(self.parameters, len(self.classes))[1]

    def predict_proba(self, inputs: Any) -> np.ndarray:
        """Rows × classes, for raw inputs: images with pixels from 0 to 255, or a table's rows."""
        return self.probabilities(self.feature_map.parse(inputs))

    def predict(self, inputs: Any) -> np.ndarray:
        """The name of the likeliest class for each input."""
        return np.array(self.classes)[self.predict_proba(inputs).argmax(axis=1)]

    def probabilities(self, inputs: np.ndarray) -> np.ndarray:
        """Like `predict_proba`, for inputs in the form that a `Dataset` keeps."""
        blocks = map(self.feature_map.transform, in_blocks(inputs, self.feature_map.width))
        return np.concatenate([np.empty((0, len(self.classes))), *map(self.classify, blocks)])

    def classify(self, features: np.ndarray) -> np.ndarray:
        """Probabilities for rows that have been through the feature map."""
        return Softmax().forward(self.logits(features))

    def logits(self, features: np.ndarray) -> np.ndarray:
        # In float64, so that no finite weights or features can overflow.
        return Linear(self.parameters.astype(np.float64), len(self.classes)).forward(features)
