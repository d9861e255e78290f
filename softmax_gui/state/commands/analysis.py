"""Sweeps, cross-validation, the reference and the race of optimizers. All run in the background."""

import math
from collections.abc import Mapping, Sequence
from functools import partial

from ...core import UserError, analysis, runs, training
from ..app_state import AppState
from .training import TrainingCommands


class AnalysisCommands:
    def __init__(self, state: AppState, commands: TrainingCommands) -> None:
        self._state, self._training = state, commands
        self.show_optimum = state.reference.switch
        self.cancel_sweep = state.sweeps.cancel
        self.cross_validate, self.cancel_folds = state.folds.begin, state.folds.cancel

    def toggle_optimum(self) -> None:
        self.show_optimum(not self._state.reference.is_on)

    def race(self) -> None:
        """Each optimizer from the same start. SGD trains in view, and the others are ticked."""
        state, data = self._state, self._state.current.data
        if not data or state.loading.is_switching:
            return
        first, *others = analysis.race_settings(data, state.settings.values)

        def done(finished: list[runs.Run]) -> None:
            state.library.tick_only(finished)
            state.settings.set(first, rate_is_chosen=False)
            self._training.reset(train=True)

        self._training.pause()
        state.loading.set_purpose(is_switch=False, then_train=False)
        state.loading.start(partial(analysis.train_each, data, others), done)

    def sweep(self, vary: Mapping[str, Sequence[training.Value]], repeats: int = 1) -> None:
        try:
            self._state.sweeps.begin(self._state.settings.values, vary, repeats)
        except UserError as error:
            self._state.messages.failed.emit(str(error))

    def train_trial(self, trial: analysis.Trial) -> None:
        """Trains a trial's settings on all the training rows, at full pace."""
        if trial.settings and self._state.current.data:
            self._state.settings.set(trial.settings, rate_is_chosen=True)
            self._training.set_pace(math.inf)
            self._training.reset(train=True)
