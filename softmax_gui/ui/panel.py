"""The base of every panel: it follows the controller, and costs nothing while hidden."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from ..control.controller import Controller
from ..control.task import Task
from ..core import Result, Run
from .theme import theme


class Panel(QWidget):
    rest_ms = 100
    """The least time between two refreshes while training. Painting takes time from the trainer."""

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller = controller
        self._built_for: object = None
        self._computed_for: object = None
        self._task: Task | None = None
        self._behind = False
        self._rest = QTimer(self, singleShot=True)
        self._rest.timeout.connect(self._catch_up)
        controller.changed.connect(self.follow)

    def rebuild(self, run: Run) -> None:
        """Called before `refresh` when the data, its features or the theme have changed."""

    def refresh(self) -> None:
        raise NotImplementedError

    def compute(
        self, subject: object, work: Callable[[], Result], done: Callable[[Result], None]
    ) -> None:
        """Does `work` off the window's thread, unless it has been done for this subject."""
        self._task = self._task or Task(self.controller)
        showing = self.controller.stage.showing

        def deliver(result: Result) -> None:
            if showing == self.controller.stage.showing:  # or it belongs to a run that has gone
                done(result)

        if (showing, subject) != self._computed_for:
            self._computed_for = showing, subject
            self._task.follow(work, deliver)

    def follow(self) -> None:
        self._behind = True
        run = self.controller.run
        subject = run and run.pipeline, self.controller.data, theme()
        urgent = subject != self._built_for or self.controller.state != "running"
        if not self.isVisible() or (self._rest.isActive() and not urgent):
            return
        if subject != self._built_for:
            self._built_for, self._computed_for = subject, None
            if run:
                self.rebuild(run)
        self._behind = False
        self.refresh()
        if self.rest_ms and self.controller.state == "running":
            self._rest.start(self.rest_ms)

    def _catch_up(self) -> None:
        if self._behind:
            self.follow()

    def follow_now(self) -> None:
        self._rest.stop()
        self.follow()

    def showEvent(self, event: QShowEvent) -> None:
        self.follow_now()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self._behind = True
            self._rest.start(0)  # not from here: Qt is still walking its list of widgets
