"""Which data the user has chosen, and where they stopped on the data that they left."""

from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from ..core import data, runs, training


class Bookmark(NamedTuple):
    setup: training.Setup
    run_id: str
    settings: training.Settings


class ChosenData(QObject):
    changed = Signal()
    opened = Signal(object)  # a source that has been read

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.setup: training.Setup | None = None  # of the current run
        self.why_missing = ""  # if the current run has no data
        self.bookmarks: dict[object, Bookmark] = {}  # by the key of each setup that was left

    @property
    def own_files(self) -> list[training.Setup]:
        """For the user's files that were left."""
        return [each.setup for each in self.bookmarks.values() if each.setup.source.paths]

    def leave(self, run: runs.Run, settings: training.Settings) -> None:
        if self.setup:
            self.bookmarks[self.setup.key] = Bookmark(self.setup, run.id, settings)

    def enter(self, setup: training.Setup) -> None:
        self.bookmarks.pop(setup.key, None)
        if (setup, "") != (self.setup, self.why_missing):
            self.setup, self.why_missing = setup, ""
            self.changed.emit()

    def set_missing(self, reason: str) -> None:
        self.why_missing = reason
        self.changed.emit()

    def announce(self, source: data.Source) -> None:
        self.opened.emit(source)
