"""Drives a trainer and keeps the run's records: history, test scores, events and checkpoints."""

import math
import time
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..support.errors import Diverged
from ..support.threads import one_blas_thread
from ..training.prepare import TrainingData
from ..training.settings import Settings
from ..training.spec import Value
from ..training.trainer import BATCH_RECORD, MOST_BATCHES_AT_ONCE, first_checkpoint
from .history import GrowingArray
from .run import EVALUATION_RECORD, Event, Run
from .steering import SteeredTrainer
from .summary import DataSummary

CHECKPOINT_SECONDS = 0.02  # of training between two checkpoints, until they have to be thinned
CHECKPOINT_BYTES = 24_000_000
MOST_CHECKPOINTS = 512
OSCILLATION = 1.1  # a rise of the test loss by this factor, from one score to the next
MOST_DENSE_EVALUATIONS = 200


def new_run(
    data: TrainingData, settings: Settings, drawings: Sequence[tuple[np.ndarray, int]] = ()
) -> Run:
    """A run before its first batch. It starts by learning `drawings`, each with its class."""
    start = first_checkpoint(data.train, settings)
    first = data.scored.score(start.parameters, settings.threshold)
    evaluations = np.array([(0, 0, 0, first.loss, first.accuracy)], EVALUATION_RECORD)
    history = np.empty(0, BATCH_RECORD)
    run = Run(DataSummary.of(data), data.feature_map, (start,), start, first, history, evaluations)
    run = replace(run, familiarity=data.familiarity)
    if not drawings:
        return run
    training, (pictures, labels) = Training(run, data), zip(*drawings, strict=True)
    training.teach(np.array(pictures), labels)
    return training.run


class Training:
    """Carries a run forward. `run` is always a complete, finite state of it."""

    def __init__(self, run: Run, data: TrainingData) -> None:
        self.run, self.data = run, data
        self._steered = SteeredTrainer(run.latest, run.events, data)
        self._trainer = self._steered.trainer
        self._history, self._evaluations = GrowingArray(run.history), GrowingArray(run.evaluations)
        self._checkpoint_gap, self._checkpointed_at = CHECKPOINT_SECONDS, run.seconds
        # The checkpoint that the score is of. A run that was saved as it trained has an older one.
        self._scored = None if run.batches else run.latest
        self._schedule_evaluation()

    def advance(self, most: int = MOST_BATCHES_AT_ONCE) -> None:
        """Trains for a few milliseconds: at least one batch, and at most `most`."""
        trainer = self._trainer
        until_due = max(self._evaluation_due - trainer.samples, 1) / trainer.settings.batch_size
        started = time.perf_counter()
        try:
            with one_blas_thread():
                self._history.append(self._steered.train(min(most, math.ceil(until_due))))
        except Diverged as error:
            self.run = replace(self.run, failure=str(error))
            return
        seconds = self.run.seconds + time.perf_counter() - started
        latest = self._steered.checkpoint()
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
            if (rescored := self.run.rescored(self.data)).score != self.run.score:
                self.run = rescored

    def _record(self, event: Event) -> None:
        if self.run.failure:  # the trainer has gone beyond the run's last sound state
            return
        events = (*self.run.events, event)
        try:
            self._steered.apply_next(events)
        except Diverged as error:
            self.run = replace(self.run, failure=str(error))
        else:
            self.run = replace(self.run, events=events, latest=self._steered.checkpoint())

    def _evaluate(self) -> None:
        self.refresh_score()
        run = self.run
        record = run.batches, run.latest.samples, run.seconds, run.score.loss, run.score.accuracy
        self._evaluations.append(np.array([record], EVALUATION_RECORD))
        self.run = replace(run, evaluations=self._evaluations.view)
        self._schedule_evaluation()

    def _schedule_evaluation(self) -> None:
        """Often at first, then twice an epoch, and in a long run each time it has grown by 5 %."""
        evaluations = self.run.evaluations
        last, losses = int(evaluations["samples"][-1]), evaluations["loss"][-8:]
        gap = min(last // 2, max(len(self.data.train) // 2, len(self.data.test) // 4, 256))
        gap = max(gap, last // 20)
        oscillates = (losses[1:] > OSCILLATION * losses[:-1]).any()
        if oscillates and len(evaluations) < MOST_DENSE_EVALUATIONS:
            gap //= 10  # or the oscillation would look like a slow drift
        self._evaluation_due = last + max(gap, 1)

    def _keep_checkpoint(self) -> None:
        latest = self.run.latest
        kept = (*self.run.checkpoints, latest)
        if len(kept) > max(2, min(MOST_CHECKPOINTS, CHECKPOINT_BYTES // latest.nbytes)):
            kept = kept[::2]
            self._checkpoint_gap *= 2
        self.run = replace(self.run, checkpoints=kept)
        self._checkpointed_at = self.run.seconds
