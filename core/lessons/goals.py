"""Checks a goal against what the student has on display."""

import math

import numpy as np

from ..features.tables.fitted_column import FittedColumn
from ..runs.run import Run
from ..training.prepare import TrainingData
from .lesson_file import Goal, Measure


def measures(
    run: Run, data: TrainingData, values: np.ndarray | None, folds: int
) -> dict[Measure, float]:
    """`values` is the input that is being tried. What cannot be measured is left out."""
    model, feature_map = run.model, run.feature_map
    train = data.train.score(model.parameters, model.threshold)
    own = sum(len(column.features) for column in feature_map.columns) or feature_map.width
    found: dict[Measure, float] = {
        "training_accuracy": train.accuracy,
        "training_loss": train.loss,
        "batches": run.batches,
        "added_features": feature_map.width - own,
        "zero_share": float((model.weights == 0).mean()),
        "threshold": model.threshold,
        "folds": folds,
    }
    if len(data.test):
        found |= {"test_accuracy": run.score.accuracy, "test_loss": run.score.loss}
    if values is not None:
        x = feature_map.transform(values[None])
        answers = model.answers(shares := model.classify(x))
        is_absurd = any(map(FittedColumn.is_absurd, feature_map.columns, values, strict=False))
        found["unfamiliar"] = is_absurd or not model.is_familiar(x, answers)[0]
        found["confidence"] = shares[0, answers[0]]
    return found


def is_met(goal: Goal, found: dict[Measure, float]) -> bool:
    are_enough = all(found.get(name, math.nan) >= least for name, least in goal.at_least.items())
    are_within = all(found.get(name, math.nan) <= most for name, most in goal.at_most.items())
    return are_enough and are_within
