"""Starts Qt and the window, and takes them down again."""

import gc
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import (
    QLibraryInfo,
    QMessageLogContext,
    QTimer,
    QtMsgType,
    qInstallMessageHandler,
)
from PySide6.QtWidgets import QApplication

from ..control.controller import Controller
from ..control.pace import Pace
from ..core import Recipe, Run, one_blas_thread
from .fault_reporter import FaultReporter
from .system_help import why_qt_cannot_start
from .theme import icon
from .window import MainWindow

GIL_SWITCH_SECONDS = 0.0005  # Python's 5 ms would make the window wait that long at every call
COLLECT_MS = 300


def launch(first: Recipe | Run, pace: Pace, start: bool) -> int:
    application = _application()
    application.setApplicationName("Softmax GUI")
    application.setWindowIcon(icon("app"))
    with sharing_with_threads():
        controller = Controller()
        window = MainWindow(controller)
        window.show()
        controller.stage.set_pace(pace)
        if isinstance(first, Run):
            controller.show_opened(first)
        else:
            controller.load(first)
        if start:
            controller.train()
        application.aboutToQuit.connect(controller.close)
        try:
            with FaultReporter(window).installed(), _ending_on_signals(application) as caught:
                status = application.exec()
            return 128 + caught[0] if caught else status
        finally:
            window.close()


@contextmanager
def _ending_on_signals(application: QApplication) -> Iterator[list[int]]:
    """Python runs a handler when it next runs at all, which the collector's timer sees to."""
    caught: list[int] = []

    def end(number: int, _: object) -> None:
        caught.append(number)
        application.exit()

    before = {kind: signal.signal(kind, end) for kind in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield caught
    finally:
        for kind, handler in before.items():
            signal.signal(kind, handler)


def _application() -> QApplication:
    if isinstance(existing := QApplication.instance(), QApplication):
        return existing
    warnings: list[str] = []

    def explain_abort(kind: QtMsgType, _: QMessageLogContext, message: str) -> None:
        if kind == QtMsgType.QtFatalMsg:
            plugins = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath))
            reason = why_qt_cannot_start(plugins, message)
            print(f"softmax-gui: {reason}", file=sys.stderr, flush=True)
            os._exit(2)  # Qt aborts as soon as this handler returns
        warnings.append(message + "\n")

    previous = qInstallMessageHandler(explain_abort)
    application = QApplication(sys.argv[:1])
    qInstallMessageHandler(previous)
    sys.stderr.writelines(warnings)
    return application


@contextmanager
def sharing_with_threads() -> Iterator[None]:
    """Sets the interpreter up for a window beside busy threads."""
    interval = sys.getswitchinterval()
    sys.setswitchinterval(GIL_SWITCH_SECONDS)
    # A collection that starts on another thread could destroy Qt objects there, and crash.
    gc.disable()
    gc.freeze()  # the imported modules are here to stay, so no collection need visit them
    collector = QTimer(interval=COLLECT_MS)
    collector.timeout.connect(_collect_garbage)
    collector.start()
    try:
        with one_blas_thread():
            yield
    finally:
        collector.stop()
        gc.unfreeze()
        gc.enable()
        sys.setswitchinterval(interval)


def _collect_garbage() -> None:
    due = [count > limit for count, limit in zip(gc.get_count(), gc.get_threshold(), strict=True)]
    if due[0]:
        gc.collect(2 if due[2] else 1 if due[1] else 0)
