"""The problems that a user is told about, and how their messages list names and rows."""

from collections.abc import Sequence

import numpy as np

from .translation import tr, tr_n

MOST_RANGES = 100


class UserError(ValueError):
    """A problem that the user can mend. The message names the cause and what to do."""

    def __init__(self, text: str, /, **values: object) -> None:
        """It takes what `tr` takes."""
        super().__init__(tr(text, **values))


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


def rows_text(rows: np.ndarray) -> str:
    """Such as "rows 3, 7–9 (4 in all)", for rows that are numbered as in a spreadsheet."""
    breaks = np.flatnonzero(np.diff(rows) != 1)[:MOST_RANGES]
    pairs = zip(rows[np.append(0, breaks + 1)], rows[np.append(breaks, -1)], strict=True)
    ranges = [str(first) if first == last else f"{first}–{last}" for first, last in pairs]
    listed = ", ".join(ranges[:MOST_RANGES]) + (", …" if len(ranges) > MOST_RANGES else "")
    return tr_n("row {rows}", "rows {rows} ({count:,} in all)", len(rows), rows=listed)


def skipped(sentence: str, rows: np.ndarray, **values: object) -> list[str]:
    """The sentence with its placeholder `rows` filled in, unless there are none."""
    return [tr(sentence, rows=rows_text(rows), **values)] if len(rows) else []
