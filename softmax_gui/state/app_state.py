"""The app's state, as small parts. Each owns its values and announces their changes."""

from pathlib import Path

from PySide6.QtCore import QObject

from ..core import features, runs, training
from .analyses import Folds, ReferenceFit, Sweeps
from .chosen_data import ChosenData
from .current_input import CurrentInput
from .current_lesson import CurrentLesson
from .current_run import CurrentRun
from .edited_settings import EditedSettings
from .instant import InstantMode
from .library import Library
from .messages import Messages
from .task import Loading, Task


class AppState(QObject):
    def __init__(self) -> None:
        super().__init__()
        self.messages = Messages(self)
        self.current = CurrentRun(self)
        self.settings = EditedSettings(self)
        self.chosen = ChosenData(self)
        self.input = CurrentInput(self, self.current)
        self.library = Library(self, self.messages)
        self.instant = InstantMode(self)
        self.lesson = CurrentLesson(self, self.messages)
        self.reference = ReferenceFit(self, self.current)
        self.sweeps = Sweeps(self, self.current)
        self.folds = Folds(self, self.current)
        self.loading = Loading(self)
        self.retraining = Task(self)  # after an edit of the data
        # For undoing, by run id: the file of each drawing that was taught here, if it was kept.
        self.taught: dict[str, list[Path | None]] = {}
        self.saving = Task(self)
        for task in (
            self.loading,
            self.saving,
            self.reference,
            self.sweeps,
            self.folds,
            self.retraining,
            self.input.encoding,
        ):
            task.failed.connect(self.messages.failed.emit)

    @property
    def overlaid(self) -> list[runs.Run]:
        """The ticked runs that can be compared with the current one."""
        ticked = (run for run in self.library.runs.values() if run.id in self.library.ticked)
        return list(filter(self._can_overlay, ticked))

    @property
    def previous_run(self) -> runs.Run | None:
        """In instant mode, the run from before the latest change."""
        previous = self.instant.previous
        return previous if previous and self._can_overlay(previous) else None

    @property
    def has_curves(self) -> bool:
        """Whether the plots have anything to show, of this run or of others."""
        run = self.current.newest
        return bool(run and (run.batches or self.previous_run or self.overlaid))

    @property
    def waiting_for_fresh_start(self) -> dict[str, training.Value]:
        """Edited settings that cannot apply to the run on display."""
        run = self.current.run
        changes = self.settings.values.differences(run.settings) if run else {}
        return {name: value for name, value in changes.items() if not training.SPECS[name].live}

    @property
    def kind(self) -> features.Kind:
        """The kind of input that is on display."""
        return self.current.run.kind if self.current.run else features.FIRST_KIND

    @property
    def is_waiting_for_edits(self) -> bool:
        """Whether the data that the user is making is not yet enough to train on."""
        run = self.current.run
        return bool(run and run.kind.has_editor and not (self.current.data or run.batches))

    @property
    def can_undo_teaching(self) -> bool:
        run = self.current.newest
        return bool(run and self.current.data and self.taught.get(run.id))

    @property
    def can_teach(self) -> bool:
        # An example from the data is not the user's own, and it may be a test row.
        is_own = (given := self.input.given).values is not None and given.label is None
        is_teachable = self.current.data is not None and self.kind.is_teachable
        return is_own and is_teachable and self.current.status not in ("idle", "failed")

    def _can_overlay(self, run: runs.Run) -> bool:
        current = self.current.newest
        return bool(current and run.id != current.id and run.is_comparable_to(current))
