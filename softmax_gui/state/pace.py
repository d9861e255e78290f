"""How fast the window trains. Pace never changes the result."""

import math

from ..core import runs

Pace = float | None
"""Batches a second. Infinity is as fast as possible, and None starts slowly and speeds up."""

RAMP_SECONDS = 22
SLOWEST_RAMP = 8.0
ENDLESS_RAMP_BATCHES = 10_000


def batches_per_second(pace: Pace, run: runs.Run) -> float:
    if pace is not None:
        return pace
    # The weights take shape in the first few batches, so progress goes as the cube of time.
    per_epoch = math.ceil(run.data.train_rows / run.settings.batch_size)
    total = run.settings.epochs * per_epoch or ENDLESS_RAMP_BATCHES
    done = run.epoch * per_epoch / total
    return max(SLOWEST_RAMP, 3 * total / RAMP_SECONDS * done ** (2 / 3))
