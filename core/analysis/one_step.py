"""One real update, with every intermediate result of the layers kept."""

from dataclasses import dataclass

import numpy as np

from ..maths.layers import one_hot
from ..maths.metrics import cross_entropy
from ..runs.model import Model
from ..runs.replay import rewind
from ..runs.run import Run
from ..support.matrices import Matrix
from ..support.threads import one_blas_thread
from ..training.prepare import TrainingData
from ..training.settings import Settings
from ..training.trainer import trainer_for

EARLY_BATCH = 4


@dataclass(frozen=True, eq=False)
class Update:
    number: int  # counted from 1
    is_past: bool  # it has been made already, and the run has ended
    model: Model  # before the update
    settings: Settings
    rate: float
    rows: np.ndarray
    x: Matrix
    labels: np.ndarray
    before: np.ndarray  # these three are flat, like the parameters
    gradient: np.ndarray
    after: np.ndarray
    logits: np.ndarray
    probabilities: np.ndarray
    losses: np.ndarray  # for each row: the true class's probability, and the cross-entropy
    errors: np.ndarray  # P − Y


def follow_update(run: Run, data: TrainingData) -> Update:
    """The update that comes next. Of a finished run an early one, since the last hardly moves."""
    if is_past := bool(run.batches and (run.finished or run.failure)):
        last = run.batches - 1
        run = rewind(run, data, last if run.failure else min(EARLY_BATCH, last))
    start, trainer = run.latest, trainer_for(data.train, run.latest)
    rows = trainer.order.rest_of_epoch(start.samples, run.settings.batch_size)[0]
    x, labels = data.train.x(rows), data.train.labels[rows]
    y = one_hot(labels, data.train.classes, x.dtype)
    with one_blas_thread(), np.errstate(all="ignore"):
        logits, gradient = trainer.differentiate(x, y)
        gradient, probabilities = gradient.copy(), trainer.softmax.probabilities
        trainer.learn(x, y, start.rate)
        losses = cross_entropy(logits, labels)
    return Update(
        number=run.batches + 1,
        is_past=is_past,
        model=run.model,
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
        losses=np.column_stack([np.exp(-losses), losses]),
        errors=probabilities - y,
    )
