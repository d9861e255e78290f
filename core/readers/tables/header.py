"""Finds a table's header among its first rows: below any titles, and above any descriptions."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from ...data.sources import TableOptions
from ...support.errors import UserError
from ..leaks import ID_NAMES
from .blocks import Block
from .cells import SPACES, text_series, tidy
from .numbers import WORD, NumberFormat

TARGET_NAMES = re.compile(r"(^|[\W_])(label|class|target)(e?s)?([\W_]*(name|id))?$", re.I)
# A question, or a column's type as Orange writes it.
DESCRIPTION = re.compile(r".+\?|\S+ \S+ \S|^(d|discrete|continuous|string)$")
NOT_DETECTED = re.compile(r"(?i)n\.?d\.?|bdl|<.+")  # a laboratory's result, and not a unit
MOST_TITLE_ROWS, MOST_HEADER_ROWS = 60, 5
SAMPLE_CELLS, LEAST_SAMPLE_ROWS = 60_000, 60


@dataclass(frozen=True)
class Sample:
    """The first rows that are not empty. Each array is rows × columns."""

    rows: np.ndarray  # their numbers in the file
    widths: np.ndarray
    cells: np.ndarray
    point: np.ndarray  # the cells as numbers, with each decimal mark
    comma: np.ndarray

    @classmethod
    def of(cls, block: Block, marks: tuple[str, ...]) -> Self:
        width = int(block.widths.max())
        places = np.flatnonzero(block.reach)[: max(LEAST_SAMPLE_ROWS, SAMPLE_CELLS // width)]
        cells = block.texts(places, range(width)).str.strip_chars(SPACES)
        numbers = (NumberFormat(mark, marks).parse(cells) for mark in ("point", "comma"))
        arrays = (each.reshape(-1, width) for each in (cells.to_numpy(), *numbers))
        return cls(block.rows[places], block.widths[places], *arrays)

    @cached_property
    def numbers(self) -> np.ndarray:
        """With whichever decimal mark gives one."""
        return np.where(self.point == WORD, self.comma, self.point)


def find_header(
    sample: Sample, options: TableOptions, expected: Collection[str], name: str
) -> tuple[int | None, int]:
    """The places in the sample of the header, if there is one, and of the first row of data."""
    filled = (sample.cells != "").sum(axis=1)
    usual = np.sort(filled)[len(filled) // 2]
    # Titles fill a cell or two; the table starts at the first row about as full as the rest.
    first = int(np.argmax((filled > usual / 2) | (filled == usual)))
    if options.header_row == 0:
        return None, first
    names = *expected, options.target or ""
    known = {each.casefold() for each in names if each and not each.isdecimal()}
    shared = [
        len(known & {tidy(cell).casefold() for cell in row}) if known else 0
        for row in sample.cells[:MOST_TITLE_ROWS]
    ]
    if options.header_row:
        if options.header_row not in sample.rows:
            raise UserError(
                "Row {row} of {name} is empty, so it cannot be the header.",
                row=options.header_row,
                name=name,
            )
        header = sample.rows.tolist().index(options.header_row)
    elif max(shared) > len(known) / 3:
        header = int(np.argmax(shared))
    else:
        # A block of details, such as an instrument's settings, is narrower and ends in a blank row.
        full = int(np.argmax(filled >= usual))
        is_set_apart = first < full and sample.rows[full] > sample.rows[full - 1] + 1
        if options.repair and is_set_apart and _is_header(sample, full, expected):
            first = full
        is_comment = np.char.startswith(sample.cells[:, 0].astype("U1"), "#")
        while options.repair and is_comment[first] and _is_header(sample, first + 1, expected):
            first += 1
        if not _is_header(sample, first, expected):
            while options.repair and first and np.isfinite(sample.numbers[first - 1]).any():
                first -= 1  # not a title, but a row with many gaps
            return None, first
        header = first
    start = header + 1
    while (
        options.repair
        and start < header + MOST_HEADER_ROWS
        and _describes(sample, start, start > header + 1)
    ):
        start += 1
    return header, start


@np.errstate(over="ignore", invalid="ignore")
def _fit_of(sample: Sample, place: int, start: int) -> tuple[int, int, int]:
    """Against the rows from `start` on: how many of a row's cells fit their column, how many are
    words among numbers, and how many are other words that a column of categories lacks.
    """
    fitting = among_numbers = strange = 0
    # A header that comes again would fit itself.
    has_numbers = np.isfinite(sample.numbers[place]).any()
    is_same = (sample.cells[start:] == sample.cells[place]).all(axis=1)
    is_all_text = not np.isfinite(sample.numbers).any()
    others = start + np.flatnonzero(~is_same | has_numbers | is_all_text)
    for cells, numbers in zip(sample.cells.T[:500], sample.numbers.T, strict=False):
        cell, number, below = cells[place], numbers[place], numbers[others]
        finite, words = below[np.isfinite(below)], cells[others][below == WORD].tolist()
        if np.isfinite(number) and len(finite):
            is_near = abs(number - np.median(finite)) <= 2 * np.ptp(finite)
            fitting += bool(is_near or len(finite) < 5)
        elif number == WORD and cell in words:
            fitting += len(set(words)) > 1  # a survey's option is named like its only answer
        elif number == WORD and NOT_DETECTED.fullmatch(cell):
            fitting += 1
        elif number == WORD and len(finite) > len(words):
            among_numbers += 1
        elif number == WORD:
            strange += len(set(words)) <= len(words) / 2
    return fitting, among_numbers, strange


def _is_header(sample: Sample, place: int, expected: Collection[str]) -> bool:
    if place >= len(sample.rows):
        return False
    row, below = sample.cells[place], sample.numbers[place + 1 : place + 21]
    if expected and set(expected) <= set(row):
        return True
    if _rises(sample.numbers[place]) and sum(map(_rises, below)) <= len(below) / 4:
        return True
    fitting, among_numbers, strange = _fit_of(sample, place, place + 1)
    numbers = sample.numbers[place][np.isfinite(sample.numbers[place])]
    is_consecutive = len(numbers) > 1 and (np.diff(numbers) == 1).all()  # as years are
    misfits = among_numbers + strange
    if misfits and (is_consecutive or any(map(TARGET_NAMES.search, row))):
        return True
    if row.tolist() == ["0", "1", "2"] and (np.modf(below[:, :2])[0] > 0).any():  # from pandas
        return True
    return misfits > fitting if np.isfinite(sample.numbers[place]).any() else misfits >= fitting


def _rises(row: np.ndarray) -> bool:
    """Whether a row counts along, as a header of numbers does: 0, 1, 2, 3, or wavelengths."""
    steps = np.diff(row[np.isfinite(row)])
    is_even = len(steps) >= 3 and steps.max() == steps.min()
    return bool((is_even or len(steps) >= 9) and steps.min() > 0)


def _describes(sample: Sample, place: int, follows_one: bool) -> bool:
    """Whether a row under the header holds units, types or questions, as survey tools write."""
    if len(sample.rows) < place + 2 * MOST_HEADER_ROWS:
        return False
    fitting, among_numbers, strange = _fit_of(sample, place, place + MOST_HEADER_ROWS)
    if fitting or among_numbers:
        return not fitting
    # Rare categories are strange words too.
    return strange > 0 and (follows_one or any(map(DESCRIPTION.search, sample.cells[place])))


def with_row_names(name: str, header: list[str], first_cells: list[str]) -> list[str]:
    """A header that is one name short leaves out the last column, or as R does, the first."""
    are_whole = all(cell.isdecimal() for cell in first_cells)
    has_numbers = np.isfinite(NumberFormat().parse(text_series(first_cells))).any()
    if (has_numbers and not are_whole) or len(set(first_cells)) < len(first_cells):
        return header
    if ID_NAMES.search(header[0]) or header[0].lower().endswith("name"):
        return header
    counting = [str(number) for number in range(1, len(first_cells) + 1)]
    if len(first_cells) < 10 and first_cells != counting:  # so few may differ by chance
        raise UserError(
            "The header of {name} is one name short. Give every column a name.", name=name
        )
    return ["", *header[:-1]]
