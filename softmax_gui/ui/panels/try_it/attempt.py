"""One model's answer to one input. Every part of the panel shows the same one."""

from typing import NamedTuple, Self

import numpy as np

from ....core import features, runs
from ....state.current_input import Input
from ...widgets.shown_input import ShownInput


class Attempt(NamedTuple):
    model: runs.Model
    given: Input
    input: ShownInput  # of a number, the digit that is chosen
    probabilities: np.ndarray
    names: list[str]  # the answer for each digit, or for the one input
    strange: list[int]  # the places of those that are unlike the training data

    @classmethod
    def of(cls, model: runs.Model, given: Input, shown: ShownInput, every_x: np.ndarray) -> Self:
        """`every_x` has the features of each digit."""
        shares = model.classify(every_x)
        answers = model.answers(shares)
        is_familiar = model.is_familiar(every_x, answers)
        if model.feature_map.columns and given.values is not None:
            is_familiar &= not features.absurd_column(model.feature_map.columns, given.values)
        names = [model.classes[each] for each in answers]
        return cls(
            model, given, shown, shares[given.digit], names, np.flatnonzero(~is_familiar).tolist()
        )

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
