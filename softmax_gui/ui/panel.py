"""The base of every panel: it follows the state, and costs nothing while hidden."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt, QTimer, SignalInstance
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from ..core import runs
from ..state.commands.controller import Controller
from ..state.task import Task
from .theme import theme


class Panel(QWidget):
    interval_ms = 100
    """The least time between two refreshes while training. Painting takes time from the trainer."""

    def __init__(self, controller: Controller, *signals: SignalInstance) -> None:
        """It is refreshed when the current run changes, and on any of these signals."""
        super().__init__()
        self.controller, self.state = controller, controller.state
        self._built_for: object = None
        self._computed_for: object = None
        self._task: Task | None = None
        self._behind, self._beat = False, 0
        self._throttle = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._throttle.timeout.connect(self._catch_up)
        for signal in (self.state.current.changed, *signals):
            signal.connect(self.follow)

    @property
    def is_built(self) -> bool:
        """Whether `rebuild` has seen what is on display, which it has not while it is hidden."""
        return self._subject == self._built_for

    @property
    def _subject(self) -> object:
        run = self.state.current.run
        return run and run.feature_map, self.state.current.data, theme()

    def rebuild(self, run: runs.Run) -> None:
        """Called before `refresh` when the data, its features or the theme have changed."""

    def refresh(self) -> None:
        raise NotImplementedError

    def compute[Result](
        self, subject: object, work: Callable[[], Result], done: Callable[[Result], None]
    ) -> None:
        """Does `work` off the window's thread, unless it has been done for this subject."""
        self._task = self._task or self.controller.new_task()
        generation = self.state.current.generation

        def deliver(result: Result) -> None:
            if generation == self.state.current.generation:  # or its run has been replaced
                done(result)

        if (generation, subject) != self._computed_for:
            self._computed_for = generation, subject
            self._task.replace_waiting(work, deliver)

    def follow(self) -> None:
        self._behind = True
        run, subject = self.state.current.run, self._subject
        urgent = subject != self._built_for or self.state.current.status != "running"
        # Panels with one interval share a beat, so that they show the same batch's numbers.
        beat = self.state.current.pulled_at_ms // max(self.interval_ms, 1)
        if not self.isVisible() or (
            beat == self._beat and self._throttle.isActive() and not urgent
        ):
            return
        self._beat = beat
        if subject != self._built_for:
            self._built_for, self._computed_for = subject, None
            if run:
                self.rebuild(run)
        self._behind = False
        self.refresh()
        if self.interval_ms and self.state.current.status == "running":
            self._throttle.start(2 * self.interval_ms)  # in case no batch comes in the next beat

    def _catch_up(self) -> None:
        if self._behind:
            self.follow()

    def follow_now(self) -> None:
        self._throttle.stop()
        self.follow()

    def showEvent(self, event: QShowEvent) -> None:
        self.follow_now()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self._behind = True
            self._throttle.start(0)  # not from here: Qt is still walking its list of widgets
