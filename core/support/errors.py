"""The problems that a user is told about."""

from collections.abc import Sequence

from .translation import tr


class UserError(ValueError):
    """A problem that the user can mend. The message names the cause and what to do."""


class Diverged(UserError):
    """The weights overflowed."""


def some_of(names: Sequence[str], most: int = 5) -> str:
    """A list that is short enough for a message."""
    listed = ", ".join(names[:most])
    if len(names) <= most:
        return listed
    return tr("{names} and {count:,} more", names=listed, count=len(names) - most)


def message_of(error: Exception) -> str:
    """What to tell the user. A MemoryError often has no text of its own."""
    return str(error) or tr("There is not enough memory.")
