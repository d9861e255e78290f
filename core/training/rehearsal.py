"""Learns the drawings that a user has taught, among training rows so that little is forgotten."""

from dataclasses import dataclass

import numpy as np

from ..maths.layers import Linear, Softmax, one_hot
from ..maths.objective import Objective
from .rows import Rows

STEPS, ROWS_A_STEP = 40, 256
MOST_DRAWINGS_A_STEP, COPIES = 8, 16
LEARNT = 0.8  # a drawing with this probability is left alone: more steps would only harm the rest


@dataclass(frozen=True, eq=False)
class Rehearsal:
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
