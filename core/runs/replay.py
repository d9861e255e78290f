"""Any earlier moment of a run, rebuilt bit for bit from a checkpoint and the events after it."""

from dataclasses import replace

import numpy as np

from ..support.speed.threads import one_blas_thread
from ..training.prepare import TrainingData
from .recording import apply_next_event, resume
from .run import Label, Run, new_id


def rewind(run: Run, data: TrainingData, batch: int) -> Run:
    """The run as it was after `batch` batches and whatever the user did at that point."""
    checkpoints = tuple(each for each in run.checkpoints if each.batches <= batch)
    events = tuple(event for event in run.events if event.batch <= batch)
    trainer = resume(checkpoints[-1], events, data)

    def train_until(stop: int) -> None:
        while trainer.batches < stop:
            trainer.train(stop - trainer.batches)

    with one_blas_thread():
        for event in events[trainer.events :]:
            train_until(event.batch)
            apply_next_event(trainer, events, data)
        train_until(batch)
    return replace(
        run,
        checkpoints=checkpoints,
        events=events,
        latest=trainer.checkpoint(),
        score=data.scored.score(trainer.linear.parameters),
        history=run.history[:batch],
        evaluations=run.evaluations[run.evaluations["batches"] <= batch],
        seconds=float(np.interp(batch, *run.clock)),
        failure="",
        label=Label(),
        id=new_id(),  # training on from here makes a run of its own
    )
