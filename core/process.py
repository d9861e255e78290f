"""Calls a function in another process, for work that can only be cancelled by ending it.

`multiprocessing` would run the caller's main script again in the new process; this does not.
"""

import os
import pickle
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

from .errors import UserError
from .files import reporting_failure, scratch_folder
from .progress import REPORT_SECONDS, Result

ANSWER = f"from {__name__} import answer; answer()"


def call_in_process(
    function: Callable[..., Result], *arguments: object, waiting: Callable[[], None]
) -> Result:
    """`waiting` is called twenty times a second. If it raises, the process is ended."""
    import joblib

    with (
        reporting_failure("Could not run a helper process"),
        scratch_folder() as folder,
    ):
        call, outcome = folder / "call", folder / "outcome"
        joblib.dump((function, arguments), call)  # a piece at a time, so other threads keep running
        command = [sys.executable, "-c", ANSWER, str(call), str(outcome)]
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "PYTHONSAFEPATH": "1"}
        silent = subprocess.DEVNULL
        with subprocess.Popen(command, env=environment, stdout=silent, stderr=silent) as process:
            try:
                while process.poll() is None:
                    waiting()
                    time.sleep(REPORT_SECONDS)
            finally:
                process.kill()
        if process.returncode:
            raise UserError("A helper process ended early. It may have run out of memory.")
        with outcome.open("rb") as file:
            result, error = pickle.load(file)
    if error:
        raise error
    return result


def give_way() -> None:
    """Lowers this process's priority, so that a window that waits for it stays lively."""
    if sys.platform != "win32":
        os.nice(10)


def answer() -> None:
    """The helper process's side."""
    give_way()
    import joblib

    function, arguments = joblib.load(sys.argv[1])
    outcome: tuple[object, Exception | None]
    try:
        outcome = function(*arguments), None
    except Exception as error:
        outcome = None, error
    Path(sys.argv[2]).write_bytes(pickle.dumps(outcome, pickle.HIGHEST_PROTOCOL))
