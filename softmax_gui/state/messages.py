"""What the user is told."""

from PySide6.QtCore import QObject, Signal


class Messages(QObject):
    failed = Signal(str)  # for a dialog
    noted = Signal(str)  # for the banner

    def error(self, text: str) -> None:
        self.failed.emit(text)

    def note(self, text: str) -> None:
        self.noted.emit(text)
