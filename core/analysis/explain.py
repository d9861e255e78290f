"""Why a model prefers one class to another, for one input."""

import math
from dataclasses import dataclass

import numpy as np

from ..maths.metrics import at_threshold
from ..runs.model import Model

NEAR_TIE_ODDS = 1.5


@dataclass(frozen=True, eq=False)
class Explanation:
    """log(P(answer) / P(rival)) = the sum of `parts`, plus `bias`."""

    answer: int
    rival: int
    parts: np.ndarray  # one a feature; positive ones favour the answer
    bias: float

    @property
    def log_odds(self) -> float:
        return float(self.parts.sum() + self.bias)

    @property
    def is_near_tie(self) -> bool:
        return abs(self.log_odds) < math.log(NEAR_TIE_ODDS)


def explain(model: Model, features: np.ndarray, rival: int | None = None) -> Explanation:
    """`features` is one row from the model's feature map. The rival is the runner-up by default."""
    evidence = model.weights.astype(np.float64) * features
    deciding = evidence.sum(axis=1) + at_threshold(model.bias, model.threshold)
    answer, runner_up = np.argsort(-deciding, kind="stable")[:2]
    if rival is None or rival == answer:
        rival = int(runner_up)
    bias = float(model.bias[answer]) - float(model.bias[rival])
    return Explanation(int(answer), rival, evidence[answer] - evidence[rival], bias)
