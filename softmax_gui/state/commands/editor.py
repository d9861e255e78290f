"""The base of what owns data that is made in the window. Every edit trains a new run."""

import time
from dataclasses import replace
from importlib import import_module

from PySide6.QtCore import QObject, Signal

from ...core import data, features, runs, storage, training
from ..app_state import AppState
from .data import DataCommands

MOST_SECONDS_AT_ONCE = 0.3  # a longer run goes on in view


class Editor(QObject):
    changed = Signal()

    menu_text = ""  # if `retrain` opens it from the menu of data. It goes through `tr` there.

    def __init__(self, state: AppState, commands: DataCommands, kind: features.Kind) -> None:
        super().__init__(state)
        self._state, self._data, self._kind = state, commands, kind
        self._chosen: dict[str, training.Value] = {}  # the user's settings for such data
        self._fingerprint = ""  # of the data that it showed last
        state.loading.changed.connect(self._yield_to_other_data)

    def retrain(self) -> None:
        raise NotImplementedError

    # These three return whether the editor has dealt with the command.

    def follow_settings(self) -> bool:
        return False

    def undo(self) -> bool:
        return False

    def teach(self, class_name: str) -> bool:
        return False

    def _train(self, dataset: data.Dataset, run_id: str = "", sheet: str = "") -> None:
        """With the same seed. The run is shown when it has ended, unless that takes long."""
        chosen = self._begin()

        def work() -> tuple[runs.Run, training.TrainingData]:
            prepared, settings = training.set_up(dataset, chosen)
            recording = runs.Training(storage.start_run(prepared, settings), prepared)
            end = time.monotonic() + MOST_SECONDS_AT_ONCE
            while recording.can_advance and time.monotonic() < end:
                recording.advance()
            label = replace(recording.run.label, sheet=sheet)
            return replace(recording.run, id=run_id or runs.new_id(), label=label), prepared

        self._state.retraining.replace_waiting(work, lambda result: self._display(*result))

    def _show_untrainable(self, run: runs.Run) -> None:
        """Without data, so that nothing can train it."""
        self._begin()
        self._state.retraining.cancel()
        self._display(run, None)

    def _begin(self) -> dict[str, training.Value]:
        self._state.loading.cancel()
        if (prepared := self._state.current.data) and self._state.kind is self._kind:
            self._chosen = self._state.settings.chosen_for(prepared)
        return self._chosen

    def _display(self, run: runs.Run, prepared: training.TrainingData | None) -> None:
        self._fingerprint = run.data.fingerprint
        setup = training.Setup(run.data.source, self._chosen)
        self._data.display(run, prepared, setup, rate_is_chosen="learning_rate" in self._chosen)
        if prepared and not self._state.current.has_ended:
            self._state.current.set_running(True)

    def _yield_to_other_data(self) -> None:
        if self._state.loading.is_switching:
            self._state.retraining.cancel()


def make_editors(state: AppState, commands: DataCommands) -> dict[str, Editor]:
    """By the name of their kind."""
    return {
        name: import_module(f".editors.{name}", __package__).EDITOR(state, commands, kind)
        for name, kind in features.KINDS.items()
        if kind.has_editor
    }
