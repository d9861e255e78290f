"""Runs a sweep in the background, and holds its results."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QObject, Signal

from ..core import Settings, Sweep, TrainingData, Trial, Value
from .stage import Stage
from .task import Task


class Sweeper(QObject):
    started = Signal()

    def __init__(self, parent: QObject, stage: Stage) -> None:
        super().__init__(parent)
        self.task = Task(self)
        self.sweep: Sweep | None = None
        self.trials: list[Trial] = []  # the sweep's thread appends, and its progress announces it
        self._stage, self._fingerprint = stage, ""
        stage.changed.connect(self._drop_if_for_other_data)

    def start(
        self,
        data: TrainingData,
        settings: Settings,
        vary: Mapping[str, Sequence[Value]],
        repeats: int,
    ) -> None:
        sweep = self.sweep = Sweep(data, settings, vary, repeats, keep_rate=False)
        self.trials = trials = list[Trial]()
        self._fingerprint = data.dataset.fingerprint
        self.task.start(lambda progress: sweep.run(progress, trials.append), lambda _: None)
        self.started.emit()

    def _drop_if_for_other_data(self) -> None:
        if self.sweep and self._stage.run and self._stage.run.data.fingerprint != self._fingerprint:
            self.sweep, self.trials = None, []
            self.task.cancel()
