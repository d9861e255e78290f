"""Which run and which data are on display, and how others get there."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QObject, Signal

from ..core import (
    DataSource,
    Progress,
    Recipe,
    Result,
    Run,
    Settings,
    TrainingData,
    complete_settings,
    load_run,
    new_id,
    new_run,
    set_up,
)
from .library import Library
from .shelf import Shelf
from .stage import Stage
from .task import Task


class Left(NamedTuple):
    """What there was when the user switched to other data."""

    recipe: Recipe
    run_id: str
    settings: Settings


class Desk(QObject):
    changed = Signal()  # anything that a panel may show
    probe_changed = Signal()
    failed = Signal(str)
    noted = Signal(str)
    chosen = Signal(object)  # the recipe that the user has asked for
    loaded = Signal(object)  # the data source

    def __init__(self) -> None:
        super().__init__()
        self.stage, self.library = Stage(self), Library(self)
        self.loading, self.saving = Task(self), Task(self)
        self.settings = Settings()  # as the controls show them
        self.settings_note = ""  # why the last change was refused or adjusted
        self.rate_is_chosen = False  # by the user or a preset, and not taken from the data
        self.recipe: Recipe | None = None  # what the run on display was set up from
        self.missing_data = ""  # why the run on display has no data
        self.probe: np.ndarray | None = None  # the input that the user is trying
        self.probe_label: int | None = None  # its true class, if it came from the data
        self._left: dict[object, Left] = {}  # by the key of each recipe that was left
        self._probes: dict[str, tuple[np.ndarray | None, int | None]] = {}  # for each data set
        self._start_when_loaded = self._is_closed = False
        self._shelf = Shelf()
        self.stage.changed.connect(self._keep_run)
        self.stage.changed.connect(self.changed)
        for part in (self.loading, self.saving, self.library):
            part.changed.connect(self.changed)
        for task in (self.loading, self.saving):
            task.failed.connect(self.failed)
        self.library.failed.connect(self.noted)

    @property
    def run(self) -> Run | None:
        """What is on display, which may be an earlier batch."""
        return self.stage.shown

    @property
    def data(self) -> TrainingData | None:
        return self.stage.data

    @property
    def state(self) -> str:
        return self.stage.state

    @property
    def own_data_left(self) -> list[Recipe]:
        """For the user's files that were switched away from."""
        return [each.recipe for each in self._left.values() if each.recipe.source.is_path]

    def close(self) -> None:
        if self._is_closed:
            return
        self._is_closed = True
        self.saving.finish()
        self.stage.close()
        self._keep_run()
        self.library.close()
        for task in self.findChildren(Task):
            task.close()

    def choose(self, recipe: Recipe) -> None:
        """Switches to other data, or back to the run that was left there."""
        self.chosen.emit(recipe)
        if self.recipe and recipe.key == self.recipe.key and self.data:
            self.loading.cancel()
        elif (left := self._left.get(recipe.key)) and left.run_id in self.library.runs:
            self.show_run(self.library.runs[left.run_id], recipe, left.settings)
        else:
            self.load(recipe)

    def load(
        self,
        recipe: Recipe,
        start: bool = False,
        loaded: Callable[[], None] | None = None,
        failed: Callable[[str], None] | None = None,
    ) -> None:
        """Sets up a new run. The current one is left alone until the data has been read."""

        def work(progress: Progress) -> tuple[Run, TrainingData]:
            dataset = self._shelf.dataset(recipe.source, progress)
            data, settings = set_up(dataset, recipe.settings, progress)
            return new_run(self._shelf.keep(data), settings), data

        def done(result: tuple[Run, TrainingData]) -> None:
            self.rate_is_chosen = "learning_rate" in recipe.settings
            self._put_on_stage(*result, recipe)
            self.noted.emit(" ".join(result[1].dataset.notes))
            self.loaded.emit(recipe.source)
            if loaded:
                loaded()

        self.chosen.emit(recipe)
        self._load(work, done, start, failed)

    def open_run(self, path: Path) -> None:
        self.saving.enqueue(lambda _: load_run(path), self.show_opened)

    def show_opened(self, run: Run) -> None:
        # It may have trained on since it was saved, and then both are kept.
        known = self.library.runs.get(run.id)
        is_same = known and (known.batches, len(known.events)) == (run.batches, len(run.events))
        self.show_run(known if known and is_same else replace(run, id=new_id()))

    def show_run(
        self, run: Run, recipe: Recipe | None = None, settings: Settings | None = None
    ) -> None:
        """Shows a run at once, and then fetches its data."""
        self.loading.cancel()
        self.rate_is_chosen = True
        data = self.data if self.data and run.belongs_to(self.data) else None
        self._put_on_stage(run, data, recipe or Recipe.of(run), settings)
        if not data:
            self.locate_data(run.data.source)

    def locate_data(self, source: DataSource) -> None:
        if not (run := self.run):
            return

        def done(data: TrainingData) -> None:
            self.missing_data = ""
            self.stage.show(replace(run, data=replace(run.data, source=data.dataset.source)), data)

        def failed(reason: str) -> None:
            self.missing_data = reason

        self._load(partial(self._shelf.data_of, run, source), done, False, failed)

    def delete_runs(self, run_ids: list[str]) -> None:
        if (run := self.stage.run) and run.id in run_ids:
            self.loading.cancel()
            fresh = new_run(self.data, run.checkpoints[0].settings) if self.data else run.at_start()
            self._put_on_stage(fresh, self.data, self.recipe)
            if not self.data:
                self.locate_data(run.data.source)
        self.library.delete(run_ids)

    def undo_delete(self) -> None:
        if (restored := self.library.undo()) and self.state == "idle":
            self.show_run(restored[-1])

    def reset(self, start: bool = False) -> None:
        """A new run with fresh weights, and the settings as the controls show them."""
        if not (old := self.data):
            return
        settings = self.settings
        if old.settings.same_data_as(settings):
            self.loading.cancel()
            self._put_on_stage(new_run(old, settings), old, self.recipe)
            if start:
                self.stage.set_running(True)
            return

        def done(data: TrainingData) -> None:
            if not data.settings.same_data_as(self.settings):  # they were changed again meanwhile
                self.reset(self._start_when_loaded)
                return
            chosen = dict(vars(self.settings))
            if not self.rate_is_chosen:
                del chosen["learning_rate"]  # other features want another rate
            self._put_on_stage(new_run(data, complete_settings(data, chosen)), data, self.recipe)

        self.stage.set_running(False)
        self._load(partial(self._shelf.prepared, old.dataset, settings), done, start)

    def set_probe(self, probe: np.ndarray | None, label: int | None = None) -> None:
        self.probe, self.probe_label = probe, label
        self.probe_changed.emit()

    def try_example(self, number: int) -> None:
        if self.data:
            dataset = self.data.dataset
            self.set_probe(dataset.inputs[number].copy(), int(dataset.labels[number]))

    def _load(
        self,
        work: Callable[[Progress], Result],
        done: Callable[[Result], None],
        start: bool = False,
        failed: Callable[[str], None] | None = None,
    ) -> None:
        def loaded(result: Result) -> None:
            done(result)
            can_start = not self.loading.busy and self.state in ("idle", "paused")
            if self._start_when_loaded and can_start:
                self.stage.set_running(True)

        self._start_when_loaded = start
        self.loading.start(work, loaded, failed)

    def _put_on_stage(
        self,
        run: Run,
        data: TrainingData | None,
        recipe: Recipe | None,
        settings: Settings | None = None,
    ) -> None:
        if (old := self.stage.run) and self.recipe:
            self.library.keep(old)
            self._left[self.recipe.key] = Left(self.recipe, old.id, self.settings)
        if recipe:
            self._left.pop(recipe.key, None)
        self.recipe, self.settings, self.missing_data = recipe, settings or run.settings, ""
        if old:
            self._probes[old.data.fingerprint] = self.probe, self.probe_label
        self.probe, self.probe_label = self._probes.pop(run.data.fingerprint, (None, None))
        self.settings_note = ""
        self.stage.show(run, data)

    def _keep_run(self) -> None:
        if run := self.stage.run:
            self.library.keep(run, at_rest=not self.stage.running)
