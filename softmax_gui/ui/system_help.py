"""What to tell a user whose system cannot show a Qt window. This file must not import Qt."""

import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..core import UserError, tr


@contextmanager
def naming_missing_library() -> Iterator[None]:
    """For the import of Qt."""
    try:
        yield
    except ImportError as error:
        if ".so" not in str(error):
            raise
        raise UserError(missing_library(str(error))) from None


def missing_library(loader_message: str) -> str:
    return _with_alternative(
        tr(
            "Qt needs a system library that is missing ({cause}). On Debian or Ubuntu, "
            "scripts/run installs all that it needs.",
            cause=loader_message,
        )
    )


def why_qt_cannot_start(plugins: Path, qt_message: str) -> str:
    if sys.platform != "linux":
        return _with_alternative(tr("Qt could not start: {cause}", cause=qt_message))
    display = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if not display:
        return _with_alternative(tr("There is no display. Start from a desktop, or use ssh -X."))
    try:
        ctypes.CDLL(str(plugins / "platforms" / "libqxcb.so"))
    except OSError as error:
        return missing_library(str(error))
    return _with_alternative(
        tr(
            "Qt could not open the display {display}. Check DISPLAY and QT_QPA_PLATFORM.",
            display=display,
        )
    )


def _with_alternative(problem: str) -> str:
    return problem + " " + tr("`softmax-gui train` works without a window.")
