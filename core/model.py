"""A trained classifier: input pipeline, weights and class names together."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .images.pipeline import ImagePipeline
from .layers import Linear, Softmax, split_parameters
from .scaler import in_blocks
from .tables.pipeline import TablePipeline

Pipeline = ImagePipeline | TablePipeline


@dataclass(frozen=True, eq=False)
class Model:
    pipeline: Pipeline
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
        return self.probabilities(self.pipeline.parse(inputs))

    def predict(self, inputs: Any) -> np.ndarray:
        """The name of the likeliest class for each input."""
        return np.array(self.classes)[self.predict_proba(inputs).argmax(axis=1)]

    def probabilities(self, inputs: np.ndarray) -> np.ndarray:
        """Like `predict_proba`, for inputs in the form that a `Dataset` keeps."""
        blocks = map(self.pipeline.transform, in_blocks(inputs, self.pipeline.width))
        return np.concatenate([np.empty((0, len(self.classes))), *map(self.classify, blocks)])

    def classify(self, features: np.ndarray) -> np.ndarray:
        """Probabilities for rows that have been through the pipeline."""
        return Softmax().forward(self.logits(features))

    def logits(self, features: np.ndarray) -> np.ndarray:
        # In float64, so that no finite weights or features can overflow.
        return Linear(self.parameters.astype(np.float64), len(self.classes)).forward(features)
