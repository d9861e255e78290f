"""What to tell a user whose system cannot show a Qt window. This file must not import Qt."""

import ctypes
import os
import sys
from pathlib import Path

NO_WINDOW_NEEDED = "`softmax-gui train` works without a window."


def missing_library(loader_message: str) -> str:
    return (
        f"Qt needs a system library that is missing ({loader_message}). On Debian or Ubuntu, "
        f"scripts/run installs all that it needs. {NO_WINDOW_NEEDED}"
    )


def why_qt_cannot_start(plugins: Path, qt_message: str) -> str:
    if sys.platform != "linux":
        return f"Qt could not start: {qt_message} {NO_WINDOW_NEEDED}"
    display = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if not display:
        return f"There is no display. Start from a desktop, or use ssh -X. {NO_WINDOW_NEEDED}"
    try:
        ctypes.CDLL(str(plugins / "platforms" / "libqxcb.so"))
    except OSError as error:
        return missing_library(str(error))
    return (
        f"Qt could not open the display {display}. Check DISPLAY and QT_QPA_PLATFORM. "
        f"{NO_WINDOW_NEEDED}"
    )
