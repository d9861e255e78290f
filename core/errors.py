"""The problems that a user is told about."""

from collections.abc import Sequence


class UserError(ValueError):
    """A problem that the user can mend. The message names the cause and what to do."""


class Diverged(UserError):
    """The weights overflowed."""


def some_of(names: Sequence[str], most: int = 5) -> str:
    """A list that is short enough for a message."""
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more
