"""Starting, stopping and rewinding the current run."""

import math

from ...core import UserError, runs, storage, training
from ..app_state import AppState
from .data import DataCommands


class TrainingCommands:
    def __init__(self, state: AppState, data: DataCommands) -> None:
        self._state, self._current, self._data = state, state.current, data
        self.set_pace = state.current.set_pace

    def train(self) -> None:
        """Starts or resumes the run, or starts afresh if it has ended."""
        state = self._state
        state.instant.keep_draft()
        is_outdated = self._current.status == "idle" and state.waiting_for_fresh_start
        if state.loading.busy:
            state.loading.then_train = True
        elif self._current.has_ended or is_outdated:
            self.reset(train=True)
        elif self._current.data:
            self.resume_from_display()
            self._current.set_running(True)

    def pause(self) -> None:
        self._state.instant.keep_draft()  # a run that the user has paused is no longer a draft
        self._state.loading.then_train = False
        self._current.set_running(False)

    def toggle(self) -> None:
        if self._current.status == "running":
            self.pause()
        else:
            self.train()

    def step(self) -> None:
        self.pause()
        self.resume_from_display()
        self._current.do(lambda recording: recording.advance(1) if recording.can_advance else None)

    def seek(self, batch: int) -> None:
        edited = self._state.settings

        def arrived(before: runs.Run, now: runs.Run) -> None:
            """The controls show that batch's settings, with any edits that are still waiting."""
            try:
                edited.set(now.settings.changed(edited.values.differences(before.settings)))
            except UserError:
                edited.set(now.settings)

        self.pause()
        self._current.seek(batch, arrived)

    def set_threshold(self, threshold: float) -> None:
        """It changes no weights, so it applies at once, also to a run that has ended."""
        if self._current.is_rewound:
            self.resume_from_display()
        else:
            self._current.adopt_one("threshold", threshold)

    def extend(self) -> None:
        """Trains a finished run further, with a new cycle of the schedule."""
        run, edited = self._current.run, self._state.settings
        if not (run and self._current.data and self._current.status == "finished"):
            return
        if 0 < edited.values.epochs <= run.epoch:
            cycle = run.first_settings.epochs or edited.values.epochs
            epochs = min(math.ceil(run.epoch) + cycle, training.SPECS["epochs"].limits[1])
            edited.set(edited.values.changed({"epochs": epochs}))
        self._current.adopt(edited.values, restart_schedule=True)
        self._current.set_running(True)

    def reset(self, train: bool = False) -> None:
        """A new run with fresh weights, and the settings as the controls show them."""
        self._state.instant.keep_draft()
        self.retrain(train)

    def retrain(self, train: bool) -> None:
        """Like `reset`, but the new run may replace a draft of instant mode."""
        loading, edited = self._state.loading, self._state.settings
        if not (old := self._current.data):
            return

        def done(data: training.TrainingData) -> None:
            if not data.settings.same_data_as(edited.values):  # they were changed again meanwhile
                self.retrain(loading.then_train)
                return
            chosen = dict(vars(edited.values))
            if not edited.rate_is_chosen:
                del chosen["learning_rate"]  # other features need another rate
            self._show_fresh(data, training.complete_settings(data, chosen))

        if old.settings.same_data_as(edited.values):
            if not loading.is_switching:
                loading.cancel()
            self._show_fresh(old, edited.values)
            if train:
                self._current.set_running(True)
        elif not loading.is_switching:
            self._current.set_running(False)
            self._data.prepare(edited.values, done, train)

    def _show_fresh(self, data: training.TrainingData, settings: training.Settings) -> None:
        self._data.display(fresh := storage.start_run(data, settings), data)
        draft = self._state.library.runs.get(self._state.instant.take_draft(fresh))
        if draft and not draft.label.is_kept:
            self._state.library.delete([draft.id], undoable=False)

    def resume_from_display(self) -> None:
        """Before training goes on: an earlier batch becomes a branch, and waiting edits apply."""
        settings = self._state.settings.values
        if (run := self._current.run) and self._current.is_rewound:
            self._data.display(run, self._current.data, settings=settings)
        if not self._current.has_ended:
            self._current.adopt(settings)
