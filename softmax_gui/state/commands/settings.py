"""Changing settings: in the current run, or by retraining."""

import math

from ...core import UserError, training
from ..app_state import AppState
from .data import DataCommands
from .editor import Editor
from .training import TrainingCommands


class SettingsCommands:
    def __init__(
        self,
        state: AppState,
        data: DataCommands,
        commands: TrainingCommands,
        editors: dict[str, Editor],
    ) -> None:
        self._state, self._data, self._training, self._editors = state, data, commands, editors
        self.refuse, self.set_dragging = state.settings.refuse, state.instant.set_dragging

    def change(self, values: dict[str, training.Value]) -> None:
        edited, before = self._state.settings, self._state.settings.values
        try:
            settings, note = self._adjusted(values)
        except UserError as error:
            edited.refuse(str(error))
            return
        edited.set(settings, rate_is_chosen=edited.rate_is_chosen or "learning_rate" in values)
        if (
            settings.differences(before).keys() == {"threshold"}
            and self._state.current.status != "idle"
        ):
            self._training.set_threshold(settings.threshold)
        elif settings != before:
            self._apply()
        if note:
            edited.set(edited.values, note)

    def change_and_train(self, values: dict[str, training.Value]) -> None:
        self.change(values)
        if not (self._state.kind.has_editor or self._state.instant.is_on):  # those have done so
            self._training.reset(train=True)

    def set_instant(self, is_on: bool) -> None:
        self._state.instant.switch(is_on)
        self._state.current.set_pace(math.inf if is_on else None)

    def restore_defaults(self) -> None:
        state = self._state
        if state.current.data and state.chosen.setup and not state.loading.is_switching:
            self._data.load(state.chosen.setup.defaults())

    def _adjusted(self, values: dict[str, training.Value]) -> tuple[training.Settings, str]:
        """The new settings, and a note if they are not quite those that were asked for."""
        before, data, note = self._state.settings.values, self._state.current.data, ""
        if not data:
            return before, note
        if int(values.get("batch_size", 0)) > (rows := len(data.train)):
            values, note = values | {"batch_size": rows}, training.batch_size_note(rows)
        settings = before.changed(values)
        changed = settings.differences(before).keys()
        if changed & {"optimizer", "balance"} and "learning_rate" not in values:
            settings = settings.changed({"learning_rate": data.curvature.suggested_rate(settings)})
        return settings, note

    def _apply(self) -> None:
        state, current = self._state, self._state.current
        if (editor := self._editors.get(state.kind.name)) and editor.follow_settings():
            return
        if state.instant.is_on and current.newest:
            state.instant.expect_draft(current.newest)
            self._training.retrain(train=True)
        elif current.status == "idle" and current.settled:
            loading = state.loading
            self._training.reset(loading.busy and loading.then_train and not loading.is_switching)
        elif not current.has_ended and not current.is_rewound:
            current.adopt(state.settings.values)
