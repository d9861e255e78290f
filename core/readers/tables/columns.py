"""Reads chosen columns of a whole table, and accounts for each of its rows."""

from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np

from ...data import limits
from ...support.errors import UserError, rows_text, skipped
from ...support.progress import Progress
from ...support.speed.prefetch import one_ahead
from ...support.translation import tr, tr_later
from .blocks import Block, TableFile
from .cells import SPACES, Cells, text_series, tidy
from .numbers import UNCLEAR, NumberFormat
from .schema import ColumnSchema, Schema, unclear_mark

TOTALS = {"total", "totals", "grand total", "sum", "mean", "average"}
SKIPPED = {
    "empty": tr_later("Skipped what is empty: {rows}."),
    "lone": tr_later("Skipped what has only a first cell, as footnotes do: {rows}."),
    "total": tr_later("Skipped the totals under the table: {rows}."),
    "header": tr_later("Skipped the header where it comes again: {rows}."),
}


@dataclass
class ColumnValues:
    rows: np.ndarray  # their numbers in the file
    values: np.ndarray  # rows × columns. The places of the columns in `texts` are still to fill.
    texts: dict[int, Cells]  # by place, for the columns that are not read as numbers
    notes: list[str]
    words: dict[int, Counter[str]]  # by place: the cells that were not numbers, and are NaN now


def read_columns(
    table: TableFile,
    schema: Schema,
    columns: list[ColumnSchema],
    repair: bool,
    progress: Progress,
    every_row: bool = False,
) -> ColumnValues:
    """With `every_row`, rows that look like totals or footnotes, or are empty, are read too."""
    limits.check_table_size(table.name, table.most_rows - 1, len(columns))
    values, done = np.empty((table.most_rows, len(columns)), order="F"), 0
    texts = {place: text_series([]) for place, each in enumerate(columns) if each.kind != "number"}
    by_format = defaultdict[NumberFormat, list[int]](list)
    for place in range(len(columns)):
        if place not in texts:
            by_format[columns[place].format].append(place)
    rows_of = defaultdict[object, list[np.ndarray]](list)
    words = defaultdict[int, Counter[str]](Counter)
    for block in one_ahead(table.blocks()):
        progress(tr("Reading {name}", name=table.name), min(1, done / table.most_rows))
        used = _rows_of_data(block, schema, repair, every_row, rows_of)
        for place, column in texts.items():
            column.append(block.texts(used, [columns[place].number]))
        for number_format, places in by_format.items():
            in_file = [columns[place].number for place in places]
            numbers = block.numbers(used, in_file, number_format)
            is_odd = np.isinf(numbers) | (not number_format.decimal and numbers == UNCLEAR)
            for n in np.flatnonzero(is_odd.any(axis=0)):
                odd, place = used[is_odd[:, n]], places[n]
                cells = block.texts(odd, [columns[place].number]).str.strip_chars(SPACES).to_list()
                if len(unclear := np.flatnonzero(numbers[is_odd[:, n], n] == UNCLEAR)):
                    raise unclear_mark(table.name, columns[place].name, cells[unclear[0]])
                words[place].update(cells)
                rows_of[place].append(block.rows[odd])
            np.copyto(numbers, np.nan, where=is_odd)
            values[done : done + len(used), places] = numbers
        done += len(used)
        rows_of["used"].append(block.rows[used])
    rows = {kind: np.concatenate(parts) for kind, parts in rows_of.items()}
    # Empty rows at the very end are not part of the table.
    last = max(each[-1] if len(each) else 0 for kind, each in rows.items() if kind != "empty")
    rows["empty"] = rows["empty"][rows["empty"] < last]
    notes = [note for kind, sentence in SKIPPED.items() for note in skipped(sentence, rows[kind])]
    notes += [
        tr(
            "{column}: what is not a finite number, such as “{cell}”, counts as missing: {rows}.",
            column=columns[place].name,
            cell=next(iter(cells))[:40],
            rows=rows_text(rows[place]),
        )
        for place, cells in sorted(words.items())
    ]
    return ColumnValues(
        rows["used"], values[:done], texts, [*table.notes, *schema.notes, *notes], words
    )


def _rows_of_data(
    block: Block,
    schema: Schema,
    repair: bool,
    every_row: bool,
    rows_of: dict[object, list[np.ndarray]],
) -> np.ndarray:
    """Their places in the block. The numbers of all other rows are added to `rows_of`."""
    is_data = (block.rows >= schema.first_row) & (block.reach > 0)
    if len(too_long := block.rows[is_data & (block.reach > schema.columns[-1].number + 1)]):
        raise UserError(
            "Row {row} of {name} has more cells than there are columns. "
            "Put quotes around any value that contains the separator.",
            row=too_long[0],
            name=schema.name,
        )
    is_lone = is_data & (block.reach == 1) & (len(schema.columns) > 3)
    if is_lone.any():  # a number, or a known category, starts a row with gaps
        first, places = schema.columns[0], np.flatnonzero(is_lone)
        cells = block.texts(places, [0])
        known = [cell for cell, count in Counter(first.cells).items() if count > 1]
        is_number = np.isfinite(first.format.parse(cells))
        is_lone[places] = ~(is_number | cells.is_in(known).to_numpy()) | (not repair)
    headers, may_skip = [schema.header, *schema.descriptions], is_data & ~is_lone & repair
    kinds = {
        "empty": block.reach == 0,
        "lone": is_lone,
        "total": _holds_totals(block, may_skip, schema),
        "header": np.any([_repeats(each, block, may_skip, schema) for each in headers], axis=0),
    }
    if every_row:  # but a line with no cells at all is no row
        has_cells = (block.widths > 1) | (len(schema.columns) == 1)
        is_data |= has_cells & (block.rows > schema.last_header_row)
        kinds |= dict.fromkeys(["lone", "total"], np.zeros_like(is_data))
        kinds["empty"] &= ~is_data
    for kind, is_of_kind in kinds.items():
        rows_of[kind].append(block.rows[is_of_kind])
        is_data &= ~is_of_kind
    return np.flatnonzero(is_data)


def _holds_totals(block: Block, is_data: np.ndarray, schema: Schema) -> np.ndarray:
    """The last row, if it starts or ends with a word for totals that is not a category there."""
    is_total, last = np.zeros_like(is_data), np.flatnonzero(is_data)[-1:]
    for column in (schema.columns[0], schema.columns[-1]):
        for cell in map(tidy, block.texts(last, [column.number])):
            is_total[last] |= cell.lower().rstrip(":") in TOTALS and column.cells.count(cell) < 2
    return is_total


def _repeats(written: list[str], block: Block, is_data: np.ndarray, schema: Schema) -> np.ndarray:
    """Where a row of the header comes again, as it does in files that were joined."""
    header, is_header = [tidy(name).lower() for name in written], np.zeros_like(is_data)
    names, places = set(header), np.flatnonzero(is_data)
    has_words = any(name and not name.isdecimal() for name in names)
    if schema.header_row and len(names) > 1 and has_words:
        for column in {schema.columns[0].number, schema.columns[-1].number}:
            if not len(places):
                break
            cells = block.texts(places, [column]).str.strip_chars(SPACES).str.to_lowercase()
            places = places[cells.is_in(list(names | {""})).to_numpy()]
        places = places[block.reach[places] >= max(n for n, name in enumerate(header, 1) if name)]
        for place in places:
            cells = block.texts(np.array([place]), range(len(header)))
            row = [tidy(cell).lower() for cell in cells]
            is_header[place] = row == header
            if row != header and set(row) == names and written is schema.header:
                raise UserError(
                    "Row {row} of {name} is the header again, with its columns in another "
                    "order. Give all parts of the file the same order.",
                    row=block.rows[place],
                    name=schema.name,
                )
    return is_header
