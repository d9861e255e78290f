"""Compares runs: the same training with each optimizer, and whether two differ by chance."""

from typing import NamedTuple, Self

from ..maths.optimizers import OPTIMIZERS
from ..runs.model import Model
from ..runs.recording import Training
from ..runs.run import Run
from ..storage.drawings import start_run
from ..support.progress import Progress
from ..support.translation import tr
from ..training.prepare import TrainingData
from ..training.settings import Settings

EPOCHS_IF_ENDLESS = 10
SIGNIFICANT = 0.05


def race_settings(data: TrainingData, settings: Settings) -> list[Settings]:
    """They share the seed, and so the start and the batches. Each has a rate that suits it."""
    epochs = settings.epochs or EPOCHS_IF_ENDLESS
    shared = settings.changed(data.settings.shaping | {"epochs": epochs})
    entries = [shared.changed({"optimizer": name}) for name in OPTIMIZERS]
    return [
        each.changed({"learning_rate": data.curvature.suggested_rate(each)}) for each in entries
    ]


def train_each(data: TrainingData, entries: list[Settings], progress: Progress) -> list[Run]:
    finished = []
    for number, settings in enumerate(entries):
        recording = Training(start_run(data, settings), data)
        while recording.can_advance:
            done = (number + recording.run.epoch / settings.epochs) / len(entries)
            progress(tr("Training the runs to compare with"), done)
            recording.advance()
        finished.append(recording.run)
    return finished


class Difference(NamedTuple):
    """McNemar's exact test of two models on the same rows."""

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
