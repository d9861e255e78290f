"""The one route for commands: from the panels to the data, the settings and the worker."""

import contextlib
import math
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np
from PySide6.QtCore import QObject, Signal

from ..core import (
    SPECS,
    DataSource,
    Progress,
    Recipe,
    Run,
    Settings,
    TrainingData,
    UserError,
    Value,
    complete_settings,
    keep_drawing,
    load_run,
    new_id,
    new_run,
    set_up,
)
from .checker import Checker
from .shelf import Shelf
from .stage import Stage
from .task import Result, Task


class Controller(QObject):
    changed = Signal()  # anything that a panel may show
    probe_changed = Signal()
    failed = Signal(str)
    noted = Signal(str)
    loaded = Signal(object)  # the data source

    def __init__(self) -> None:
        super().__init__()
        self.stage = Stage(self)
        self.checker = Checker(self, self.stage)
        self.loading, self.saving = Task(self), Task(self)
        self.settings = Settings()  # as the controls show them
        self.settings_note = ""  # why the last change was refused or adjusted
        self.recipe: Recipe | None = None  # what the run on display was set up from
        self.missing_data = ""  # why the run on display has no data
        self.probe: np.ndarray | None = None  # the input that the user is trying
        self.probe_label: int | None = None  # its true class, if it came from the data
        self.runs: dict[str, Run] = {}
        self._left_at: dict[object, tuple[str, Settings]] = {}  # for each recipe that was left
        self._rate_is_chosen = self._start_when_loaded = False
        self._shelf = Shelf()
        self.stage.changed.connect(self.changed)
        for task in (self.loading, self.saving, self.checker.task):
            task.changed.connect(self.changed)
            task.failed.connect(self.failed)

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
    def waiting_for_fresh_start(self) -> dict[str, Value]:
        """Changed settings that cannot apply to the run on display."""
        changes = self.settings.differences(self.run.settings) if self.run else {}
        return {name: value for name, value in changes.items() if not SPECS[name].live}

    def close(self) -> None:
        for task in self.findChildren(Task):
            task.close()
        self.stage.close()

    # Data and runs

    def choose(self, recipe: Recipe) -> None:
        """Switches to other data, or back to the run that was left there."""
        if self.recipe and recipe.key == self.recipe.key and self.data:
            self.loading.cancel()
        elif (left := self._left_at.get(recipe.key)) and left[0] in self.runs:
            self.show_run(self.runs[left[0]], recipe, left[1])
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
            data, settings = set_up(
                self._shelf.dataset(recipe.source, progress), recipe.settings, progress
            )
            return new_run(self._shelf.keep(data), settings), data

        def done(result: tuple[Run, TrainingData]) -> None:
            self._rate_is_chosen = "learning_rate" in recipe.settings
            self._put_on_stage(*result, recipe)
            self.noted.emit(" ".join(result[1].dataset.notes))
            self.loaded.emit(recipe.source)
            if loaded:
                loaded()

        self._load(work, done, start, failed)

    def open_run(self, path: Path) -> None:
        def done(run: Run) -> None:
            # The same run may have trained on since it was saved.
            known = (
                self.stage.run
                if self.stage.run and self.stage.run.id == run.id
                else self.runs.get(run.id)
            )
            differs = known and (known.batches, len(known.events)) != (run.batches, len(run.events))
            self.show_run(replace(run, id=new_id()) if differs else run)

        self._load(lambda _: load_run(path), done)

    def show_run(
        self, run: Run, recipe: Recipe | None = None, settings: Settings | None = None
    ) -> None:
        """Shows a run at once, and then fetches its data."""
        self.loading.cancel()
        self._rate_is_chosen = True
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

        self._load(lambda progress: self._shelf.data_of(run, source, progress), done, False, failed)

    def set_probe(self, probe: np.ndarray | None, label: int | None = None) -> None:
        self.probe, self.probe_label = probe, label
        self.probe_changed.emit()

    def try_example(self, number: int) -> None:
        if self.data:
            dataset = self.data.dataset
            self.set_probe(dataset.inputs[number], int(dataset.labels[number]))

    # Training

    def train(self) -> None:
        """Starts or resumes the run, or starts afresh if it has ended."""
        if self.loading.busy:
            self._start_when_loaded = True
        elif self.state in ("finished", "failed"):
            self.reset(start=True)
        elif self.data:
            self._take_up_display()
            self.stage.set_running(True)

    def pause(self) -> None:
        self._start_when_loaded = False
        self.stage.set_running(False)

    def step(self) -> None:
        self.pause()
        self._take_up_display()
        self.stage.do(lambda training: training.advance(1) if training.can_advance else None)

    def seek(self, batch: int) -> None:
        def arrived(before: Run, now: Run) -> None:
            edits, self.settings = self.settings.differences(before.settings), now.settings
            with contextlib.suppress(UserError):
                self.settings = now.settings.changed(edits)

        self.pause()
        self.stage.seek(batch, arrived)

    @property
    def can_teach(self) -> bool:
        # A picture from the data is no drawing of the user's, and it may be a test row.
        is_own = self.probe is not None and self.probe_label is None
        return (
            is_own
            and bool(self.data and self.data.dataset.is_images)
            and self.state not in ("idle", "failed")
        )

    def teach(self, label: int) -> None:
        """Has the run learn the picture that is being tried, and keeps the picture."""
        if self.can_teach and (picture := self.probe) is not None and (run := self.run):
            self._take_up_display()
            self.stage.do(lambda training: training.teach(picture[None], (label,)))
            try:
                keep_drawing(picture, run.data.name, run.data.classes[label])
            except UserError as error:
                self.failed.emit(str(error))

    def carry_on(self) -> None:
        """Trains a finished run further, with a new cycle of the schedule."""
        if not (self.run and self.data and self.state == "finished"):
            return
        if 0 < self.settings.epochs <= self.run.epoch:
            cycle = self.run.checkpoints[0].settings.epochs or self.settings.epochs
            epochs = min(math.ceil(self.run.epoch) + cycle, SPECS["epochs"].limits[1])
            self.settings = self.settings.changed({"epochs": epochs})
        changes = self.settings.differences(self.run.settings)
        self._steer(changes | {"learning_rate": self.settings.learning_rate})
        self.stage.set_running(True)

    def reset(self, start: bool = False) -> None:
        """A new run with fresh weights, and the settings as the controls show them."""
        if not (old := self.data):
            return
        settings = self.settings
        if old.settings.same_data_as(settings):
            self.loading.cancel()
            self._put_on_stage(new_run(old, settings), old, self.recipe)
            if start:
                self.train()
            return

        def done(data: TrainingData) -> None:
            chosen = dict(vars(self.settings))
            if not self._rate_is_chosen:
                del chosen["learning_rate"]  # other features want another rate
            self._put_on_stage(new_run(data, complete_settings(data, chosen)), data, self.recipe)

        self.stage.set_running(False)
        self._load(
            lambda progress: self._shelf.prepared(old.dataset, settings, progress), done, start
        )

    # Settings

    def change_settings(self, values: dict[str, Value]) -> None:
        self.settings_note = ""
        try:
            settings = self._adjusted(values)
        except UserError as error:
            self.settings_note = str(error)
        else:
            changes, self.settings = settings.differences(self.settings), settings
            self._rate_is_chosen |= "learning_rate" in values
            if changes and self.state == "idle" and self.stage.settled:
                self.reset(self._start_when_loaded and self.loading.busy)
            elif self.state not in ("finished", "failed") and not self.stage.is_rewound:
                self._steer(changes)
        self.changed.emit()

    def restore_defaults(self) -> None:
        if self.data and self.recipe:
            self.load(self.recipe.defaults())

    def _adjusted(self, values: dict[str, Value]) -> Settings:
        if not self.data:
            return self.settings
        rows = len(self.data.train)
        if int(values.get("batch_size", 0)) > rows:
            values = values | {"batch_size": rows}
            self.settings_note = f"Batch size is {rows:,}, because there are no more training rows."
        settings = self.settings.changed(values)
        changed = settings.differences(self.settings).keys()
        if changed & {"optimizer", "balance"} and "learning_rate" not in values:
            return settings.changed({"learning_rate": self.data.curvature.suggested_rate(settings)})
        return settings

    def _take_up_display(self) -> None:
        """Before training goes on: an earlier batch becomes a branch, and waiting edits apply."""
        if (run := self.run) and self.stage.is_rewound:
            self._put_on_stage(run, self.data, self.recipe, self.settings)
        if run and self.stage.settled and self.state in ("idle", "paused"):
            self._steer(self.settings.differences(run.settings))

    def _steer(self, changes: dict[str, Value]) -> None:
        if live := {name: value for name, value in changes.items() if SPECS[name].live}:
            self.stage.do(lambda training: training.change(live))

    def _load(
        self,
        work: Callable[[Progress], Result],
        done: Callable[[Result], None],
        start: bool = False,
        failed: Callable[[str], None] | None = None,
    ) -> None:
        def loaded(result: Result) -> None:
            start = self._start_when_loaded
            done(result)
            if start:
                self.train()

        self._start_when_loaded = start
        self.loading.start(work, loaded, failed)

    def _put_on_stage(
        self,
        run: Run,
        data: TrainingData | None,
        recipe: Recipe | None,
        settings: Settings | None = None,
    ) -> None:
        if (old := self.stage.run) and old.batches and self.recipe:
            self.runs[old.id] = old
            self._left_at[self.recipe.key] = old.id, self.settings
        if recipe:
            self._left_at.pop(recipe.key, None)
        self.recipe, self.settings, self.missing_data = recipe, settings or run.settings, ""
        if not old or old.data.fingerprint != run.data.fingerprint:
            self.probe, self.probe_label, self.settings_note = None, None, ""
        self.stage.show(run, data)
