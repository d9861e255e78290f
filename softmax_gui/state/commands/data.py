"""Choosing and loading data, and putting a run on display."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ...core import data, runs, storage, support, tr, training
from ..app_state import AppState
from ..chosen_data import DataCache
from ..task import Task


class DataCommands:
    def __init__(self, state: AppState) -> None:
        self._state, self._cache, self._scoring = state, DataCache(), Task(state)
        self.cancel = state.loading.cancel
        state.current.changed.connect(self._keep_current_run)
        state.loading.changed.connect(self._after_loading)

    def choose(self, setup: training.Setup) -> None:
        """Switches to other data, or back to the run that was left there."""
        state = self._state
        left = state.chosen.bookmarks.get(setup.key)
        if state.chosen.setup and setup.key == state.chosen.setup.key and state.current.data:
            state.loading.cancel()
        elif left and left.run_id in state.library.runs:
            self.show_run(state.library.runs[left.run_id], setup, left.settings)
        else:
            self.load(setup)

    def load(
        self,
        setup: training.Setup,
        train: bool = False,
        loaded: Callable[[], None] = lambda: None,
        failed: Callable[[str], None] | None = None,
        beside: Callable[[training.TrainingData, support.Progress], list[runs.Run]] | None = None,
    ) -> None:
        """Sets up a new run. The current one is left alone until the data has been read.

        `beside` makes the runs that are to be ticked.
        """

        def work(
            progress: support.Progress,
        ) -> tuple[runs.Run, training.TrainingData, list[runs.Run]]:
            dataset = self._cache.dataset(setup.source, progress)
            prepared, settings = training.set_up(dataset, setup.settings, progress)
            others = beside(prepared, progress) if beside else []
            return storage.start_run(self._cache.keep(prepared), settings), prepared, others

        def done(result: tuple[runs.Run, training.TrainingData, list[runs.Run]]) -> None:
            self.show_new(*result[:2], setup)
            if beside:
                self._state.library.tick_only(result[2])
            loaded()

        self._start(work, done, train, failed, is_switch=True)

    def show_new(
        self, run: runs.Run, prepared: training.TrainingData, setup: training.Setup
    ) -> None:
        """Shows a new run on data that is ready."""
        source, rate_is_chosen = prepared.dataset.source, "learning_rate" in setup.settings
        self.display(run, prepared, replace(setup, source=source), rate_is_chosen=rate_is_chosen)
        self._state.chosen.announce(source)

    def show_run(
        self,
        run: runs.Run,
        setup: training.Setup | None = None,
        settings: training.Settings | None = None,
    ) -> None:
        """Shows a run at once, and then loads its data."""
        self._state.loading.cancel()
        self._state.retraining.cancel()
        prepared = self._state.current.data
        if prepared and not run.belongs_to(prepared):
            prepared = None
        setup = setup or training.Setup.nearest(run.data.source, run.first_settings)
        self.display(run, prepared, setup, settings, rate_is_chosen=True)
        if not prepared:
            self.locate(run.data.source)

    def locate(self, source: data.Source) -> None:
        """Loads the current run's data from this source."""
        state = self._state
        if not (run := state.current.run):
            return

        def done(prepared: training.TrainingData) -> None:
            state.chosen.set_missing("")
            summary = replace(run.data, source=prepared.dataset.source)
            state.current.show(replace(run, data=summary), prepared)

        self._start(
            partial(self._cache.data_of, run, source), done, failed=state.chosen.set_missing
        )

    def prepare(
        self,
        settings: training.Settings,
        done: Callable[[training.TrainingData], None],
        train: bool,
    ) -> None:
        """Prepares the current data again, for other settings."""
        if prepared := self._state.current.data:
            self._start(partial(self._cache.prepared, prepared.dataset, settings), done, train)

    def display(
        self,
        run: runs.Run,
        prepared: training.TrainingData | None,
        setup: training.Setup | None = None,
        settings: training.Settings | None = None,
        rate_is_chosen: bool | None = None,
    ) -> None:
        """Puts a run on display, and keeps the one that it replaces."""
        state, old, old_data = self._state, self._state.current.newest, self._state.current.data
        if old:
            state.library.keep(old)
            if old_data and old.batches and not state.current.settled:
                self._scoring.enqueue(lambda _: old.rescored(old_data), state.library.update_score)
        if setup:
            if old:
                state.chosen.leave(old, state.settings.values)
            state.chosen.enter(setup)
        state.settings.set(settings or run.settings, rate_is_chosen=rate_is_chosen)
        state.current.show(run, prepared)

    def finish_scoring(self) -> None:
        """Waits for the scores of runs that were left as they trained."""
        self._scoring.finish()

    def _start[Result](
        self,
        work: Callable[[support.Progress], Result],
        done: Callable[[Result], None],
        train: bool = False,
        failed: Callable[[str], None] | None = None,
        is_switch: bool = False,
    ) -> None:
        loading, current = self._state.loading, self._state.current

        def finished(result: Result) -> None:
            done(result)
            if loading.then_train and not loading.busy and current.status in ("idle", "paused"):
                current.set_running(True)

        loading.set_purpose(is_switch, train)
        loading.start(work, finished, failed)

    def _keep_current_run(self) -> None:
        if run := self._state.current.newest:
            self._state.library.keep(run, at_rest=not self._state.current.running)

    def _after_loading(self) -> None:
        """However it ended: done, failed or cancelled."""
        state = self._state
        if state.loading.busy:
            return
        run = state.current.run
        if run and not (state.current.data or state.chosen.why_missing or run.kind.has_editor):
            state.chosen.set_missing(tr("Loading was cancelled."))
