"""Finds a table's header among its first rows, below any titles."""

import re
from collections.abc import Collection
from itertools import pairwise

from ...data.sources import TableOptions
from ...support.errors import UserError
from ...support.translation import tr
from .cells import NO_NUMBER, is_number
from .table_file import TableFile

TARGET_NAMES = re.compile(r"(^|[\W_])(label|class|target)(e?s)?([\W_]*(name|id))?$", re.I)
ID_NAMES = re.compile(
    r"(?i:^(index|row|no\.?|#|unnamed: [\d.]+|__index_level_\d+__)$|(^|[\W_])id$)|[a-z]I[dD]$"
)
MOST_TITLE_ROWS = 30


def find_header(
    table: TableFile, source: TableOptions, expected: Collection[str]
) -> tuple[int, int]:
    """The header's row, from 1 or 0 for none, and the number of rows before the data."""
    if source.header_row:
        return source.header_row, source.header_row
    rows = table.top
    filled = [sum(map(bool, row)) for row in rows]
    usual = sorted(filled)[len(filled) // 2]
    # Titles fill a cell or two; the table starts at the first row about as full as the rest.
    first = next(n for n, count in enumerate(filled) if count > usual / 2 or count == usual)
    if source.header_row == 0:
        return 0, first
    names = (*expected, source.target or "")
    known = {name.casefold() for name in names if name and not is_number(name)}
    for number, row in enumerate(rows[first : first + MOST_TITLE_ROWS], first + 1):
        if known & {cell.casefold() for cell in row}:
            return number, number
    return (first + 1, first + 1) if _is_header(table, first, expected) else (0, first)


def with_row_names(name: str, header: list[str], first_cells: list[str]) -> list[str]:
    """A header that is one name short leaves out the last column, or as R does, the first."""
    are_whole = all(cell.isdecimal() for cell in first_cells)
    could_be_names = are_whole or not any(map(is_number, first_cells))
    if not could_be_names or len(set(first_cells)) < len(first_cells):
        return header
    if ID_NAMES.search(header[0]) or header[0].lower().endswith("name"):
        return header
    counting = [str(number) for number in range(1, len(first_cells) + 1)]
    if len(first_cells) < 10 and first_cells != counting:  # so few may differ by chance
        raise UserError(
            tr("The header of {name} is one name short. Give every column a name.", name=name)
        )
    return ["", *header]


def _is_header(table: TableFile, place: int, expected: Collection[str]) -> bool:
    row, below = table.top[place], [each for each in table.top[place + 1 :] if any(each)]
    if expected and set(expected) <= set(row):
        return True
    if _rises(row) and sum(map(_rises, below[:20])) <= len(below[:20]) / 4:
        return True
    if below and _is_like_the_rest(row, below):
        return False
    if any(map(TARGET_NAMES.search, row)):
        return True
    return table.starts_with_header(place) if below else not any(map(is_number, row))


def _rises(row: list[str]) -> bool:
    """Whether a row counts along, as a header of numbers does: 0, 1, 2, 3, or wavelengths."""
    numbers = (float(cell) for cell in row if re.fullmatch(r"\d+(\.\d+)?", cell))
    steps = [after - before for before, after in pairwise(numbers)]
    is_even = len(steps) >= 3 and max(steps) == min(steps)
    return (is_even or len(steps) >= 9) and min(steps) > 0


def _is_like_the_rest(row: list[str], below: list[list[str]]) -> bool:
    """The sniffer sees a header wherever "?", decimal commas or a typo turn columns to text."""
    misfits, shares_a_word = 0, False
    for cell, *cells in zip(row, *below, strict=True):
        if is_number(cell):
            misfits += not any(map(is_number, cells))
        elif cell.lower() not in NO_NUMBER:
            misfits += cell not in cells
            shares_a_word |= cell in cells
    return misfits <= (shares_a_word and len(row) > 3)
