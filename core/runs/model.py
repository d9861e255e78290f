"""A trained classifier: its feature map, weights and class names together."""

import warnings
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Self

import numpy as np

from ..features.feature_map import Encoded, FeatureMap
from ..maths.layers import Linear, Softmax, split_parameters
from ..maths.metrics import at_threshold
from ..readers.tables.cells import MISSING, category_of, category_or_missing, folded, tidy
from ..support.errors import UserError, some_of
from ..support.matrices import Matrix, in_blocks
from ..support.translation import tr, tr_later
from ..training.familiarity import Familiarity

OTHER_CLASS, NO_LABEL = -1, -2
UNFAMILIAR = tr_later("It does not look like the training pictures, so do not trust its answer.")


@dataclass(frozen=True, eq=False)
class Model:
    feature_map: FeatureMap
    parameters: np.ndarray
    classes: tuple[str, ...]
    familiarity: Familiarity | None = None
    threshold: float = 0.5  # of two classes, the second is the answer above this probability
    is_balanced: bool = False  # whether training made rare classes count more

    @property
    def deciding(self) -> Self:
        """With the threshold moved into the biases, so that the largest logit is the answer."""
        parameters = np.append(self.weights, at_threshold(self.bias, self.threshold))
        return replace(self, parameters=parameters, threshold=0.5)

    @property
    def weights(self) -> np.ndarray:
        """Classes × features."""
        return split_parameters(self.parameters, len(self.classes))[0]

    @property
    def bias(self) -> np.ndarray:
        return split_parameters(self.parameters, len(self.classes))[1]

    def predict_proba(self, inputs: Any) -> np.ndarray:
        """Rows × classes, for raw inputs: images with pixels from 0 to 255, or a table's rows."""
        parsed = self.feature_map.parse(inputs)
        if not (is_in_range := self.feature_map.is_in_range(parsed)).all():
            warnings.warn(
                " ".join(text for _, text in self.feature_map.doubts(parsed[~is_in_range])),
                stacklevel=2,
            )
        return self.probabilities(parsed)

    def predict(self, inputs: Any) -> np.ndarray:
        """The name of the class for each input."""
        return np.array(self.classes)[self.answers(self.predict_proba(inputs))]

    def score(self, inputs: Any, labels: Any) -> float:
        """The accuracy. Labels are as the user has them: 1, 1.0 and "1" are one class."""
        answers, truths = self.answers(self.predict_proba(inputs)), self._class_numbers(labels)
        if len(truths) != len(answers):
            raise UserError(
                "There are {labels:,} labels for {rows:,} inputs.",
                labels=len(truths),
                rows=len(answers),
            )
        if not (truths >= 0).any():
            raise UserError(
                "None of the labels is one of the classes {names}.", names=some_of(self.classes)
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

    def probabilities(self, inputs: np.ndarray) -> np.ndarray:
        """Like `predict_proba`, for inputs in the form that a `Dataset` keeps."""
        width = min(self.feature_map.width, 500)  # very wide rows are mostly sparse
        blocks = map(self.feature_map.transform, in_blocks(inputs, width))
        return np.concatenate([np.empty((0, len(self.classes))), *map(self.classify, blocks)])

    def classify(self, features: Matrix) -> np.ndarray:
        """Probabilities for rows that have been through the feature map."""
        return Softmax().forward(self.logits(features))

    def is_familiar(self, encoded: Encoded, answers: np.ndarray) -> np.ndarray:
        """For each input, whether it is like the training inputs of its answer."""
        is_in_range = self.feature_map.is_in_range(encoded.inputs)
        if not self.familiarity:
            return is_in_range
        return is_in_range & (self.familiarity.distances(encoded.similarity_features, answers) <= 1)

    def doubts(self, inputs: np.ndarray) -> list[tuple[np.ndarray, str]]:
        """Each reason not to trust an answer, with whether it applies to each input."""
        is_empty = self.feature_map.is_empty(inputs)
        doubts = [(rows & ~is_empty, text) for rows, text in self.feature_map.doubts(inputs)]
        doubts.append((is_empty, tr("It has none of the values that the model uses.")))
        if self.familiarity and len(inputs):
            blocks = map(self.feature_map.encode, in_blocks(inputs, 100))
            parts = [self.is_familiar(each, self.answers(self.classify(each.x))) for each in blocks]
            doubts.append((~np.concatenate(parts), tr(UNFAMILIAR)))
        return [(rows, text) for rows, text in doubts if rows.any()]

    def logits(self, features: Matrix) -> np.ndarray:
        # In float64, so that no finite weights or features can overflow.
        return Linear(self.parameters.astype(np.float64), len(self.classes)).forward(features)
