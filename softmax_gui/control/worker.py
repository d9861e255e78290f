"""The training thread. It takes commands between batches and publishes immutable snapshots."""

import math
import queue
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, replace

from ..core import Run, Training, TrainingData
from .pace import Pace, batches_per_second

SHORTEST_SLEEP = 0.008
SCORE_SECONDS = 0.1  # how often the score is freshened when the pace leaves time to spare
MOST_ARREARS_SECONDS = 0.1


@dataclass(frozen=True)
class Snapshot:
    run: Run | None
    running: bool
    commands_done: int


class Worker:
    """Its public methods are for the window's thread, and return at once."""

    def __init__(self) -> None:
        self.snapshot = Snapshot(None, False, 0)
        self.commands_sent = 0
        self._commands: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        self._training: Training | None = None
        self._running, self._commands_done = False, 0
        self._closing = False
        self._pace: Pace = None
        self._owed = self._owed_at = self._score_due = 0.0
        self._thread = threading.Thread(target=self._serve, name="trainer", daemon=True)
        self._thread.start()

    def load(self, run: Run | None, data: TrainingData | None) -> None:
        def command() -> None:
            self._training = Training(run, data) if run and data else None
            self._running = False

        self._send(command)

    def set_running(self, running: bool) -> None:
        def command() -> None:
            self._running = running
            self._owed, self._owed_at = 1.0, time.perf_counter()

        self._send(command)

    def set_pace(self, pace: Pace) -> None:
        self._send(lambda: setattr(self, "_pace", pace))

    def do(self, action: Callable[[Training], None]) -> None:
        """Calls `action` between two batches."""
        self._send(lambda: action(self._training) if self._training else None)

    def close(self) -> None:
        self._closing = True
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
                sleep = self._turn(None)
                continue
            if command is None:
                self._training = None
                return
            self._commands_done += 1
            sleep = self._turn(command)

    def _turn(self, command: Callable[[], None] | None) -> float | None:
        """Obeys, trains and publishes. Returns how long to sleep, or None to await a command."""
        sleep = None
        try:
            if command:
                command()
            if not self._commands.empty() and not self._closing:
                return 0
            if self._training:
                sleep = self._train(self._training)
        except Exception as error:
            sys.excepthook(*sys.exc_info())
            if self._training:
                failure = f"Training failed: {error}"
                self._training.run = replace(self._training.run, failure=failure)
        self._running = sleep is not None
        run = self._training.run if self._training else None
        self.snapshot = Snapshot(run, self._running, self._commands_done)
        return sleep

    def _train(self, training: Training) -> float | None:
        pace, now = batches_per_second(self._pace, training.run), time.perf_counter()
        if self._running and training.can_advance:
            earned = math.inf if pace == math.inf else (now - self._owed_at) * pace
            self._owed = min(self._owed + earned, 1 + pace * MOST_ARREARS_SECONDS, sys.maxsize)
            self._owed_at = now
            if self._owed >= 1:
                before = training.run.batches
                training.advance(int(self._owed))
                self._owed -= training.run.batches - before
        if not (self._running and training.can_advance):
            training.refresh_score()
            return None
        if self._owed >= 1:
            return 0
        if now >= self._score_due:
            training.refresh_score()
            self._score_due = now + max(SCORE_SECONDS, 10 * (time.perf_counter() - now))
        return max(SHORTEST_SLEEP, (1 - self._owed) / pace)
