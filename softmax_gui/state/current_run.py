"""The run that is on display, kept in step with the worker."""

import time
from collections.abc import Callable
from typing import Literal

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from ..core import runs, training
from .task import Task
from .worker import Pace, Worker

FRAME_MS = 16

Status = Literal["idle", "running", "paused", "finished", "failed"]


class CurrentRun(QObject):
    """Pulls the worker's newest snapshot once a frame, and only while there may be one."""

    changed = Signal()  # the run, its data or its status
    pace_changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.newest: runs.Run | None = None  # up to its last batch
        self.data: training.TrainingData | None = None  # None while an opened run's data is missing
        self.sought: int | None = None  # the earlier batch that the user has asked for
        self.running = False
        self.pace: Pace = None
        self.generation = 0  # changes whenever another run is put on display
        self.pulled_at_ms = 0
        self._rewound: runs.Run | None = None
        # What the worker has been told, which a snapshot may not show yet.
        self._sent = training.Settings()
        self._seeking, self._worker = Task(self), Worker()
        self._timer = QTimer(self, interval=FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._begin_frame)
        # The events that paint the frame are posted, so they come before this timer.
        self._frame_end = QTimer(
            self, interval=1, singleShot=True, timerType=Qt.TimerType.PreciseTimer
        )
        self._frame_end.timeout.connect(lambda: self._worker.give_way(False))

    @property
    def run(self) -> runs.Run | None:
        """What is on display, which may be an earlier batch."""
        return self._rewound or self.newest

    @property
    def is_rewound(self) -> bool:
        return self._rewound is not None

    @property
    def status(self) -> Status:
        if self._rewound:
            return "paused"
        if self.running:
            return "running"
        if self.newest and self.newest.failure:
            return "failed"
        if not self.newest or not self.newest.batches:
            return "idle"
        return "finished" if self.newest.finished else "paused"

    @property
    def has_ended(self) -> bool:
        return self.status in ("finished", "failed")

    @property
    def settled(self) -> bool:
        """Whether the worker has stopped, and its last snapshot is on display."""
        return not self._timer.isActive()

    def show(self, run: runs.Run, data: training.TrainingData | None) -> None:
        self._end_rewind()
        self.newest, self.data, self.running, self._sent = run, data, False, run.settings
        self._worker.load(run, data)
        self.generation = self._worker.commands_sent
        self._timer.stop()
        if data and run.batches:  # the worker brings its score up to date
            self._watch()
        self.changed.emit()

    def seek(self, batch: int, arrived: Callable[[runs.Run, runs.Run], None]) -> None:
        """Shows an earlier batch. `arrived` gets what was on display, and what is now."""
        run, data = self.newest, self.data
        if not run or not data:
            return

        def show(earlier: runs.Run | None) -> None:
            before, self._rewound = self.run or run, earlier
            arrived(before, self.run or run)
            self.changed.emit()

        if batch >= run.batches:
            self._seeking.cancel()
            self.sought = None
            show(None)
        else:
            self.sought = batch
            self._seeking.replace_waiting(lambda: runs.rewind(run, data, batch), show)
            self.changed.emit()

    def set_running(self, running: bool) -> None:
        if running:
            self._end_rewind()
        self.running = running
        self._worker.set_running(running)
        self._watch()
        self.changed.emit()

    def set_pace(self, pace: Pace) -> None:
        self.pace = pace
        self._worker.set_pace(pace)
        self.pace_changed.emit()

    def adopt(self, settings: training.Settings, restart_schedule: bool = False) -> None:
        """From the next batch on, the run has these settings, as far as they can change in it."""
        changes = settings.differences(self._sent)
        if restart_schedule:
            changes["learning_rate"] = settings.learning_rate
        if live := {name: value for name, value in changes.items() if training.SPECS[name].live}:
            self._sent = self._sent.changed(live)
            self.do(lambda recording: recording.change(live))

    def adopt_one(self, name: str, value: training.Value) -> None:
        self.adopt(self._sent.changed({name: value}))

    def do(self, action: Callable[[runs.Training], None]) -> None:
        self._worker.do(action)
        self._watch()

    def stop(self) -> None:
        """Pauses, and waits until the last snapshot is on display."""
        self.set_running(False)
        self._worker.wait()
        self._pull()

    def close(self) -> None:
        self._timer.stop()
        self._worker.close()

    def _end_rewind(self) -> None:
        self._seeking.cancel()
        self.sought = self._rewound = None

    def _watch(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def _begin_frame(self) -> None:
        self._worker.give_way(True)
        self._frame_end.start()
        self._pull()

    def _pull(self) -> None:
        snapshot, before = self._worker.snapshot, (self.newest, self.running)
        if snapshot.commands_done < self.generation:
            return  # it is of the run that was on display before
        self.newest, self.pulled_at_ms = snapshot.run or self.newest, time.monotonic_ns() // 10**6
        if snapshot.commands_done == self._worker.commands_sent and not snapshot.running:
            self.running = False
            self._timer.stop()
        if (self.newest, self.running) != before:
            self.changed.emit()
