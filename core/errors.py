"""The problems that a user is told about."""


class UserError(ValueError):
    """A problem that the user can mend. The message names the cause and what to do."""


class Diverged(UserError):
    """The weights overflowed."""
