"""What the user is told."""

from PySide6.QtCore import QObject, Signal


class Messages(QObject):
    failed = Signal(str)  # for a dialog
    warned = Signal(str)  # for the banner, until it is dismissed
    noted = Signal(str)  # for the banner, until the next run
