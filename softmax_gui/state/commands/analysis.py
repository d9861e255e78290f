"""Sweeps and the reference, which both run in the background."""

import math
from collections.abc import Mapping, Sequence

from ...core import UserError, analysis, training
from ..app_state import AppState
from .training import TrainingCommands


class AnalysisCommands:
    def __init__(self, state: AppState, commands: TrainingCommands) -> None:
        self._state, self._training = state, commands
        self.fit_reference, self.cancel_reference = state.reference.fit, state.reference.cancel
        self.cancel_sweep = state.sweeps.cancel

    def sweep(self, vary: Mapping[str, Sequence[training.Value]], repeats: int = 1) -> None:
        try:
            self._state.sweeps.begin(self._state.settings.values, vary, repeats)
        except UserError as error:
            self._state.messages.error(str(error))

    def train_trial(self, trial: analysis.Trial) -> None:
        """Trains a trial's settings on all the training rows, at full pace."""
        if trial.settings and self._state.current.data:
            self._state.settings.set(trial.settings, rate_is_chosen=True)
            self._training.set_pace(math.inf)
            self._training.reset(train=True)
