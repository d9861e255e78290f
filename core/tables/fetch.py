"""Reads chosen columns of a whole table into one matrix."""

from dataclasses import dataclass, field, replace

import numpy as np

from ..data.limits import check_table_size
from ..errors import Progress, UserError
from .cells import SPACES, literal, number_sql
from .survey import ColumnSurvey, Survey, decimal_marks
from .table_file import TableFile

CELLS_AT_ONCE = 2_000_000


@dataclass
class Fetched:
    values: np.ndarray  # rows × columns: a number or NaN, or else a text's place in `texts`
    texts: dict[int, list[str]]  # by column, for those that were read as text
    notes: list[str] = field(default_factory=list)


def fetch(
    table: TableFile,
    found: Survey,
    columns: list[ColumnSurvey],
    decimal: str | None,
    progress: Progress,
    skip_footnotes: bool = False,
) -> Fetched:
    """Columns of the kind "number" are parsed, and any others are read as text."""
    numbers = [each for each in columns if each.kind == "number"]
    marks = dict(
        zip((each.number for each in numbers), decimal_marks(found, numbers, decimal), strict=True)
    )

    def expression(column: ColumnSurvey) -> str:
        cell = f"c{column.number}"
        if column.kind != "number":
            return f"coalesce({cell}::VARCHAR, '')"
        if column.number in table.stored_numbers:
            return f"{cell}::DOUBLE"
        return number_sql(f"{cell}::VARCHAR", marks[column.number])

    selected = [f"{expression(column)} AS v{place}" for place, column in enumerate(columns)]
    _load(table, found, selected, progress)
    database = table.database
    notes = []
    if (
        skip_footnotes
        and len(found.columns) > 3
        and (lone := database.execute("DELETE FROM cells WHERE lone").fetchall()[0][0])
    ):
        notes.append(f"Skipped {lone:,} rows that have only a first cell, as footnotes do.")
    rows = database.sql("SELECT count(*) FROM cells").fetchall()[0][0]
    check_table_size(table.name, rows, len(columns))

    fetched, reads = Fetched(np.empty((rows, len(columns)), order="F"), {}, notes), []
    for place, column in enumerate(columns):
        if column.kind == "number":
            reads.append(f"coalesce(v{place}, 'nan'::DOUBLE)")
            continue
        database.execute(
            f"CREATE TYPE texts{place} AS ENUM (SELECT DISTINCT v{place} FROM cells ORDER BY 1)"
        )
        fetched.texts[place] = database.sql(f"SELECT enum_range(NULL::texts{place})").fetchall()[0][
            0
        ]
        reads.append(f"enum_code(v{place}::texts{place})")
    step = CELLS_AT_ONCE // max(rows, 1) + 1
    for start in range(0, len(columns), step):
        progress(f"Reading {table.name}", start / len(columns))
        some = ", ".join(f"{read} AS r{n}" for n, read in enumerate(reads[start : start + step]))
        arrays = database.sql(f"SELECT {some} FROM cells").fetchnumpy()
        for place, array in enumerate(arrays.values(), start):
            fetched.values[:, place] = array
    database.execute("DROP TABLE cells")
    _blank_unreadable(fetched, columns)
    return fetched


def _load(table: TableFile, found: Survey, selected: list[str], progress: Progress) -> None:
    width, last = len(table.top[0]), found.columns[-1].number

    def any_filled(numbers: range) -> str:
        cells = (f"nullif(trim(c{n}::VARCHAR, {literal(SPACES)}), '')" for n in numbers)
        return f"coalesce({', '.join([*cells, 'NULL'])}) IS NOT NULL"

    too_long, lone = any_filled(range(last + 1, width)), f"NOT {any_filled(range(1, width))}"
    # Beyond this DuckDB keeps its copy on disk, which leaves the memory for ours.
    table.database.execute(f"SET memory_limit = '{500 + 2 * width}MB'")
    table.run(
        f"CREATE TABLE cells AS SELECT {', '.join(selected)}, {too_long} AS too_long, {lone} AS "
        "lone "
        f"FROM {table.scan(found.skip)} WHERE {any_filled(range(width))}",
        progress,
    )
    if row := table.database.sql("SELECT min(rowid) + 1 FROM cells WHERE too_long").fetchall()[0][
        0
    ]:
        raise UserError(
            f"Row {row:,} of the data in {table.name} has more cells than there are columns. "
            "Put quotes around any value that contains the separator."
        )


def _blank_unreadable(fetched: Fetched, columns: list[ColumnSurvey]) -> None:
    unreadable = np.isinf(fetched.values)
    for place in np.flatnonzero(unreadable.any(axis=0)):
        rows, column = np.flatnonzero(unreadable[:, place]), columns[place]
        fetched.values[rows, place] = np.nan
        text = column.cells[rows[0]] if rows[0] < len(column.cells) else ""
        example = f"“{text}” in row {rows[0] + 1:,}" if text else f"the cell in row {rows[0] + 1:,}"
        others = f", like {len(rows) - 1:,} more" if len(rows) > 1 else ""
        fetched.notes.append(
            f"{column.name}: {example} is not a finite number, and counts as missing{others}."
        )


def fetch_like(
    table: TableFile,
    found: Survey,
    wanted: dict[str, str],
    also: list[ColumnSurvey],
    decimal: str | None,
    progress: Progress,
) -> Fetched:
    """Columns by name and kind, as another table had them, and then the columns in `also`."""
    matched = [found.find(name, by_number=False) for name in wanted]
    if not found.header_row and len(found.columns) == len(wanted):
        matched = list(found.columns)  # nothing to match by but their order
    if missing := [name for name, column in zip(wanted, matched, strict=True) if not column]:
        more = f" and {len(missing) - 10:,} more" if missing[10:] else ""
        raise UserError(f"{table.name} lacks these columns: {', '.join(missing[:10])}{more}.")
    columns = [
        replace(each, kind=kind)
        for each, kind in zip(matched, wanted.values(), strict=True)
        if each
    ]
    return fetch(table, found, columns + also, decimal, progress)
