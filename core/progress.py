"""The callback that watches long work, and stops it by raising."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeVar

Result = TypeVar("Result")

Progress = Callable[[str, float | None], None]
"""Takes what is being done, and the share that is finished if that is known."""

REPORT_SECONDS = 0.05


class Cancelled(Exception):
    """Raised by a progress callback to stop the work that called it."""


def quietly(message: str, share: float | None) -> None:
    """The progress callback that shows nothing."""


def result_of(
    future: Future[Result], progress: Progress, message: str, share: float | None = None
) -> Result:
    """Waits for another thread, and keeps reporting so that the wait can be cancelled."""
    progress(message, share)
    while wait([future], timeout=REPORT_SECONDS).not_done:
        progress(message, share)
    return future.result()
