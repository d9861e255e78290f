"""Shows an unexpected exception from any thread in a dialog, and logs it."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal, Slot
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMessageBox, QWidget

from ..core import tr
from ..crash_log import log_fault
from .widgets.text import show_error


class FaultReporter(QObject):
    _happened = Signal(str, str)

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._seen: set[str] = set()
        self._happened.connect(self._show, Qt.ConnectionType.QueuedConnection)

    @contextmanager
    def installed(self) -> Iterator[None]:
        before = sys.excepthook, threading.excepthook

        def report(
            kind: type[BaseException], error: BaseException | None, trace: TracebackType | None
        ) -> None:
            error = error or kind()
            before[0](kind, error, trace)
            details, apology = log_fault(error)
            fault = details.partition("\n")[2]  # without the time
            if fault not in self._seen:  # a paint can fail on every frame
                self._seen.add(fault)
                self._happened.emit(apology, details)

        sys.excepthook = report
        threading.excepthook = lambda fault: report(*fault[:3])
        try:
            yield
        finally:
            sys.excepthook, threading.excepthook = before

    @Slot(str, str)
    def _show(self, message: str, details: str) -> None:
        box = show_error(self._window, message, details)
        copy = box.addButton(tr("Copy details"), QMessageBox.ButtonRole.ActionRole)
        copy.clicked.connect(lambda: QGuiApplication.clipboard().setText(details))
