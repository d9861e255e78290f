"""The lesson that is open, if any."""

from PySide6.QtCore import QObject, Signal

from ..core import training


class CurrentLesson(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.open: training.Lesson | None = None

    def set(self, lesson: training.Lesson | None) -> None:
        self.open = lesson
        self.changed.emit()
