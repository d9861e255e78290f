"""What a model relies on: for one input, and for all of them."""

import math
from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..maths.metrics import at_threshold
from ..runs.model import Model
from ..support.matrices import column_variances
from ..training.rows import Rows

NEAR_TIE_ODDS = 1.5
SAMPLE_ROWS, SAMPLE_CELLS = 2000, 2_000_000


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


class Group(NamedTuple):
    """The features of one part."""

    name: str
    features: list[int]
    importance: float  # the standard deviation of what they add to the log-odds


def groups_by_importance(model: Model, train: Rows | None) -> list[Group]:
    """The most important first. Without training rows, each feature's spread is taken as 1."""
    (names, parts), members = model.feature_map.parts, defaultdict(list)
    for feature, part in enumerate(parts.tolist()):
        members[part].append(feature)
    # Scaled so that squares add up to the mean square of the differences between classes.
    weights = model.weights.astype(np.float64)
    weights = (weights - weights.mean(axis=0)) * math.sqrt(2 / (len(weights) - 1))
    squares, x = np.square(weights).sum(axis=0), None
    if train:
        x = train.x(
            train.sample(min(SAMPLE_ROWS, max(100, SAMPLE_CELLS // train.cells_a_row))).index
        )
        squares *= column_variances(x)

    def importance(features: list[int]) -> float:
        if x is None or len(features) == 1:
            return math.sqrt(squares[features].sum())
        return math.sqrt((x[:, features] @ weights[:, features].T).var(axis=0).sum())

    groups = (Group(names[key], own, importance(own)) for key, own in members.items())
    return sorted(groups, key=lambda each: -each.importance)
