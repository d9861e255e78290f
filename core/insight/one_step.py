"""One real update, with every intermediate result of the layers kept."""

from dataclasses import dataclass

import numpy as np

from ..blas import one_blas_thread
from ..prepare import TrainingData
from ..runs.replay import rewind
from ..runs.run import Run
from ..runs.training import resume
from ..settings import Settings


@dataclass(frozen=True, eq=False)
class Step:
    number: int  # counted from 1
    settings: Settings
    rate: float
    rows: np.ndarray
    x: np.ndarray
    labels: np.ndarray
    before: np.ndarray  # these three are flat, like the parameters
    gradient: np.ndarray
    after: np.ndarray
    logits: np.ndarray
    probabilities: np.ndarray
    errors: np.ndarray  # P − Y


def follow_step(run: Run, data: TrainingData) -> Step:
    """The update that comes next, or the last one if the run has ended."""
    if run.batches and (run.finished or run.failure):
        run = rewind(run, data, run.batches - 1)
    start, trainer = run.latest, resume(run.latest, run.events, data)
    rows = trainer.coming_batches()[0]
    x, labels = data.train.x(rows), data.train.labels[rows]
    y = trainer.one_hot(labels)
    with one_blas_thread(), np.errstate(all="ignore"):
        logits, gradient = trainer.differentiate(x, y)
        gradient, probabilities = gradient.copy(), trainer.softmax.probabilities
        trainer.learn(x, y, start.rate)
    return Step(
        number=run.batches + 1,
        settings=run.settings,
        rate=start.rate,
        rows=rows,
        x=x,
        labels=labels,
        before=start.parameters,
        gradient=gradient,
        after=trainer.linear.parameters,
        logits=logits,
        probabilities=probabilities,
        errors=probabilities - y,
    )
