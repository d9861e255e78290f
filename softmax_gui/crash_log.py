"""Keeps a record of faults in the program itself, for the user to pass on."""

import platform
import time
import traceback
from pathlib import Path

from .core import home

MOST_BYTES = 1_000_000


def log_fault(error: BaseException) -> tuple[str, Path | None]:
    """Returns the details, and the file that they were added to if it could be written."""
    setting = f"{time.strftime('%F %T')}, Python {platform.python_version()}, {platform.system()}"
    details = f"{setting}\n{''.join(traceback.format_exception(error))}"
    path = home() / "faults.log"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        is_full = path.exists() and path.stat().st_size > MOST_BYTES
        with path.open("w" if is_full else "a", encoding="utf-8", errors="replace") as log:
            print(details, file=log)
    except OSError:
        return details, None
    return details, path
