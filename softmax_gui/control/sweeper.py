"""Runs a sweep in the background, and holds its results."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QObject, Signal

from ..core import Progress, Settings, Sweep, TrainingData, Trial, Value, workers_that_give_way
from .stage import Stage
from .task import Task


class Sweeper(QObject):
    started = Signal()

    def __init__(self, parent: QObject, stage: Stage) -> None:
        super().__init__(parent)
        self.task = Task(self)
        self._stage = stage
        self._latest: dict[str, tuple[Sweep, list[Trial]]] = {}  # for each data set

    @property
    def results(self) -> tuple[Sweep | None, list[Trial]]:
        """The last sweep of the data on display, and its trials so far."""
        run = self._stage.run
        sweep, trials = self._latest.get(run.data.fingerprint if run else "", (None, []))
        return sweep, list(trials)

    def start(
        self,
        data: TrainingData,
        settings: Settings,
        vary: Mapping[str, Sequence[Value]],
        repeats: int,
    ) -> None:
        sweep, trials = Sweep(data, settings, vary, repeats, keep_rate=False), list[Trial]()
        self._latest[data.dataset.fingerprint] = sweep, trials

        def work(progress: Progress) -> None:
            with workers_that_give_way():
                sweep.run(progress, trials.append)  # its progress announces each trial

        self.task.start(work, lambda _: None)
        self.started.emit()
