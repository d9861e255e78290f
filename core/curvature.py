"""How sharply the loss bends for some data, and the learning rate that this allows."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from .blas import one_blas_thread
from .settings import Settings

POWER_ITERATIONS = 15
MOST_FOR_EXACT = 300


@dataclass(frozen=True)
class Curvature:
    """Eigenvalues of XᵀX / n, where X has a column of ones for the bias."""

    largest: float
    smallest: float | None  # of those above zero; None if there are too many to work out
    total: float
    classes: int
    balancing_noise: float  # how much noisier a batch is when classes are weighted

    @classmethod
    def of(cls, x: np.ndarray, class_counts: np.ndarray, class_weights: np.ndarray) -> Self:
        x = np.column_stack([x, np.ones(len(x))])
        direction = np.random.default_rng(0).normal(size=x.shape[1])
        with one_blas_thread():
            for _ in range(POWER_ITERATIONS):
                direction = x.T @ (x @ (direction / np.linalg.norm(direction))) / len(x)
            few = np.linalg.eigvalsh(x.T @ x / len(x)) if x.shape[1] <= MOST_FOR_EXACT else None
        smallest = None if few is None else float(few[few > 1e-9 * few[-1]][0])
        total = np.einsum("ij,ij->", x, x) / len(x)
        noise = np.average(class_weights**2, weights=class_counts)
        largest = np.linalg.norm(direction)
        return cls(float(largest), smallest, float(total), len(class_counts), float(noise))

    def suggested_rate(self, settings: Settings) -> float:
        # The loss bends by at most half the largest eigenvalue, and a small batch adds its noise.
        noise = self.total * (self.balancing_noise if settings.balance else 1)
        bend = (self.largest + noise / settings.batch_size) / 2
        # Descent is safe below 2 / bend. That worst case needs a toss-up between two classes,
        # which is rare when there are many, so more classes allow more.
        rate = min(1.5, self.classes / 4) * 2 / bend
        if settings.optimizer == "momentum":
            rate *= 1 - settings.momentum  # steps add up to 1 / (1 − μ) times the gradient
        elif settings.optimizer == "adam":
            rate = 0.05 / math.sqrt(self.total)  # every weight moves by about the rate
        if settings.l2:
            rate = min(rate, 0.5 / settings.l2)
        return max(float(f"{rate:.2g}"), 1e-30)

    def typical_rates(self, settings: Settings) -> tuple[float, float]:
        rate = self.suggested_rate(settings)
        return rate / 8, rate * 3

    def batches_needed(self, settings: Settings) -> float:
        """Nearly duplicate columns make a long, flat valley, which takes many steps to follow."""
        if self.smallest is None:
            return 0
        rate = self.suggested_rate(settings.changed({"optimizer": "sgd"}))
        return 6 / (rate * (self.smallest / 10 + settings.l2))
