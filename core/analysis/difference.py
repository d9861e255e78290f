"""Whether two models differ by more than chance: McNemar's exact test on the same rows."""

from typing import NamedTuple, Self

from ..runs.model import Model
from ..training.prepare import TrainingData

SIGNIFICANT = 0.05


class Difference(NamedTuple):
    only_first: int  # the rows that only this model gets right
    only_second: int
    p_value: float

    @classmethod
    def of(cls, first: Model, second: Model, data: TrainingData) -> Self:
        """On the test rows. Each model brings its own features."""
        from scipy.stats import binomtest

        inputs = data.dataset.inputs[data.test.index]
        one, other = (
            each.answers(each.probabilities(inputs)) == data.test.y for each in (first, second)
        )
        wins, losses = int((one & ~other).sum()), int((other & ~one).sum())
        p_value = float(binomtest(wins, wins + losses).pvalue) if wins + losses else 1
        return cls(wins, losses, p_value)

    @property
    def could_be_chance(self) -> bool:
        return self.p_value >= SIGNIFICANT
