"""Scores of a set of weights on labelled rows."""

from dataclasses import dataclass

import numpy as np

from .blas import one_blas_thread
from .layers import Linear, loss_and_accuracy
from .rows import Rows


@dataclass(frozen=True)
class Score:
    loss: float
    accuracy: float
    balanced_accuracy: float  # the mean of the classes' recalls


def logits_of(parameters: np.ndarray, rows: Rows) -> np.ndarray:
    linear = Linear(parameters, rows.classes)
    with one_blas_thread(), np.errstate(all="ignore"):
        return np.concatenate([linear.forward(x) for x in rows.blocks()])


def score(parameters: np.ndarray, rows: Rows) -> Score:
    logits = logits_of(parameters, rows)
    with np.errstate(all="ignore"):
        loss, accuracy = loss_and_accuracy(np.nan_to_num(logits), rows.y)
    loss = np.fmin(loss, np.finfo(np.float32).max)  # weights about to overflow still get a score
    hits = np.bincount(rows.y[logits.argmax(axis=1) == rows.y], minlength=rows.classes)
    present = rows.class_counts > 0
    recalls = hits[present] / rows.class_counts[present]
    return Score(float(loss), float(accuracy), float(recalls.mean()))
