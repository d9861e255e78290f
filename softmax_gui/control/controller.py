"""The one route for commands: from the panels to the settings and the worker."""

import contextlib
import math
from collections.abc import Mapping, Sequence

from ..core import SPECS, Run, Settings, Trial, UserError, Value, keep_drawing
from .checker import Checker
from .desk import Desk
from .instant import Instant
from .sweeper import Sweeper

TAUGHT = (
    "Taught as {}; teach it again to change that. "
    "A new run learns it only if “Use my drawings” is on, under More."
)


class Controller(Desk):
    def __init__(self) -> None:
        super().__init__()
        self.checker, self.sweeper = Checker(self, self.stage), Sweeper(self, self.stage)
        self.instant = Instant()
        for task in (self.checker.task, self.sweeper.task):
            task.changed.connect(self.changed)
            task.failed.connect(self.failed)
        self.stage.changed.connect(self._note_draft)

    @property
    def overlaid(self) -> list[Run]:
        """The ticked runs that can be compared with the one on display."""
        ticked = (run for run in self.library.runs.values() if run.id in self.library.ticked)
        return list(filter(self._can_overlay, ticked))

    @property
    def ghost(self) -> Run | None:
        ghost = self.instant.ghost
        return ghost if self.instant.is_on and ghost and self._can_overlay(ghost) else None

    @property
    def waiting_for_fresh_start(self) -> dict[str, Value]:
        """Changed settings that cannot apply to the run on display."""
        changes = self.settings.differences(self.run.settings) if self.run else {}
        return {name: value for name, value in changes.items() if not SPECS[name].live}

    # Training

    def train(self) -> None:
        """Starts or resumes the run, or starts afresh if it has ended."""
        is_outdated = self.state == "idle" and self.waiting_for_fresh_start
        if self.loading.busy:
            self._start_when_loaded = True
        elif self.state in ("finished", "failed") or is_outdated:
            self.reset(start=True)
        elif self.data:
            self._take_up_display()
            self.stage.set_running(True)

    def pause(self) -> None:
        self.instant.keep_draft()  # a run that the user has taken hold of is no draft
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
        reads_pictures = self.data is not None and self.data.dataset.is_images
        return is_own and reads_pictures and self.state not in ("idle", "failed")

    def teach(self, label: int) -> None:
        """Has the run learn the picture that is being tried, and keeps the picture."""
        if self.can_teach and (picture := self.probe) is not None and (run := self.run):
            self._take_up_display()
            self.stage.do(lambda training: training.teach(picture[None], (label,)))
            try:
                keep_drawing(picture, run.data.name, run.data.classes[label])
            except UserError as error:
                self.failed.emit(str(error))
            else:
                self.noted.emit(TAUGHT.format(run.data.classes[label]))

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

    def sweep(self, vary: Mapping[str, Sequence[Value]], repeats: int = 1) -> None:
        if self.data:
            self.sweeper.start(self.data, self.settings, vary, repeats)

    def train_trial(self, trial: Trial) -> None:
        """Trains a trial's settings on all the training rows, at full pace."""
        if trial.settings and self.data:
            self.settings, self.rate_is_chosen = trial.settings, True
            self.stage.set_pace(math.inf)
            self.reset(start=True)

    # Settings

    def change_settings(self, values: dict[str, Value]) -> None:
        self.settings_note = ""
        try:
            settings = self._adjusted(values)
        except UserError as error:
            self.settings_note = str(error)
        else:
            changes, self.settings = settings.differences(self.settings), settings
            note = self.settings_note
            self.rate_is_chosen |= "learning_rate" in values
            if changes and self.instant.is_on and self.stage.run:
                self.instant.expect_draft(self.stage.run)
                self.reset(start=True)
            elif changes and self.state == "idle" and self.stage.settled:
                self.reset(self._start_when_loaded and self.loading.busy)
            elif self.state not in ("finished", "failed") and not self.stage.is_rewound:
                self._steer(changes)
            self.settings_note = note
        self.changed.emit()

    def set_instant(self, is_on: bool) -> None:
        self.instant.switch(is_on)
        self.stage.set_pace(math.inf if is_on else None)

    def restore_defaults(self) -> None:
        if self.data and self.recipe:
            self.load(self.recipe.defaults())

    def _can_overlay(self, run: Run) -> bool:
        current = self.stage.run
        return bool(current and run.id != current.id and run.is_comparable_to(current))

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

    def _note_draft(self) -> None:
        """A retrained run comes on display at once, or when its data is ready."""
        if (run := self.stage.run) and not run.batches and not self.loading.busy:
            replaced = self.library.runs.get(self.instant.take_draft(run))
            if replaced and not replaced.label.is_kept:
                self.library.delete([replaced.id], undoable=False)
