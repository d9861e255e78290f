"""Finds rows that are not independent: those of one subject, and those close in time."""

import re
from collections.abc import Collection

import numpy as np

from ..leaks import LEAST_ROWS, renames_target
from .categories import distinct
from .cells import MISSING, Cells, category_or_missing, folded, text_series
from .dates import date_readings
from .schema import ColumnSchema

MOST_CATEGORIES, MOST_NAMED_CATEGORIES = 5, 12  # an id with no more values is an ordinary category
GROUP_NAMES = re.compile(
    r"(?i:(^|[\W_])(uu|gu)?id([\W_]|$))|[a-z]I[dD]$|(?i:^(subj|subject|patient|participant|person"
    r"|speaker|respondent|customer|client|user|student)[\W_]?(id|no\.?|nr\.?|num|number|code)?$)"
)
TIME_NAMES = re.compile(
    r"(?i)t|step|frame|(.*[\W_])?(time|timestamp|date|datetime|year|quarter|month|week|day|period)"
    r"([\W_]?(no\.?|nr\.?|num|number|index|id))?"
)
FEWEST_TIMES, MOST_SHARE_BACKWARDS = 4, 0.05


def groups_in(cells: Cells, marks: Collection[str]) -> np.ndarray:
    """A number for each row. A row with an empty cell is a group by itself."""
    texts, places = distinct(cells)
    names = np.array([folded(category_or_missing(text, marks)) for text in texts])
    codes = np.unique(names, return_inverse=True)[1][places]
    return np.where((names == MISSING)[places], len(names) + np.arange(len(places)), codes)


def subject_column(ids: dict[str, Cells], labels: np.ndarray, marks: Collection[str]) -> str | None:
    """Of the ids that repeat, the one whose repeats would flatter a score most."""
    excess = {}
    for name, cells in ids.items():
        are_numbered = cells.head(100).str.contains(r"\d").any()
        fewest = MOST_CATEGORIES if are_numbered else MOST_NAMED_CATEGORIES
        if not fewest < cells.n_unique() < len(cells):
            continue
        groups, shuffled = groups_in(cells, marks), np.random.default_rng(0).permutation(len(cells))
        order = shuffled[np.argsort(groups[shuffled], kind="stable")]
        agrees = (np.diff(labels[order]) == 0)[np.diff(groups[order]) == 0]
        if len(agrees) and not renames_target(groups, labels):
            by_chance = np.square(np.bincount(labels) / len(labels)).sum()
            excess[name] = (agrees - by_chance).sum()
    return max(excess, key=excess.__getitem__, default=None)


def time_order(column: ColumnSchema, cells: Cells) -> int:
    """1 if the cells are times that rise, −1 if they fall, and otherwise 0."""
    readings = list(date_readings(cells, len(cells)).values())
    if TIME_NAMES.fullmatch(column.name):
        months = cells.str.replace(r"^(\d{4})[-/ ]?[QWM]?(\d\d?)$", "${1}.${2}")
        if months.str.contains(r"^\d{4}\.\d\d?$").all() and not months.equals(cells):
            year, part = months.str.split_exact(".", 1).struct.unnest().get_columns()
            readings.append((100 * year.cast(float) + part.cast(float)).to_numpy())
        readings.append(column.format.parse(cells))
    for times in readings:
        known = times[np.isfinite(times)]
        steps = np.sign(np.diff(known))
        if len(known) >= max(LEAST_ROWS, len(times) / 2) and (trend := int(np.sign(steps.sum()))):
            # A few rows may be late, but a series that starts again is in no order of time.
            latest = np.maximum.accumulate(trend * known)
            is_late = latest - trend * known > MOST_SHARE_BACKWARDS * np.ptp(known)
            if is_late.mean() <= MOST_SHARE_BACKWARDS and len(np.unique(known)) >= FEWEST_TIMES:
                return trend
    return 0


def may_be_time(column: ColumnSchema) -> bool:
    """Judged by its first cells, which may all be on one day."""
    if TIME_NAMES.fullmatch(column.name):
        return True
    is_text = column.kind != "number" and re.search(r"\d\W+\w+\W+\d", "".join(column.cells[:3]))
    return bool(is_text and date_readings(text_series(column.cells), len(column.cells)))
