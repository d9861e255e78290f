"""A trained classifier: its feature map, weights and class names together."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Self

import numpy as np
from PIL import Image

from ..features.feature_map import FeatureMap
from ..features.images.image_features import ImageFeatures
from ..features.images.written import Written
from ..maths.layers import Linear, Softmax, split_parameters
from ..maths.metrics import at_threshold
from ..readers.tables.cells import MISSING, category_of, category_or_missing, folded, tidy
from ..support.errors import UserError, some_of
from ..support.speed.blocks import in_blocks
from ..support.translation import tr
from ..training.familiarity import Familiarity

OTHER_CLASS, NO_LABEL = -1, -2


@dataclass(frozen=True, eq=False)
class Model:
    feature_map: FeatureMap
    parameters: np.ndarray
    classes: tuple[str, ...]
    familiarity: Familiarity | None = None
    threshold: float = 0.5  # of two classes, the second is the answer above this probability

    @property
    def deciding(self) -> Self:
        """With the threshold moved into the biases, so that the largest logit is the answer."""
        parameters = np.append(self.weights, at_threshold(self.bias, self.threshold))
        return replace(self, parameters=parameters, threshold=0.5)

    @property
    def reads_numbers(self) -> bool:
        """Whether a drawing may hold several of its inputs, as the digits of a number."""
        return all(len(name) == 1 and name.isdecimal() for name in self.classes)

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
        """The name of the class for each input."""
        return np.array(self.classes)[self.answers(self.predict_proba(inputs))]

    def score(self, inputs: Any, labels: Any) -> float:
        """The accuracy. Labels are as the user has them: 1, 1.0 and "1" are one class."""
        answers, truths = self.answers(self.predict_proba(inputs)), self._class_numbers(labels)
        if len(truths) != len(answers):
            raise UserError(
                tr(
                    "There are {labels:,} labels for {rows:,} inputs.",
                    labels=len(truths),
                    rows=len(answers),
                )
            )
        if not (truths >= 0).any():
            raise UserError(
                tr("None of the labels is one of the classes {names}.", names=some_of(self.classes))
            )
        return float(np.mean((answers == truths)[truths != NO_LABEL]))

    def answers(self, probabilities: np.ndarray) -> np.ndarray:
        """Class numbers: of the likeliest class, unless there is a threshold."""
        if len(self.classes) == 2:
            return (probabilities[..., 1] > self.threshold).astype(np.intp)
        return probabilities.argmax(axis=-1)

    def _class_numbers(self, labels: Any) -> np.ndarray:
        exact = {name: number for number, name in enumerate(self.classes)}
        loose = {folded(name): number for name, number in exact.items()}

        @cache
        def number_of(text: str) -> int:
            if (name := category_of(text)) not in exact and category_or_missing(name) == MISSING:
                return NO_LABEL
            return exact.get(name, loose.get(folded(name), OTHER_CLASS))

        return np.array([number_of(tidy(each)) for each in np.asarray(labels, object).ravel()])

    def read(self, picture: Image.Image, name: str) -> Written:
        """The inputs in a picture: one, or the digits of a number."""
        if self.reads_numbers and isinstance(self.feature_map, ImageFeatures):
            return self.feature_map.number_from_picture(picture, name)
        return Written.whole(self.feature_map.from_picture(picture, name))

    def read_strokes(self, strokes: Sequence[np.ndarray]) -> Written:
        """Like `read`. Strokes stay together if they are familiar so, and are not when apart."""
        assert isinstance(self.feature_map, ImageFeatures)
        if not self.reads_numbers:
            return Written.whole(self.feature_map.from_strokes(strokes))
        apart = self.feature_map.number_from_strokes(strokes)
        if len(apart.pictures) != 2:
            return apart
        together = self.feature_map.from_strokes(strokes)
        features = self.feature_map.transform(np.array([together, *apart.pictures]))
        is_whole, *are_parts = self.is_familiar(features, self.logits(features).argmax(axis=1))
        return Written.whole(together) if is_whole and not all(are_parts) else apart

    def probabilities(self, inputs: np.ndarray) -> np.ndarray:
        """Like `predict_proba`, for inputs in the form that a `Dataset` keeps."""
        blocks = map(self.feature_map.transform, in_blocks(inputs, self.feature_map.width))
        return np.concatenate([np.empty((0, len(self.classes))), *map(self.classify, blocks)])

    def classify(self, features: np.ndarray) -> np.ndarray:
        """Probabilities for rows that have been through the feature map."""
        return Softmax().forward(self.logits(features))

    def is_familiar(self, features: np.ndarray, answers: np.ndarray) -> np.ndarray:
        """For each picture's features, whether it is like the training pictures of its answer."""
        if not (self.familiarity and isinstance(self.feature_map, ImageFeatures)):
            return np.ones(len(features), bool)
        return self.familiarity.distances(self.feature_map.shapes(features), answers) <= 1

    def logits(self, features: np.ndarray) -> np.ndarray:
        # In float64, so that no finite weights or features can overflow.
        return Linear(self.parameters.astype(np.float64), len(self.classes)).forward(features)
