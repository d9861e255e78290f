"""The window inside another program, which gets its interpreter back as it was."""

import gc
import signal
import threading
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any

import numpy as np
from PySide6.QtCore import QCoreApplication, QEvent, QEventLoop, QTimer, Signal
from PySide6.QtGui import QCloseEvent

from ..core import runs, storage, support, tr, training
from ..crash_log import complain
from ..language import chosen_language
from ..state.commands.controller import Controller
from .fault_reporter import FaultReporter
from .process import ending_on_signals, qt_application, safe_beside_threads, use_language
from .theme import icon
from .window import MainWindow


@dataclass(frozen=True)
class Opening:
    setup: training.Setup
    prepared: training.TrainingData
    settings: training.Settings
    start: bool


class GuestWindow(MainWindow):
    closed = Signal()

    def __init__(self, first: Opening) -> None:
        self._first_run = storage.start_run(first.prepared, first.settings)
        use_language(chosen_language())
        super().__init__(Controller())
        self.setWindowIcon(icon("app"))
        self.show()
        self.controller.data.show_new(self._first_run, first.prepared, first.setup)
        if first.start:
            self.controller.training.train()

    @property
    def model(self) -> runs.Model:
        return (self.controller.state.current.run or self._first_run).model

    def follow_language(self) -> None:
        self.controller.note(tr("The next window will be in that language."))

    def closeEvent(self, event: QCloseEvent) -> None:
        super().closeEvent(event)
        if event.isAccepted():
            self.closed.emit()

    def end(self) -> None:
        """Closes without asking."""
        for problem in self.controller.close():
            complain(problem)
        self.close()


class LiveModel:
    """The model on display in a window, or the last one once it has closed."""

    def __init__(self, window: GuestWindow) -> None:
        self._source: GuestWindow | runs.Model = window
        window.closed.connect(self._keep_last)

    @property
    def model(self) -> runs.Model:
        return self._source.model if isinstance(self._source, GuestWindow) else self._source

    @property
    def classes(self) -> tuple[str, ...]:
        return self.model.classes

    def predict(self, inputs: Any) -> np.ndarray:
        return self.model.predict(inputs)

    def predict_proba(self, inputs: Any) -> np.ndarray:
        return self.model.predict_proba(inputs)

    def score(self, inputs: Any, labels: Any) -> float:
        return self.model.score(inputs, labels)

    def close(self) -> None:
        if isinstance(self._source, GuestWindow):
            self._source.end()

    def _keep_last(self) -> None:
        self._source = self.model


def open_and_wait(first: Opening) -> runs.Model:
    qt_application()
    with (
        safe_beside_threads(),
        support.one_blas_thread(),
        support.helpers_ignoring_current_folder(),
    ):
        model, caught = _run_until_closed(first)
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        gc.collect()  # so that no thread of the caller's finds Qt objects to destroy
    for number in caught[:1]:  # the runs are saved, and now the caller's handler has its turn
        signal.raise_signal(number)
    return model


def _run_until_closed(first: Opening) -> tuple[runs.Model, list[int]]:
    # A loop of its own, since the caller may have other windows open.
    window, loop = GuestWindow(first), QEventLoop()
    window.closed.connect(loop.quit)
    try:
        with FaultReporter(window).installed(), ending_on_signals(loop.quit) as caught:
            loop.exec()
    finally:
        window.end()
        window.deleteLater()
    return window.model, caught


def open_beside(shell: Any, first: Opening) -> LiveModel:
    """Under IPython's event loop. BLAS is left alone: the core limits it while it computes."""
    qt_application()
    _turns.take()
    try:
        window = GuestWindow(first)
        handle = LiveModel(window)
        _turns.add(shell, window)
        return handle
    finally:
        _turns.give_back()


class _Turns:
    """The interpreter is set up for the windows between IPython's cells, and not during them."""

    def __init__(self) -> None:
        self._windows: list[GuestWindow] = []
        self._taken: ExitStack | None = None
        # `atexit` would be too late: by then the thread that saves runs takes no more work.
        if register := getattr(threading, "_register_atexit", None):
            register(self._end_all)

    def add(self, shell: Any, window: GuestWindow) -> None:
        def remove() -> None:
            if window not in self._windows:
                return
            self._windows.remove(window)
            window.deleteLater()
            if not self._windows:
                shell.events.unregister("pre_run_cell", self.give_back)
                QTimer.singleShot(0, self._after_last_window)

        if not self._windows:
            shell.events.register("pre_run_cell", self.give_back)
        self._windows.append(window)
        window.closed.connect(remove)

    def take(self) -> None:
        if not self._taken:
            self._taken = ExitStack()
            self._taken.enter_context(safe_beside_threads())

    def give_back(self, _cell: object = None) -> None:
        if self._taken:
            gc.collect()  # during the cell any thread may collect, and must find no Qt objects
            self._taken.close()
            self._taken = None
        if self._windows:
            QTimer.singleShot(0, self._after_cell)  # Qt's loop runs again when the cell has ended

    def _end_all(self) -> None:
        for window in list(self._windows):
            window.end()

    def _after_cell(self) -> None:
        if self._windows:
            self.take()

    def _after_last_window(self) -> None:
        if not self._windows:
            self.take()
            QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            self.give_back()


_turns = _Turns()
