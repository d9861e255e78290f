"""Rules that turn a gradient into a change of the parameters. Each may overwrite the gradient."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..support.speed.blas import aligned_copy
from ..support.translation import tr_later

ADAM_MEAN_DECAY, ADAM_SQUARE_DECAY, ADAM_EPSILON = 0.9, 0.999, 1e-8


class OptimizerState:
    """What an optimizer carries from one step to the next."""

    def __init__(self, vectors: np.ndarray, steps: int) -> None:
        self.vectors = tuple(map(aligned_copy, vectors))  # each as long as the parameters
        self.steps = steps


def sgd(gradient: np.ndarray, rate: float, state: OptimizerState, mu: float) -> np.ndarray:
    """step = rate · gradient"""
    gradient *= rate
    return gradient


def momentum(gradient: np.ndarray, rate: float, state: OptimizerState, mu: float) -> np.ndarray:
    """v = μ·v + gradient,  step = rate · v"""
    (velocity,) = state.vectors
    velocity *= mu
    velocity += gradient
    return np.multiply(velocity, rate, out=gradient)


def adam(gradient: np.ndarray, rate: float, state: OptimizerState, mu: float) -> np.ndarray:
    """step = rate · mean(gradient) / √mean(gradient²)"""
    total, squares = state.vectors
    total *= ADAM_MEAN_DECAY
    total += gradient
    squares *= ADAM_SQUARE_DECAY
    squares += np.square(gradient, out=gradient)
    # Both are decaying sums. Dividing each by the sum of its decay factors makes it a mean.
    state.steps += 1
    count = _sum_of_powers(ADAM_MEAN_DECAY, state.steps)
    root_count = math.sqrt(_sum_of_powers(ADAM_SQUARE_DECAY, state.steps))
    step = np.sqrt(squares, out=gradient)
    step += ADAM_EPSILON * root_count
    np.divide(total, step, out=step)
    step *= rate * root_count / count
    return step


def _sum_of_powers(base: float, terms: int) -> float:
    return (1 - base**terms) / (1 - base)


def _adam_gain(state: OptimizerState) -> np.ndarray:
    mean_square = state.vectors[1] / _sum_of_powers(ADAM_SQUARE_DECAY, state.steps)
    return 1 / (np.sqrt(mean_square) + ADAM_EPSILON)


class BatchCurvature(NamedTuple):
    """What a learning rate is chosen from: eigenvalues of XᵀX / n."""

    largest: float
    total: float
    noise: float  # what a batch of this size adds to the largest
    classes: int


def _sgd_rate(curvature: BatchCurvature, mu: float) -> float:
    # The loss's curvature is at most half the largest eigenvalue, and descent is stable below
    # 2 / curvature. That worst case needs two classes at equal odds, so more classes allow more.
    return min(1.5, curvature.classes / 4) * 2 / ((curvature.largest + curvature.noise) / 2)


def _momentum_rate(curvature: BatchCurvature, mu: float) -> float:
    """It accumulates the noise of many batches."""
    return _sgd_rate(curvature._replace(noise=curvature.noise * (1 + mu) / (1 - mu)), mu)


def _adam_rate(curvature: BatchCurvature, mu: float) -> float:
    """Every weight moves by about the rate."""
    return 0.05 / math.sqrt(curvature.total)


class Optimizer(NamedTuple):
    label: str
    step: Callable[[np.ndarray, float, OptimizerState, float], np.ndarray]
    rate: Callable[[BatchCurvature, float], float]  # a good one
    vectors: int = 0
    uses_momentum: bool = False
    adaptive_gain: Callable[[OptimizerState], np.ndarray] | None = None  # one for each parameter

    def gain(self, mu: float) -> float:
        """step / (rate · gradient) under a steady gradient, unless that is adaptive."""
        return 1 / (1 - mu) if self.uses_momentum else 1

    def empty_vectors(self, parameters: np.ndarray) -> np.ndarray:
        return np.zeros((self.vectors, len(parameters)), parameters.dtype)


OPTIMIZERS = {
    "sgd": Optimizer(tr_later("SGD"), sgd, _sgd_rate),
    "momentum": Optimizer(tr_later("Momentum"), momentum, _momentum_rate, 1, uses_momentum=True),
    "adam": Optimizer(tr_later("Adam"), adam, _adam_rate, 2, adaptive_gain=_adam_gain),
}


@dataclass(frozen=True)
class Schedule:
    """The learning rate as a function of the samples seen so far."""

    peak: float
    start: int
    end: int | None  # where the rate reaches zero; None keeps it at its peak

    def rate_at(self, samples: int) -> float:
        if self.end is None:
            return self.peak
        progress = (samples - self.start) / (self.end - self.start)
        return self.peak * (1 + math.cos(math.pi * progress)) / 2
