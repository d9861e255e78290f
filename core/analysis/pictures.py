"""What only a model of pictures does: it reads strokes, and is fooled by a small change."""

from collections.abc import Sequence

import numpy as np

from ..features.feature_map import Encoded
from ..features.pictures.picture_features import PictureFeatures
from ..features.pictures.writing import are_digits
from ..features.written import Written
from ..runs.model import Model
from .counterfactual import MARGINS, Change, shortest_shift


class PictureChange(Change):
    def at(self, share: float) -> np.ndarray:
        return np.rint(self.before + share * (self.after - self.before)).astype(np.uint8)

    def probabilities(self, share: float) -> np.ndarray:
        return self.model.classify(self.model.feature_map.scaler.apply(self.at(share)[None]))[0]


def smallest_picture_change(model: Model, unscaled: np.ndarray, target: int) -> Change | None:
    """By Euclidean length in grey levels. None if no valid picture gets this answer."""
    deciding, x = model.deciding, unscaled.astype(float)
    weights, bias = model.feature_map.scaler.folded_into(deciding.weights, deciding.bias)
    for margin in MARGINS:
        shift = shortest_shift(
            255 * weights, weights @ x + bias, target, margin, -x / 255, 1 - x / 255
        )
        change = PictureChange(model, x, x + 255 * shift)
        if model.answers(change.probabilities(1)) == target:
            return change
    return None


def read_strokes(model: Model, strokes: Sequence[np.ndarray]) -> tuple[Written, Encoded]:
    feature_map = model.feature_map
    assert isinstance(feature_map, PictureFeatures)
    framing = feature_map.framing
    assert framing

    def encoded(written: Written) -> tuple[Written, Encoded]:
        return written, feature_map.encode(written.inputs)

    def is_familiar(inputs: Encoded) -> bool:
        return bool(model.is_familiar(inputs, model.logits(inputs.x).argmax(axis=1)).all())

    if not are_digits(model.classes):
        return encoded(Written.whole(framing.from_strokes(strokes)))
    apart = encoded(framing.number_from_strokes(strokes))
    if len(apart[0].inputs) != 2 or is_familiar(apart[1]):
        return apart
    # Read two groups as one digit if the whole is familiar and a part is not.
    whole = encoded(Written.whole(framing.from_strokes(strokes)))
    return whole if is_familiar(whole[1]) else apart
