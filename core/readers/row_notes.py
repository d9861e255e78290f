"""Names rows by their numbers in the file, which are those that a spreadsheet shows."""

import numpy as np

from ..support.translation import tr, tr_n

MOST_RANGES = 100


def rows_text(rows: np.ndarray) -> str:
    """Such as "rows 3, 7–9 (4 in all)"."""
    breaks = np.flatnonzero(np.diff(rows) != 1)[:MOST_RANGES]
    pairs = zip(rows[np.append(0, breaks + 1)], rows[np.append(breaks, -1)], strict=True)
    ranges = [str(first) if first == last else f"{first}–{last}" for first, last in pairs]
    listed = ", ".join(ranges[:MOST_RANGES]) + (", …" if len(ranges) > MOST_RANGES else "")
    return tr_n("row {rows}", "rows {rows} ({count:,} in all)", len(rows), rows=listed)


def skipped(sentence: str, rows: np.ndarray, **values: object) -> list[str]:
    """The sentence with its placeholder `rows` filled in, unless there are none."""
    return [tr(sentence, rows=rows_text(rows), **values)] if len(rows) else []
