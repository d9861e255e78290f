"""The run that is on display, kept in step with the worker."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from ..core import Run, Training, TrainingData, rewind
from .pace import Pace
from .task import Task
from .worker import Worker

FRAME_MS = 16


class Stage(QObject):
    """Pulls the worker's newest snapshot once a frame, and only while there may be one."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.run: Run | None = None  # up to its newest batch
        self.sought: int | None = None  # the earlier batch that the user has asked for
        self._earlier: Run | None = None
        self._seeking = Task(self)
        self.data: TrainingData | None = None  # None while an opened run's data is missing
        self.running = False
        self.pace: Pace = None
        self._worker = Worker()
        self.showing = 0  # changes whenever another run is put on display
        self._timer = QTimer(self, interval=FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._pull)

    @property
    def shown(self) -> Run | None:
        return self._earlier or self.run

    @property
    def is_rewound(self) -> bool:
        return self._earlier is not None

    @property
    def state(self) -> str:
        if self._earlier:
            return "paused"
        if self.running:
            return "running"
        if self.run and self.run.failure:
            return "failed"
        if not self.run or not self.run.batches:
            return "idle"
        return "finished" if self.run.finished else "paused"

    @property
    def settled(self) -> bool:
        """Whether the worker has stopped, and its last snapshot is on display."""
        return not self._timer.isActive()

    def show(self, run: Run, data: TrainingData | None) -> None:
        self._leave_the_past()
        self.run, self.data, self.running = run, data, False
        self._worker.load(run, data)
        self._timer.stop()
        self.showing = self._worker.commands_sent
        self.changed.emit()

    def seek(self, batch: int, arrived: Callable[[Run, Run], None]) -> None:
        """Shows an earlier batch. `arrived` gets what was on display, and what is now."""
        run, data = self.run, self.data
        if not run or not data:
            return

        def show(earlier: Run | None) -> None:
            before, self._earlier = self.shown or run, earlier
            arrived(before, self.shown or run)
            self.changed.emit()

        if batch >= run.batches:
            self._seeking.cancel()
            self.sought = None
            show(None)
        else:
            self.sought = batch
            self._seeking.follow(lambda: rewind(run, data, batch), show)
            self.changed.emit()

    def _leave_the_past(self) -> None:
        self._seeking.cancel()
        self.sought = self._earlier = None

    def set_running(self, running: bool) -> None:
        if running:
            self._leave_the_past()
        self.running = running
        self._worker.set_running(running)
        self._watch()
        self.changed.emit()

    def set_pace(self, pace: Pace) -> None:
        self.pace = pace
        self._worker.set_pace(pace)
        self.changed.emit()

    def do(self, action: Callable[[Training], None]) -> None:
        self._worker.do(action)
        self._watch()

    def close(self) -> None:
        self._timer.stop()
        self._worker.close()
        if self._worker.snapshot.commands_done >= self.showing:
            self.run = self._worker.snapshot.run or self.run
        self.running = False

    def _watch(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def _pull(self) -> None:
        snapshot, before = self._worker.snapshot, (self.run, self.running)
        if snapshot.commands_done < self.showing:
            return  # it is of the run that was on display before
        self.run = snapshot.run or self.run
        if snapshot.commands_done == self._worker.commands_sent and not snapshot.running:
            self.running = False
            self._timer.stop()
        if (self.run, self.running) != before:
            self.changed.emit()
