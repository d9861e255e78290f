"""`softmax_gui.show`: the window, on data that a program holds."""

import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from .core import UserError, data, readers, runs, training

if TYPE_CHECKING:
    from .ui.guest import LiveModel


def show(
    X: Any, y: Any = None, *, start: bool = True, **settings: training.Value
) -> runs.Model | LiveModel:
    """Opens the window on rows of numbers, pictures, or a pandas or polars data frame.

    `y` holds the labels, or names a frame's column. Training begins at once if `start` is true.
    Returns the model on display when the window closes. Under IPython's `%gui qt`, it returns at
    once, with a handle that follows the window.
    """
    if unknown := settings.keys() - training.SPECS.keys():
        raise UserError("There is no setting called {name}.", name=min(unknown))
    training.check_chosen(settings)
    with _keeping_environment():
        dataset = _dataset(X, y)
        prepared, complete = training.set_up(dataset, settings)
        shell = _shell_with_qt_loop()
        _check_window_can_open()
        from .ui import guest

        first = guest.Opening(training.Setup(dataset.source, settings), prepared, complete, start)
        return guest.open_beside(shell, first) if shell else guest.open_and_wait(first)


def _dataset(X: Any, y: Any) -> data.Dataset:
    if readers.is_frame(X):
        return readers.dataset_of_frame(X, y)
    if y is None or np.isscalar(y):
        raise UserError("X is not a data frame, so y must hold a label for each of its rows.")
    dataset = readers.dataset_of(X, y)
    # The inputs may be a view of the caller's array, which can change while the window is open.
    is_shared = np.may_share_memory(dataset.inputs, X)
    return replace(dataset, inputs=dataset.inputs.copy()) if is_shared else dataset


def _shell_with_qt_loop() -> Any:
    ipython = sys.modules.get("IPython")
    shell = ipython and ipython.get_ipython()
    if not str(getattr(shell, "active_eventloop", "")).startswith("qt"):
        return None
    if "PySide6.QtCore" not in sys.modules and sys.modules.keys() & {"PyQt5", "PyQt6"}:
        raise UserError(
            "IPython is using PyQt. Start it again with QT_API=pyside6 in its environment."
        )
    return shell


def _check_window_can_open() -> None:
    """Qt would end the caller's whole process."""
    if threading.current_thread() is not threading.main_thread():
        raise UserError("The window can only be opened from the main thread.")
    from .ui.system_help import naming_missing_library, why_qt_cannot_start

    with naming_missing_library():
        from PySide6.QtCore import QLibraryInfo
        from PySide6.QtWidgets import QApplication
    has_screen = any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")))
    if sys.platform == "linux" and not (has_screen or QApplication.instance()):
        raise UserError("There is no display for the window. SoftmaxClassifier needs none.")
    if sys.platform == "linux" and not QApplication.instance():
        trial = [sys.executable, "-Pc", "from PySide6.QtGui import QGuiApplication as A; A()"]
        if subprocess.run(trial, capture_output=True).returncode:
            plugins = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath))
            raise UserError(why_qt_cannot_start(plugins, ""))


@contextmanager
def _keeping_environment() -> Iterator[None]:
    """Importing the window and its libraries sets variables."""
    before = dict(os.environ)
    try:
        yield
    finally:
        for name in os.environ.keys() - before.keys():
            del os.environ[name]
        os.environ.update(before)
