"""Analyses of the run on display that go on in the background, and their results."""

import math
from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from ..core import analysis, training
from .current_run import CurrentRun
from .task import Task

SETTLING_MS = 300  # so that a drag of a slider starts one fit


class Folds(Task):
    """Its cross-validation, which is dropped when its data or settings change."""

    started = Signal()

    def __init__(self, parent: QObject, current: CurrentRun) -> None:
        super().__init__(parent)
        self.result: analysis.CrossValidation | None = None
        self._current = current
        self._subject: object = None
        current.changed.connect(self._drop_if_stale)

    def begin(self, count: int) -> None:
        if (run := self._current.run) and (data := self._current.data):
            self._subject, self.result = (run.data.fingerprint, run.settings), None
            settings = run.settings.changed(
                {"epochs": run.settings.epochs or max(1, math.ceil(run.epoch))}
            )
            self.start(
                partial(analysis.CrossValidation.of, data.dataset, settings, count), self._take
            )
            self.started.emit()

    def _take(self, result: analysis.CrossValidation) -> None:
        self.result = result

    def _drop_if_stale(self) -> None:
        run = self._current.run
        if self._subject and run and (run.data.fingerprint, run.settings) != self._subject:
            self._subject = self.result = None
            self.cancel()
            self.changed.emit()


class Sweeps(Task):
    """The sweep that is under way, and the last one of each data set."""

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
        new = analysis.Sweep(data, settings, vary, repeats, keep_rate=False)
        trials = list[analysis.Trial]()
        self._latest[data.dataset.fingerprint] = new, trials
        # Each trial changes the progress, and so is announced by `changed`.
        self.start(partial(new.run, arrived=trials.append, low_priority=True), lambda _: None)
        self.started.emit()


class ReferenceFit(Task):
    """scikit-learn's solution. While it is on, it is fitted again when the problem changes."""

    def __init__(self, parent: QObject, current: CurrentRun) -> None:
        super().__init__(parent)
        self.is_on = False
        self.result: analysis.Reference | None = None
        self._current = current
        self._problem: tuple[training.TrainingData, training.Settings] | None = None
        self._settling = QTimer(self, singleShot=True, interval=SETTLING_MS)
        self._settling.timeout.connect(self._fit)
        current.changed.connect(self._follow_problem)
        self.failed.connect(lambda _: self.switch(False))

    def switch(self, is_on: bool) -> None:
        self.is_on = is_on
        self._drop()
        self._fit()

    def _fit(self) -> None:
        if self.is_on and (run := self._current.run) and (data := self._current.data):
            self._problem = data, run.settings
            self.start(partial(analysis.fit_reference, data, run.settings), self._take)

    def _take(self, result: analysis.Reference) -> None:
        self.result = result

    def _drop(self) -> None:
        self._problem = self.result = None
        self._settling.stop()
        self.cancel()
        self.changed.emit()

    def _follow_problem(self) -> None:
        if not self.is_on or not (run := self._current.run):
            return
        if self._problem:
            data, settings = self._problem
            if data is self._current.data and settings.same_objective_as(run.settings):
                return
            self._drop()
        if not self._settling.isActive():
            self._settling.start()
