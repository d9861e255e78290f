"""The loss's curvature on some data, which decides the learning rate and the number of steps."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from ..maths.optimizers import OPTIMIZERS, BatchCurvature
from ..support.matrices import Matrix, dense
from ..support.threads import one_blas_thread
from .settings import Settings

POWER_ITERATIONS = 15
MOST_FOR_EXACT, SAMPLE_COLUMNS = 300, 100


@dataclass(frozen=True)
class Curvature:
    """From the eigenvalues of XᵀX / n, where X has a column of ones for the bias."""

    largest: float
    flattest: float  # an estimate of the curvature in the direction that is learnt last
    total: float
    classes: int
    balancing_noise: float  # how much noisier a batch is when classes are weighted
    weighting_noise: float = 1  # and when rows are

    @classmethod
    def of(
        cls,
        x: Matrix,
        class_counts: np.ndarray,
        class_weights: np.ndarray,
        row_weights: np.ndarray | None = None,
    ) -> Self:
        x = _with_ones(x)
        if row_weights is not None:
            x = x * np.sqrt(row_weights / row_weights.mean())[:, None]
            x = x if isinstance(x, np.ndarray) else x.tocsr()
        with one_blas_thread():
            largest, small = _largest_eigenvalue(x), _small_eigenvalue(x)
        # The curvature is an eigenvalue times p·(1 − p), which is least for a rare class.
        rarest = class_counts[class_counts > 0].min() / class_counts.sum()
        flattest = float(small * min(0.1, rarest))
        squares = np.einsum("ij,ij->", x, x) if isinstance(x, np.ndarray) else (x * x).sum()
        total = float(squares / x.shape[0])
        noise = float(np.average(class_weights**2, weights=class_counts))
        return cls(largest, flattest, total, len(class_counts), noise)

    def suggested_rate(self, settings: Settings) -> float:
        noise = (
            self.total * self.weighting_noise * (self.balancing_noise if settings.balance else 1)
        )
        of_batch = BatchCurvature(
            self.largest, self.total, noise / settings.batch_size, self.classes
        )
        rate = OPTIMIZERS[settings.optimizer].rate(of_batch, settings.momentum)
        return max(float(f"{within_l2(rate, settings.l2):.2g}"), 1e-30)

    def typical_rates(self, settings: Settings) -> tuple[float, float]:
        rate = self.suggested_rate(settings)
        return rate / 8, rate * 3

    def batches_needed(self, settings: Settings) -> float:
        """Nearly duplicate columns make a long, flat valley, which takes many steps to follow."""
        if OPTIMIZERS[settings.optimizer].adaptive_gain:  # then a rate says nothing of the distance
            settings = settings.changed({"optimizer": "sgd"})
        step = self.suggested_rate(settings) * OPTIMIZERS[settings.optimizer].gain(
            settings.momentum
        )
        return 6 / (step * (self.flattest + settings.l2))


def within_l2(rate: float, l2: float) -> float:
    """Each step multiplies the weights by 1 − rate · l2, which must not overshoot zero."""
    return min(rate, 0.5 / l2) if l2 else rate


def _with_ones(x: Matrix) -> Matrix:
    if isinstance(x, np.ndarray):
        return np.column_stack([x, np.ones(len(x))])
    from scipy import sparse  # slow to import

    return sparse.hstack([x, sparse.csr_array(np.ones((x.shape[0], 1)))], format="csr")


def _largest_eigenvalue(x: Matrix) -> float:
    direction = np.random.default_rng(0).normal(size=x.shape[1])
    for _ in range(POWER_ITERATIONS):
        direction = x.T @ (x @ (direction / np.linalg.norm(direction))) / x.shape[0]
    return float(np.linalg.norm(direction))


def _small_eigenvalue(x: Matrix) -> float:
    """The smallest above zero. Wide data always has a few tiny ones, so there the median counts."""
    is_wide = x.shape[1] > MOST_FOR_EXACT
    if is_wide:
        x = x[:, :: -math.ceil(x.shape[1] / SAMPLE_COLUMNS)]  # backwards, to include the ones
    products = dense(x.T @ x)
    eigenvalues = np.linalg.eigvalsh(products / x.shape[0])
    positive = eigenvalues[eigenvalues > 1e-9 * eigenvalues[-1]]
    return float(10 * np.median(positive) if is_wide else positive[0])
