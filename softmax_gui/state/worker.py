"""The training thread. It takes commands between batches and publishes immutable snapshots."""

import math
import queue
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, replace

from ..core import runs, tr, training

SHORTEST_SLEEP = 0.008
LONGEST_FRAME = 0.02  # seconds that training waits for the window
SCORE_SECONDS = 0.1  # between two updates of the score, unless scoring is slow
MOST_CATCH_UP_SECONDS = 0.1  # of batches that a delay has left undone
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


@dataclass(frozen=True)
class Snapshot:
    run: runs.Run | None
    running: bool
    commands_done: int


class Worker:
    """Its public methods are for the window's thread, and return at once."""

    def __init__(self) -> None:
        self.snapshot = Snapshot(None, False, 0)
        self.commands_sent = 0
        self._commands: queue.Queue[Callable[[], None] | None] = queue.Queue()
        self._recording: runs.Training | None = None
        self._running, self._commands_done = False, 0
        self._pace: Pace = None
        self._batches_due = self._counted_at = self._score_due = 0.0
        self._may_train = threading.Event()
        self._may_train.set()
        self._thread = threading.Thread(target=self._serve, name="trainer", daemon=True)
        self._thread.start()

    def load(self, run: runs.Run | None, data: training.TrainingData | None) -> None:
        def command() -> None:
            self._recording = runs.Training(run, data) if run and data else None
            self._running = False

        self._send(command)

    def set_running(self, running: bool) -> None:
        def command() -> None:
            self._running = running
            self._batches_due, self._counted_at = 1.0, time.perf_counter()

        self._send(command)

    def set_pace(self, pace: Pace) -> None:
        self._send(lambda: setattr(self, "_pace", pace))

    def do(self, action: Callable[[runs.Training], None]) -> None:
        """Calls `action` between two batches."""
        self._send(lambda: action(self._recording) if self._recording else None)

    def give_way(self, gives_way: bool) -> None:
        """While a frame is drawn. Passing Python's lock back and forth would slow both threads."""
        (self._may_train.clear if gives_way else self._may_train.set)()

    def wait(self) -> None:
        """Until `snapshot` shows the effect of every command. This one does block."""
        self._commands.join()

    def close(self) -> None:
        self._commands.put(None)
        self._thread.join()

    def _send(self, command: Callable[[], None]) -> None:
        self.commands_sent += 1
        self._commands.put(command)

    def _serve(self) -> None:
        sleep: float | None = None
        while True:
            try:
                command = self._commands.get(timeout=sleep)
            except queue.Empty:
                self._may_train.wait(LONGEST_FRAME)
                sleep = self._turn(None)
                continue
            if command is None:
                self._recording = None
                return
            self._commands_done += 1
            sleep = self._turn(command)
            self._commands.task_done()

    def _turn(self, command: Callable[[], None] | None) -> float | None:
        """Runs a command, trains and publishes. Returns seconds to sleep; None awaits a command."""
        sleep = None
        try:
            if command:
                command()
            if not self._commands.empty():
                return 0
            if self._recording:
                sleep = self._train(self._recording)
        except Exception as error:
            sys.excepthook(*sys.exc_info())
            if self._recording:
                failure = tr("Training failed: {cause}", cause=error)
                self._recording.run = replace(self._recording.run, failure=failure)
        self._running = sleep is not None
        run = self._recording.run if self._recording else None
        self.snapshot = Snapshot(run, self._running, self._commands_done)
        return sleep

    def _train(self, recording: runs.Training) -> float | None:
        pace, now = batches_per_second(self._pace, recording.run), time.perf_counter()
        if self._running and recording.can_advance:
            added = math.inf if pace == math.inf else (now - self._counted_at) * pace
            self._batches_due = min(
                self._batches_due + added, 1 + pace * MOST_CATCH_UP_SECONDS, sys.maxsize
            )
            self._counted_at = now
            if self._batches_due >= 1:
                before = recording.run.batches
                recording.advance(int(self._batches_due))
                self._batches_due -= recording.run.batches - before
        if not (self._running and recording.can_advance):
            recording.refresh_score()
            return None
        is_behind = self._batches_due >= 1
        if (now := time.perf_counter()) >= self._score_due:
            recording.refresh_score()
            pause = (100 if is_behind else 10) * (time.perf_counter() - now)
            self._score_due = now + max(SCORE_SECONDS, pause)
        return 0 if is_behind else max(SHORTEST_SLEEP, (1 - self._batches_due) / pace)
