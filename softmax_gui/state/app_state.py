"""The app's state, as small parts. Each owns its values and announces their changes."""

from PySide6.QtCore import QObject

from ..core import runs, training
from .chosen_data import ChosenData
from .current_input import CurrentInput
from .current_lesson import CurrentLesson
from .current_run import CurrentRun
from .edited_settings import EditedSettings
from .folds import Folds
from .instant import InstantMode
from .library import Library
from .loading import Loading
from .messages import Messages
from .own_symbols import OwnSymbols
from .painted_points import PaintedPoints
from .reference import ReferenceFit
from .sweeps import Sweeps
from .task import Task
from .taught import TaughtDrawings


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
        self.points = PaintedPoints(self)
        self.symbols = OwnSymbols(self)
        self.retraining = Task(self)  # after an edit of the points or the symbols
        self.taught = TaughtDrawings()
        self.saving = Task(self)
        for task in (
            self.loading,
            self.saving,
            self.reference,
            self.sweeps,
            self.folds,
            self.retraining,
        ):
            task.failed.connect(self.messages.error)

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
    def editor(self) -> str:
        """That of the data on display."""
        return self.current.run.data.source.editor if self.current.run else ""

    @property
    def is_waiting_for_symbols(self) -> bool:
        run = self.current.run
        return bool(run and self.editor == "symbols" and not (self.current.data or run.batches))

    @property
    def can_undo_teaching(self) -> bool:
        run = self.current.newest
        return bool(run and self.current.data and self.taught.of_run(run.id))

    @property
    def can_teach(self) -> bool:
        # A picture from the data is no drawing of the user's, and it may be a test row.
        is_own = self.input.values is not None and self.input.label is None
        data = self.current.data
        takes_drawings = data is not None and data.dataset.is_images
        return is_own and takes_drawings and self.current.status not in ("idle", "failed")

    def _can_overlay(self, run: runs.Run) -> bool:
        current = self.current.newest
        return bool(current and run.id != current.id and run.is_comparable_to(current))
