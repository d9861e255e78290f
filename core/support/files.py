"""Where the app keeps things, and how it writes them safely."""

import errno
import os
import platform
import shutil
import tempfile
import uuid
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from platformdirs import user_data_path

from .errors import UserError
from .translation import tr

# Machines and containers may share a temporary folder, and each has its own process ids.
PREFIX = f"softmax-gui-{zlib.crc32(platform.node().encode()):08x}-"


def home() -> Path:
    return Path(os.environ.get("SOFTMAX_GUI_HOME") or user_data_path("softmax-gui", False))


def readable(name: str) -> str:
    """A file's name as valid text. Bytes that are not UTF-8 become escapes such as \\xe9."""
    return os.fsencode(name).decode("utf-8", "backslashreplace")


@contextmanager
def reporting_failure(failure: str) -> Iterator[None]:
    """Turns the system's refusals, such as a full disk, into messages that start with `failure`."""
    try:
        yield
    except OSError as error:
        cause = tr("The system reported: {cause}.", cause=error.strerror or error)
        raise UserError(f"{failure} {cause}") from error


def reporting_read_failure(path: Path) -> AbstractContextManager[None]:
    return reporting_failure(tr("Could not read {path}.", path=path))


def check_writable(path: Path) -> None:
    """A rename would also replace a read-only file or a device, where writing would not."""
    problem = ""
    with reporting_failure(failure := tr("Could not save {path}.", path=path)):
        folder = path.resolve().parent
        if not folder.is_dir():
            problem = tr("The folder {folder} is missing.", folder=folder)
        elif not os.access(folder, os.W_OK):
            problem = tr("The folder {folder} is read-only.", folder=folder)
        elif path.exists() and not path.is_file():
            problem = tr("It is a folder or a device.")
        elif path.exists() and not os.access(path, os.W_OK):
            problem = tr("It is read-only.")
    if problem:
        raise UserError(f"{failure} {problem}")


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once it is complete, and leaves no trace otherwise."""
    check_writable(path)
    with reporting_failure(failure := tr("Could not save {path}.", path=path)):
        target = path.resolve()
        draft = target.parent / f".{uuid.uuid4().hex}.part"
        try:
            with draft.open("xb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                draft.chmod(target.stat().st_mode)
            try:
                draft.replace(target)
            except PermissionError as error:  # Windows does not replace a file that is open
                advice = tr("Another program may have it open. Close it there, or use a new name.")
                raise UserError(f"{failure} {advice}") from error
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def scratch_folder(parent: Path | None = None) -> Iterator[Path]:
    """A full disk is blamed on this folder, and not on the file that is being read."""
    try:
        with tempfile.TemporaryDirectory(prefix=f"{PREFIX}{os.getpid()}-", dir=parent) as folder:
            yield Path(folder)
    except OSError as error:
        if error.errno != errno.ENOSPC:
            raise
        full = parent or tempfile.gettempdir()
        raise UserError("The folder {folder} is full.", folder=full) from error


def clear_abandoned_scratch(parent: Path | None = None) -> None:
    with suppress(OSError):  # there may be no usable temporary folder
        for folder in (parent or Path(tempfile.gettempdir())).glob(f"{PREFIX}[0-9]*-*"):
            import psutil

            process_id = folder.name.removeprefix(PREFIX).partition("-")[0]
            if process_id.isdecimal() and not psutil.pid_exists(int(process_id)):
                shutil.rmtree(folder, ignore_errors=True)
