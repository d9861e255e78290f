"""Learns the drawings that a user has taught, among training rows so that little is forgotten."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from .trainer import Trainer

STEPS, ROWS_A_STEP = 40, 256
MOST_DRAWINGS_A_STEP, COPIES = 8, 16
LEARNT = 0.8  # the probability beyond which pressing on would only harm the rest


@dataclass(frozen=True, eq=False)
class Practice:
    x: np.ndarray  # one row for each drawing
    labels: np.ndarray
    rate: float

    def run(self, trainer: "Trainer", random: np.random.Generator) -> None:
        rows, linear = trainer.rows, trainer.linear
        for step in range(STEPS):
            index = random.choice(rows.index, ROWS_A_STEP)
            shares = trainer.softmax.forward(linear.forward(self.x))
            unsure = np.flatnonzero(shares[np.arange(len(shares)), self.labels] < LEARNT)
            copies = random.permutation(unsure)[:MOST_DRAWINGS_A_STEP].repeat(COPIES)
            x = np.concatenate([rows.x(index), self.x[copies]])
            y = trainer.one_hot(np.append(rows.labels[index], self.labels[copies]))
            _, gradient = trainer.differentiate(x, y)
            linear.parameters -= self.rate * (1 - step / STEPS) * gradient
