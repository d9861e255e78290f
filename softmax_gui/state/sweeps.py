"""The sweep that is under way, and the last one of each data set."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtCore import QObject, Signal

from ..core import analysis, training
from .current_run import CurrentRun
from .task import Task


class Sweeps(Task):
    started = Signal()

    def __init__(self, parent: QObject, current: CurrentRun) -> None:
        super().__init__(parent)
        self._current = current
        # By the data's fingerprint.
        self._latest: dict[str, tuple[analysis.Sweep, list[analysis.Trial]]] = {}

    @property
    def results(self) -> tuple[analysis.Sweep | None, list[analysis.Trial]]:
        """The last sweep of the data on display, and its trials so far."""
        run = self._current.run
        last, trials = self._latest.get(run.data.fingerprint if run else "", (None, []))
        return last, list(trials)

    def begin(
        self,
        settings: training.Settings,
        vary: Mapping[str, Sequence[training.Value]],
        repeats: int,
    ) -> None:
        if not (data := self._current.data):
            return
        new, trials = (
            analysis.Sweep(data, settings, vary, repeats, keep_rate=False),
            list[analysis.Trial](),
        )
        self._latest[data.dataset.fingerprint] = new, trials
        # Each trial changes the progress, and so is announced by `changed`.
        self.start(partial(new.run, arrived=trials.append, low_priority=True), lambda _: None)
        self.started.emit()
