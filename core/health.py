"""Reads a run's curves for signs of trouble."""

import math

from .run import Run

RECENT_BATCHES = 50


def is_diverging(run: Run) -> bool:
    """Softmax's gradient is bounded, so a wild run rarely overflows. Its loss gives it away."""
    recent = run.history["loss"][-RECENT_BATCHES:]
    guessing = math.log(len(run.data.classes))
    return bool(run.failure) or (len(recent) >= 10 and float(recent.mean()) > 2 * guessing)
