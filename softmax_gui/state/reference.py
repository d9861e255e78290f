"""scikit-learn's solution. It is fitted on request, and dropped when the problem changes."""

from functools import partial

from PySide6.QtCore import QObject

from ..core import analysis, training
from .current_run import CurrentRun
from .task import Task


class ReferenceFit(Task):
    def __init__(self, parent: QObject, current: CurrentRun) -> None:
        super().__init__(parent)
        self.result: analysis.Reference | None = None
        self._current = current
        self._problem: tuple[training.TrainingData, training.Settings] | None = None
        current.changed.connect(self._drop_if_stale)

    def fit(self) -> None:
        if (run := self._current.run) and (data := self._current.data):
            self._problem = data, run.settings
            self.start(partial(analysis.fit_reference, data, run.settings), self._take)

    def _take(self, result: analysis.Reference) -> None:
        self.result = result

    def _drop_if_stale(self) -> None:
        if not self._problem or not (run := self._current.run):
            return
        data, settings = self._problem
        if data is not self._current.data or not settings.same_objective_as(run.settings):
            self._problem = self.result = None
            self.cancel()
            self.changed.emit()
