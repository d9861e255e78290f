"""Sets the process up for a window: the Qt application, its language, signals and threads."""

import ctypes
import gc
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from pyqtgraph.util.garbage_collector import GarbageCollector
from PySide6.QtCore import (
    QCoreApplication,
    QLibraryInfo,
    QLocale,
    QMessageLogContext,
    QtMsgType,
    QTranslator,
    qInstallMessageHandler,
)
from PySide6.QtWidgets import QApplication

from ..core import support
from ..crash_log import complain
from .system_help import why_qt_cannot_start

# Python's 5 ms would make the window wait that long at every call. Windows rounds a wait down to
# whole milliseconds, so with less than one its threads would spin.
GIL_SWITCH_SECONDS = 0.001
COLLECT_SECONDS = 0.3
M_ARENA_MAX = -8  # from glibc's malloc.h


@contextmanager
def ending_on_signals(stop: Callable[[], None]) -> Iterator[list[int]]:
    """A handler waits until Python code next runs. The garbage collector's timer ensures that."""
    caught: list[int] = []

    def end(number: int, _: object) -> None:
        caught.append(number)
        stop()

    # A handler that was set outside Python is None here, and could not be put back.
    kinds = [each for each in (signal.SIGINT, signal.SIGTERM) if signal.getsignal(each) is not None]
    before = {kind: signal.signal(kind, end) for kind in kinds}
    try:
        yield caught
    finally:
        for kind, handler in before.items():
            signal.signal(kind, handler)


def qt_application() -> QApplication:
    if isinstance(existing := QApplication.instance(), QApplication):
        return existing
    warnings: list[str] = []

    def explain_abort(kind: QtMsgType, _: QMessageLogContext, message: str) -> None:
        if kind == QtMsgType.QtFatalMsg:
            plugins = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath))
            complain(why_qt_cannot_start(plugins, message))
            os._exit(2)  # Qt aborts as soon as this handler returns
        warnings.append(message + "\n")

    previous = qInstallMessageHandler(explain_abort)
    application = QApplication(sys.argv[:1])
    qInstallMessageHandler(previous)
    sys.stderr.writelines(warnings)
    return application


@contextmanager
def safe_beside_threads() -> Iterator[GarbageCollector]:
    """What any window needs of the interpreter, beside busy threads."""
    interval, was_collecting = sys.getswitchinterval(), gc.isenabled()
    sys.setswitchinterval(GIL_SWITCH_SECONDS)
    # A collection that starts on another thread could destroy Qt objects there, and crash.
    collector = GarbageCollector(COLLECT_SECONDS)
    try:
        yield collector
    finally:
        collector.timer.stop()
        collector.timer.timeout.disconnect()  # or the timer would be such an object itself
        if was_collecting:
            gc.enable()
        # Python keeps whole microseconds, and rounds down.
        sys.setswitchinterval(interval + 1e-7)


@contextmanager
def sharing_with_threads() -> Iterator[None]:
    """Sets the interpreter up for a window that has the process to itself."""
    modules = 0
    if sys.platform == "linux":
        # By default each thread keeps the memory that it has freed: 100 MB in all, with MNIST.
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)

    def freeze_new_modules() -> None:
        """Imported modules are here to stay, so no collection need visit them."""
        nonlocal modules
        if len(sys.modules) > modules + 50:
            modules = len(sys.modules)
            gc.freeze()

    with safe_beside_threads() as collector, support.one_blas_thread():
        freeze_new_modules()
        collector.timer.timeout.connect(freeze_new_modules)
        try:
            yield
        finally:
            gc.unfreeze()


def use_language(code: str | None) -> None:
    """For Qt's own dialogs too. None is the system's, which Qt knows on any system."""
    system = (each.partition("-")[0] for each in QLocale.system().uiLanguages())
    code = code or next((each for each in system if each in support.LANGUAGES), "en")
    support.set_language(code)
    application = QCoreApplication.instance()
    assert application
    translator = application.findChild(QTranslator) or QTranslator(application)
    application.removeTranslator(translator)
    folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    if code != "en" and translator.load(QLocale(code), "qtbase", "_", folder):
        application.installTranslator(translator)
