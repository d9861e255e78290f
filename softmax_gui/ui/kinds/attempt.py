"""One model's answer to one input. Every part of the Try it panel shows the same one."""

from typing import NamedTuple, Self

import numpy as np
from PySide6.QtGui import QImage

from ...core import features, runs
from ...state.current_input import Input


class ShownInput(NamedTuple):
    """An input, or a class's average input, as it is laid over the weights."""

    x: np.ndarray  # its scaled features
    outline: QImage | None = None


class Attempt(NamedTuple):
    model: runs.Model
    given: Input
    encoded: features.Encoded  # of every digit
    probabilities: np.ndarray  # of the digit that is chosen
    names: list[str]  # the answer for each digit, or for the one input
    strange: list[int]  # the places of those that are unlike the training data

    @classmethod
    def of(cls, model: runs.Model, given: Input, encoded: features.Encoded) -> Self:
        answers = model.answers(shares := model.classify(encoded.x))
        names = [model.classes[each] for each in answers]
        strange = np.flatnonzero(~model.is_familiar(encoded, answers)).tolist()
        return cls(model, given, encoded, shares[given.digit], names, strange)

    @property
    def x(self) -> np.ndarray:
        return self.encoded.row(self.given.digit)

    @property
    def label(self) -> int | None:
        return self.given.label

    @property
    def ranked(self) -> list[int]:
        """The answer, and the likeliest other class."""
        answer = int(self.model.answers(self.probabilities))
        likeliest = np.argsort(-self.probabilities, kind="stable")[:2].tolist()
        return [answer, next(each for each in likeliest if each != answer)]

    @property
    def text(self) -> str:
        return self.given.written.spelled(self.names) if self.given.written else self.names[0]
