"""Drives a trainer and keeps the run's records: history, test scores, events and checkpoints."""

import math
import time
from dataclasses import replace

import numpy as np

from ..blas import one_blas_thread
from ..errors import Diverged
from ..images.drawings import kept_drawings
from ..metrics import score
from ..practice import ROWS_A_STEP, Practice
from ..prepare import TrainingData
from ..settings import Settings, Value
from ..trainer import (
    BATCH_RECORD,
    MOST_BATCHES_AT_ONCE,
    Checkpoint,
    Trainer,
    first_checkpoint,
)
from .history import Log
from .run import EVALUATION_RECORD, DataSummary, Event, Run

CHECKPOINT_SECONDS = 0.02  # of training between two checkpoints, until they have to be thinned
CHECKPOINT_BYTES = 24_000_000
MOST_CHECKPOINTS = 512


def new_run(data: TrainingData, settings: Settings) -> Run:
    dataset, start = data.dataset, first_checkpoint(data.train, settings)
    counts = (tuple(rows.class_counts.tolist()) for rows in (data.train, data.test))
    summary = DataSummary(
        dataset.name, dataset.source, dataset.fingerprint, dataset.classes, *counts
    )
    first = score(start.parameters, data.scored)
    evaluations = np.array([(0, 0, 0, first.loss, first.accuracy)], EVALUATION_RECORD)
    history = np.empty(0, BATCH_RECORD)
    run = Run(summary, data.pipeline, (start,), start, first, history, evaluations)
    return _with_kept_drawings(run, data) if settings.use_drawings else run


def _with_kept_drawings(run: Run, data: TrainingData) -> Run:
    training, dataset = Training(run, data), data.dataset
    fitting = [each for each in kept_drawings() if each.suits(dataset)]
    if fitting:
        labels = tuple(dataset.classes.index(each.class_name) for each in fitting)
        training.teach(np.array([each.picture for each in fitting]), labels)
    return training.run


class Training:
    """Carries a run forward. `run` is always a complete, finite state of it."""

    def __init__(self, run: Run, data: TrainingData) -> None:
        self.run, self.data = run, data
        self._trainer = resume(run.latest, run.events, data)
        self._history, self._evaluations = Log(run.history), Log(run.evaluations)
        self._checkpoint_gap, self._checkpointed_at = CHECKPOINT_SECONDS, run.seconds
        self._scored = run.latest
        self._evaluation_due = 0
        self._schedule_evaluation()

    def advance(self, most: int = MOST_BATCHES_AT_ONCE) -> None:
        """Trains for a few milliseconds: at least one batch, and at most `most`."""
        trainer = self._trainer
        until_due = (self._evaluation_due - trainer.samples) / trainer.settings.batch_size
        started = time.perf_counter()
        try:
            with one_blas_thread():
                self._history.append(trainer.train(min(most, math.ceil(until_due))))
        except Diverged as error:
            self.run = replace(self.run, failure=str(error))
            return
        seconds = self.run.seconds + time.perf_counter() - started
        latest = trainer.checkpoint()
        self.run = replace(self.run, latest=latest, history=self._history.view, seconds=seconds)
        if trainer.samples >= self._evaluation_due or trainer.finished:
            self._evaluate()
        if seconds - self._checkpointed_at >= self._checkpoint_gap:
            self._keep_checkpoint()

    @property
    def can_advance(self) -> bool:
        return not (self._trainer.finished or self.run.failure)

    def finish(self) -> Run:
        while self.can_advance:
            self.advance()
        return self.run

    def change(self, values: dict[str, Value]) -> None:
        """Changes settings from the next batch on."""
        self._record(Event(self.run.batches, values))

    def teach(self, pictures: np.ndarray, labels: tuple[int, ...]) -> None:
        self._record(Event(self.run.batches, pictures=pictures.copy(), labels=labels))
        self.refresh_score()

    def refresh_score(self) -> None:
        """Scores the latest weights. The test curve is left alone: pauses must not shape it."""
        if self._scored is not self.run.latest:
            self._scored = self.run.latest
            self.run = replace(self.run, score=score(self._scored.parameters, self.data.scored))

    def _record(self, event: Event) -> None:
        if self.run.failure:  # the trainer has gone beyond the run's last sound state
            return
        events = (*self.run.events, event)
        try:
            apply_next_event(self._trainer, events, self.data)
        except Diverged as error:
            self.run = replace(self.run, failure=str(error))
        else:
            self.run = replace(self.run, events=events, latest=self._trainer.checkpoint())

    def _evaluate(self) -> None:
        self.refresh_score()
        run = self.run
        record = run.batches, run.latest.samples, run.seconds, run.score.loss, run.score.accuracy
        self._evaluations.append(np.array([record], EVALUATION_RECORD))
        self.run = replace(run, evaluations=self._evaluations.view)
        self._schedule_evaluation()

    def _schedule_evaluation(self) -> None:
        """Often at first, then twice an epoch, and more rarely again in a very long run."""
        usual = max(len(self.data.train) // 2, len(self.data.test) // 4, 256)
        while (due := self._evaluation_due) <= self._trainer.samples:
            self._evaluation_due += max(min(due // 2, usual), due // 200, 1)

    def _keep_checkpoint(self) -> None:
        latest = self.run.latest
        kept = (*self.run.checkpoints, latest)
        if len(kept) > max(2, min(MOST_CHECKPOINTS, CHECKPOINT_BYTES // latest.nbytes)):
            kept = kept[::2]
            self._checkpoint_gap *= 2
        self.run = replace(self.run, checkpoints=kept)
        self._checkpointed_at = self.run.seconds


def resume(checkpoint: Checkpoint, events: tuple[Event, ...], data: TrainingData) -> Trainer:
    return Trainer(data.train, checkpoint, _taught(events[: checkpoint.events], data))


def apply_next_event(trainer: Trainer, events: tuple[Event, ...], data: TrainingData) -> None:
    event = events[trainer.events]
    trainer.events += 1
    trainer.change(event.changes)
    if event.labels:
        trainer.taught = _taught(events[: trainer.events], data)
        with one_blas_thread():
            trainer.practise()


def _taught(events: tuple[Event, ...], data: TrainingData) -> Practice | None:
    """Every drawing taught so far. One that was taught again counts under its last class."""
    newest: dict[bytes, tuple[np.ndarray, int]] = {}
    for event in events:
        drawings = () if event.pictures is None else event.pictures
        for picture, label in zip(drawings, event.labels, strict=True):
            newest.pop(picture.tobytes(), None)
            newest[picture.tobytes()] = picture, label
    if not newest:
        return None
    pictures, labels = map(np.array, zip(*newest.values(), strict=True))
    # The run's own rate may have decayed to nothing, so practice takes one from the data.
    rate = data.curvature.suggested_rate(Settings(batch_size=ROWS_A_STEP, l2=0))
    return Practice(data.pipeline.transform(pictures), labels, rate)
