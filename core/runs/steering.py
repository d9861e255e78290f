"""Applies what the user did to a run: changes of settings, and taught drawings."""

from dataclasses import dataclass

import numpy as np

from ..maths.layers import Linear, Softmax, one_hot
from ..maths.objective import Objective
from ..support.threads import one_blas_thread
from ..training.batches import REHEARSAL_STREAM
from ..training.prepare import TrainingData
from ..training.rows import Rows
from ..training.settings import Settings
from ..training.trainer import Checkpoint, trainer_for
from .run import Event

STEPS, ROWS_A_STEP = 40, 256
MOST_DRAWINGS_A_STEP, COPIES = 8, 16
LEARNT = 0.8  # a drawing with this probability is left alone: more steps would only harm the rest


@dataclass(frozen=True, eq=False)
class Rehearsal:
    """Learns taught drawings among training rows, so that little is forgotten."""

    x: np.ndarray  # one row for each drawing
    labels: np.ndarray
    rate: float

    def run(
        self, linear: Linear, objective: Objective, rows: Rows, random: np.random.Generator
    ) -> None:
        softmax = Softmax()
        for step in range(STEPS):
            index = random.choice(rows.index, ROWS_A_STEP)
            shares = softmax.forward(linear.forward(self.x))
            unsure = np.flatnonzero(shares[np.arange(len(shares)), self.labels] < LEARNT)
            copies = random.permutation(unsure)[:MOST_DRAWINGS_A_STEP].repeat(COPIES)
            x = np.concatenate([rows.x(index), self.x[copies]])
            labels = np.append(rows.labels[index], self.labels[copies])
            softmax.forward(linear.forward(x))
            gradient = objective.gradient(linear, softmax, one_hot(labels, rows.classes, x.dtype))
            linear.parameters -= self.rate * (1 - step / STEPS) * gradient


def _taught(events: tuple[Event, ...], data: TrainingData) -> Rehearsal | None:
    """Every drawing taught so far. One that was taught again counts under its last class."""
    newest: dict[bytes, tuple[np.ndarray, int]] = {}
    for event in events:
        drawings = () if event.pictures is None else event.pictures
        for picture, label in zip(drawings, event.labels, strict=True):
            newest.pop(picture.tobytes(), None)
            newest[picture.tobytes()] = picture, label
    if not newest:
        return None
    pictures, labels = map(np.array, zip(*newest.values(), strict=True))
    # The run's own rate may have decayed to nothing, so rehearsal takes one from the data.
    rate = data.curvature.suggested_rate(Settings(batch_size=ROWS_A_STEP, l2=0))
    return Rehearsal(data.feature_map.transform(pictures), labels, rate)


class SteeredTrainer:
    def __init__(self, start: Checkpoint, events: tuple[Event, ...], data: TrainingData) -> None:
        self.trainer, self._data = trainer_for(data.train, start), data
        self.events_applied = start.events
        self._rehearsal = _taught(events[: start.events], data)

    def train(self, most: int) -> np.ndarray:
        records = self.trainer.train(most)
        if self.trainer.samples % len(self._data.train) == 0:
            self._rehearse()  # or each epoch would erase more of what was taught
        return records

    def apply_next(self, events: tuple[Event, ...]) -> None:
        event = events[self.events_applied]
        self.events_applied += 1
        self.trainer.change(event.changes)
        if event.labels:
            self._rehearsal = _taught(events[: self.events_applied], self._data)
            self._rehearse()

    def checkpoint(self) -> Checkpoint:
        return self.trainer.checkpoint(self.events_applied)

    def _rehearse(self) -> None:
        if self._rehearsal:
            trainer = self.trainer
            random = np.random.default_rng(
                (trainer.settings.seed, REHEARSAL_STREAM, trainer.batches)
            )
            with one_blas_thread(), np.errstate(all="ignore"):
                self._rehearsal.run(trainer.linear, trainer.objective, trainer.rows, random)
            trainer.check_finite()
