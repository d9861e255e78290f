"""Reads chosen columns of a whole table into one matrix."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from ...data.limits import check_table_size
from ...support.errors import UserError
from ...support.progress import Progress
from ...support.translation import tr, tr_n
from .cells import INFINITY, SPACES, UNCLEAR, lacks_percent_signs, literal, number_sql
from .schema import ColumnSchema, Schema, unclear_mark
from .table_file import TableFile

CELLS_AT_ONCE = 2_000_000
WIDE, LONG = 300, 200_000  # columns, rows
MOST_EXAMPLES = 5  # of unreadable cells, since finding one can take a pass over the file

Marks = Mapping[int, str | None]
"""The decimal mark of each column, by its number. None if nothing says which it is."""


@dataclass
class ColumnValues:
    values: np.ndarray  # rows × columns: a number or NaN, or else a text's place in `texts`
    texts: dict[int, list[str]]  # by column, for those that were read as text
    notes: list[str] = field(default_factory=list)
    mostly_text: list[ColumnSchema] = field(default_factory=list)  # though read as numbers


def read_columns(
    table: TableFile,
    schema: Schema,
    columns: list[ColumnSchema],
    marks: Marks,
    progress: Progress,
    skip_footnotes: bool = False,
) -> ColumnValues:
    """Columns of the kind "number" are parsed, and any others are read as text."""

    def expression(column: ColumnSchema) -> str:
        cell = f"c{column.number}"
        if column.kind != "number":
            return f"coalesce({cell}::VARCHAR, '')"
        if column.number in table.stored_numbers:
            return f"{cell}::DOUBLE"
        if column.number in plain:
            return f"coalesce(try_cast(coalesce({cell}, 'nan') AS DOUBLE), 'inf'::DOUBLE)"
        mark = marks[column.number]
        return number_sql(f"{cell}::VARCHAR", mark, lacks_percent_signs(column.cells, mark))

    def first_cell(column: ColumnSchema, test: str) -> str:
        rows = f"FROM {table.scan(schema.skip)} WHERE {test.format(expression(column))} LIMIT 1"
        return str(table.one_value(f"SELECT c{column.number} {rows}")).strip()

    def read() -> ColumnValues:
        notes = _load(table, schema, list(map(expression, columns)), skip_footnotes, progress)
        return replace(_unload(table, columns, progress), notes=notes)

    # The careful SQL takes a millisecond and a quarter megabyte for each column, so a wide table
    # gets it only where plain parsing has failed.
    is_wide = len(columns) > WIDE
    plain = {each.number for each in columns if is_wide and marks[each.number] != "comma"}
    cells_read = read()
    if failed := {
        each.number
        for values, each in zip(cells_read.values.T, columns, strict=True)
        if each.number in plain and np.isinf(values).any()
    }:
        plain -= failed
        cells_read = read()
    for values, column in zip(cells_read.values.T, columns, strict=True):
        if not marks[column.number] and (values == UNCLEAR).any():
            raise unclear_mark(table.name, column.name, first_cell(column, f"{{}} = {UNCLEAR}"))
        if np.isinf(values).any():
            is_quotable = len(cells_read.notes) < MOST_EXAMPLES
            example = first_cell(column, "isinf({})") if is_quotable else "…"
            _count_as_missing(cells_read, values, column, example)
    return cells_read


def _count_as_missing(
    cells_read: ColumnValues, values: np.ndarray, column: ColumnSchema, example: str
) -> None:
    bad, filled = np.flatnonzero(np.isinf(values)), np.count_nonzero(~np.isnan(values))
    cells_read.notes.append(
        tr_n(
            "{column}: “{cell}” in row {row:,} is not a finite number, and counts as missing.",
            "{column}: {count:,} cells are not finite numbers, and count as missing. "
            "The first is “{cell}” in row {row:,}.",
            len(bad),
            column=column.name,
            cell=example,
            row=bad[0] + 1,
        )
    )
    if len(bad) > max(1, filled / 5) and not re.fullmatch(INFINITY, example, re.I):
        cells_read.mostly_text.append(column)
    values[bad] = np.nan


def _load(
    table: TableFile,
    schema: Schema,
    expressions: list[str],
    skip_footnotes: bool,
    progress: Progress,
) -> list[str]:
    """Fills DuckDB's table `cells`, and returns notes on the rows that were skipped."""
    database, width, last = table.database, len(table.top[0]), schema.columns[-1].number

    def any_filled(numbers: range) -> str:
        cells = [f"c{n}::VARCHAR" for n in numbers] or ["NULL"]
        trimmed = [f"nullif(trim({cell}, {literal(SPACES)}), '')" for cell in cells[:WIDE]]
        return f"coalesce({', '.join(trimmed + cells[WIDE:])}) IS NOT NULL"

    selected = ", ".join(f"{each} AS v{place}" for place, each in enumerate(expressions))
    oddity = (
        f"CASE WHEN {any_filled(range(last + 1, width))} THEN 'long' "
        f"WHEN {any_filled(range(1, width))} THEN NULL "
        f"WHEN {any_filled(range(1))} THEN 'lone' "
        "ELSE 'empty' END::ENUM('long', 'lone', 'empty')"
    )
    # Beyond this DuckDB keeps its copy on disk, which leaves the memory for ours.
    database.execute(f"SET memory_limit = '{800 + 2 * width}MB'")
    rows = f"SELECT {selected}, {oddity} AS odd FROM {table.scan(schema.skip)}"
    table.run(f"CREATE TABLE cells AS {rows}", progress)
    if row := table.one_value("SELECT min(rowid) + 1 FROM cells WHERE odd = 'long'"):
        raise UserError(
            tr(
                "Row {row:,} of the data in {name} has more cells than there are columns. "
                "Put quotes around any value that contains the separator.",
                row=row,
                name=table.name,
            )
        )
    notes = []
    if count := table.one_value("DELETE FROM cells WHERE odd = 'empty'"):
        notes.append(tr_n("Skipped {count:,} empty row.", "Skipped {count:,} empty rows.", count))
    has_footnotes = skip_footnotes and len(schema.columns) > 3
    if has_footnotes and (count := table.one_value("DELETE FROM cells WHERE odd = 'lone'")):
        notes.append(
            tr_n(
                "Skipped {count:,} row that has only a first cell, as footnotes do.",
                "Skipped {count:,} rows that have only a first cell, as footnotes do.",
                count,
            )
        )
    return notes


def _unload(table: TableFile, columns: list[ColumnSchema], progress: Progress) -> ColumnValues:
    """Moves DuckDB's table `cells` into a matrix, a few columns at a time."""
    database, rows = table.database, table.one_value("SELECT count(*) FROM cells")
    check_table_size(table.name, rows, len(columns))
    cells_read, reads = ColumnValues(np.empty((rows, len(columns)), order="F"), {}), []
    for place, column in enumerate(columns):
        if column.kind == "number":
            reads.append(f"coalesce(v{place}, 'nan'::DOUBLE)")
            continue
        distinct = f"SELECT DISTINCT v{place} FROM cells ORDER BY 1"
        database.execute(f"DROP TYPE IF EXISTS texts{place}")
        database.execute(f"CREATE TYPE texts{place} AS ENUM ({distinct})")
        cells_read.texts[place] = table.one_value(f"SELECT enum_range(NULL::texts{place})")
        reads.append(f"enum_code(v{place}::texts{place})")
    step = CELLS_AT_ONCE // max(rows, 1) + 1
    for start in range(0, len(columns), step):
        progress(tr("Reading {name}", name=table.name), start / len(columns))
        some = ", ".join(f"{read} AS r{n}" for n, read in enumerate(reads[start : start + step]))
        arrays = database.sql(f"SELECT {some} FROM cells").fetchnumpy().values()
        for place, array in enumerate(arrays, start):
            cells_read.values[:, place] = array
            if rows > LONG:  # so that the two copies are never whole at once
                database.execute(f"ALTER TABLE cells DROP COLUMN v{place}")
    database.execute("DROP TABLE cells")
    return cells_read
