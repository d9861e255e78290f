"""The ways in which work ends early, and the callback that watches and stops long work."""

from collections.abc import Callable


class UserError(ValueError):
    """A problem that the user can mend. The message names the cause and what to do."""


class Diverged(UserError):
    """The weights overflowed."""


class Cancelled(Exception):
    """Raised by a progress callback to stop the work that called it."""


Progress = Callable[[str, float | None], None]
"""Takes what is being done, and the share that is finished if that is known."""


def quietly(message: str, share: float | None) -> None:
    """The progress callback that shows nothing."""
