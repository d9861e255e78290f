"""The callback that watches long work, and stops it by raising."""

from collections.abc import Callable
from concurrent.futures import Future, wait

Progress = Callable[[str, float | None], None]
"""Takes what is being done, and the share that is finished if that is known."""

REPORT_SECONDS = 0.05


class Cancelled(Exception):
    """Raised by a progress callback to stop the work that called it."""


def quietly(message: str, share: float | None) -> None:
    """The progress callback that shows nothing."""


def result_of[Result](future: Future[Result], waiting: Callable[[], None]) -> Result:
    """Waits for other work, and keeps calling `waiting`, which can cancel the wait by raising."""
    waiting()
    while wait([future], timeout=REPORT_SECONDS).not_done:
        waiting()
    return future.result()
