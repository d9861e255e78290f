"""Helper processes, for work that needs more cores or can only be cancelled by ending it."""

import io
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from pathlib import Path

from .errors import UserError
from .files import reporting_failure, scratch_folder
from .progress import result_of
from .translation import tr


def call_in_process[Result](
    function: Callable[..., Result], *arguments: object, waiting: Callable[[], None]
) -> Result:
    """`waiting` is called twenty times a second. If it raises, the process is ended."""
    import joblib
    from joblib.externals import loky

    with reporting_failure(tr("Could not run a helper process.")), scratch_folder() as folder:
        # Through a file, because pickling a large array in one piece would block other threads.
        joblib.dump(arguments, path := folder / "arguments")
        helper = loky.ProcessPoolExecutor(1, initializer=start_helper, initargs=(os.getpid(), True))
        try:
            return result_of(helper.submit(_call_silently, function, path), waiting)
        except loky.BrokenProcessPool:
            raise UserError(
                "A helper process ended early. It may have run out of memory."
            ) from None
        finally:
            helper.shutdown(kill_workers=True)


@contextmanager
def helpers_ignoring_current_folder() -> Iterator[None]:
    """Otherwise a helper would import a student's own `random.py` in place of Python's."""
    if "PYTHONSAFEPATH" in os.environ:
        yield
        return
    os.environ["PYTHONSAFEPATH"] = "1"
    try:
        yield
    finally:
        os.environ.pop("PYTHONSAFEPATH", None)


def fill_missing_streams() -> None:
    """Without a console they are None, which libraries such as loky and tqdm do not expect."""
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8", errors="replace"))  # noqa: SIM115


def allow_any_temporary_path() -> None:
    """loky's default messages hold paths as ASCII, which fails for a user called José."""
    from joblib.externals.loky.backend import resource_tracker

    resource_tracker._resource_tracker._use_simple_format = False  # there is no public switch


def start_helper(owner_id: int, low_priority: bool) -> None:
    """Runs first in a helper process. A low priority keeps the owner's window responsive."""
    import psutil

    def end_with_owner() -> None:
        with suppress(psutil.NoSuchProcess):
            owner = psutil.Process(owner_id)
            while owner.is_running() and owner.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.2)
        os._exit(1)

    fill_missing_streams()
    allow_any_temporary_path()
    threading.Thread(target=end_with_owner, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the owner's to handle
    if low_priority:
        if sys.platform == "win32":
            psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
        else:
            os.nice(10)


def _call_silently[Result](function: Callable[..., Result], arguments: Path) -> Result:
    import joblib

    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
        return function(*joblib.load(arguments))
