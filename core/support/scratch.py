"""Temporary folders. Each names its process, so that one left by a killed process can be found."""

import errno
import os
import platform
import shutil
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from .errors import UserError
from .translation import tr

# Machines and containers may share a temporary folder, and each has its own process ids.
PREFIX = f"softmax-gui-{zlib.crc32(platform.node().encode()):08x}-"


@contextmanager
def scratch_folder(parent: Path | None = None) -> Iterator[Path]:
    """A full disk is blamed on this folder, and not on the file that is being read."""
    try:
        with tempfile.TemporaryDirectory(prefix=f"{PREFIX}{os.getpid()}-", dir=parent) as folder:
            yield Path(folder)
    except OSError as error:
        if error.errno != errno.ENOSPC:
            raise
        message = tr("The folder {folder} is full.", folder=parent or tempfile.gettempdir())
        raise UserError(message) from error


def clear_abandoned_scratch(parent: Path | None = None) -> None:
    with suppress(OSError):  # there may be no usable temporary folder
        for folder in (parent or Path(tempfile.gettempdir())).glob(f"{PREFIX}[0-9]*-*"):
            import psutil

            process_id = folder.name.removeprefix(PREFIX).partition("-")[0]
            if process_id.isdecimal() and not psutil.pid_exists(int(process_id)):
                shutil.rmtree(folder, ignore_errors=True)
