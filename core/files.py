"""Where the app keeps things, and how it writes them safely."""

import errno
import io
import os
import tempfile
import tomllib
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO, TextIO

from platformdirs import user_data_path

from .errors import UserError

RESOURCES = Path(__file__).parent.parent / "resources"


def read_toml(name: str) -> dict[str, Any]:
    return tomllib.loads((RESOURCES / f"{name}.toml").read_text("utf-8"))


def home() -> Path:
    return Path(os.environ.get("SOFTMAX_GUI_HOME") or user_data_path("softmax-gui", False))


@contextmanager
def reporting_failure(what: str) -> Iterator[None]:
    """Turns the system's refusals, such as a full disk, into messages."""
    try:
        yield
    except OSError as error:
        raise UserError(f"{what}: {error.strerror or error}.") from error


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A temporary folder. A full disk is blamed on it, and not on the file that is being read."""
    try:
        with tempfile.TemporaryDirectory() as folder:
            yield Path(folder)
    except OSError as error:
        if error.errno != errno.ENOSPC:
            raise
        raise UserError(f"The temporary folder, {tempfile.gettempdir()}, is full.") from error


def check_writable(path: Path) -> None:
    """A rename would also replace a read-only file or a device, where writing would not."""
    problem = ""
    with reporting_failure(f"Could not save {path}"):
        folder = path.resolve().parent
        if not folder.is_dir():
            problem = f"the folder {folder} is missing"
        elif not os.access(folder, os.W_OK):
            problem = f"the folder {folder} is read-only"
        elif path.exists() and not path.is_file():
            problem = "it is a folder or a device"
        elif path.exists() and not os.access(path, os.W_OK):
            problem = "it is read-only"
    if problem:
        raise UserError(f"Could not save {path}: {problem}.")


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once it is complete, and leaves no trace otherwise."""
    check_writable(path)
    with reporting_failure(f"Could not save {path}"):
        target = path.resolve()
        draft = target.parent / f".{uuid.uuid4().hex}.part"
        try:
            with draft.open("xb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def replacing_text(path: Path) -> Iterator[TextIO]:
    with replacing(path) as file:
        text = io.TextIOWrapper(file, "utf-8", "replace", newline="", write_through=True)
        try:
            yield text
        finally:
            text.detach()
