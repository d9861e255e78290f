"""Fits scikit-learn's solution on request, and drops it when the problem changes."""

from PySide6.QtCore import QObject

from ..core import Reference, fit_reference
from .stage import Stage
from .task import Task


class Checker(QObject):
    def __init__(self, parent: QObject, stage: Stage) -> None:
        super().__init__(parent)
        self.task = Task(self)
        self.reference: Reference | None = None
        self._stage, self._problem = stage, self._problem_on(stage)
        stage.changed.connect(self._drop_if_stale)

    def fit(self) -> None:
        if (run := self._stage.shown) and (data := self._stage.data):
            self.task.start(
                lambda progress: fit_reference(data, run.settings, progress),
                lambda reference: setattr(self, "reference", reference),
            )

    def _drop_if_stale(self) -> None:
        if (problem := self._problem_on(self._stage)) != self._problem:
            self._problem, self.reference = problem, None
            self.task.cancel()

    @staticmethod
    def _problem_on(stage: Stage) -> object:
        run = stage.shown
        return run and (stage.data, run.settings.l2, run.settings.balance)
