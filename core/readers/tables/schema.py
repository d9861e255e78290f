"""Decides from a table's first rows what each column is called, and what it holds."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from ...data.sources import TableOptions
from ...support.errors import UserError, some_of
from ...support.translation import tr, tr_later
from .cells import INFINITY, NO_CATEGORY, NO_NUMBER, in_natural_order, is_free_text, is_number, tidy
from .header import ID_NAMES, TARGET_NAMES, find_header, with_row_names
from .table_file import TableFile

COLUMN_TYPES = ("number", "category", "ignore")
INDEX_NAMES = re.compile(r"X(\.\d+)?|.+[\W_](?i:number|no\.?|nr\.?|key)")
_DAY = r"(0?[1-9]|[12]\d|3[01])"  # or a month, in whichever order they come
DATE = re.compile(
    rf"(\d{{4}}[-/.]{_DAY}[-/.]{_DAY}|{_DAY}[-/.]{_DAY}[-/.]\d{{4}}|{_DAY}/{_DAY}/\d\d|\d\d\.\d\d\.\d\d)"
    r"([ T]\d\d?:.*)?"
)
MOST_DATES = 12  # a few are categories, such as the rounds of a infer_schema
IMAGE_COLUMNS = 784
MOST_CATEGORIES = 200  # in a column, unless the user asks for it as categories
FREE_TEXT = tr_later("Nearly every row differs, as with ids or free text.")


@dataclass(frozen=True, eq=False)
class ColumnSchema:
    number: int  # its place in the file, from 0
    name: str
    cells: list[str]  # the first few hundred, below the header
    kind: str
    reason: str = ""  # why it is ignored, or what is odd about it
    is_chosen: bool = False  # whether the user gave its kind


@dataclass(frozen=True)
class Schema:
    name: str
    header_row: int  # counted from 1 without blank lines; 0 if there is none
    skip: int  # rows before the first row of data
    columns: list[ColumnSchema]
    sheet: str
    delimiter: str

    def find(self, name: str, by_number: bool = True) -> ColumnSchema | None:
        """By its name, else by its name in any letter case, else by its place from 1."""
        wanted = tidy(name)
        found = self._by_name.get(wanted) or self._by_name.get(wanted.casefold())
        numbered = (each for each in self.columns if str(each.number + 1) == wanted)
        return found or (next(numbered, None) if by_number else None)

    @cached_property
    def _by_name(self) -> dict[str, ColumnSchema]:
        loosely = {each.name.casefold(): each for each in reversed(self.columns)}
        return loosely | {each.name: each for each in self.columns}

    def require(self, name: str) -> ColumnSchema:
        if found := self.find(name):
            return found
        names = some_of([column.name for column in self.columns], 30)
        raise UserError(
            tr(
                "{name} has no column {column}. Its columns are {columns}.",
                name=self.name,
                column=name,
                columns=names,
            )
        )

    def target(self, name: str | None) -> ColumnSchema:
        if name:
            return self.require(name)
        named = [column for column in self.columns if TARGET_NAMES.search(column.name)]
        exact = [column for column in named if TARGET_NAMES.fullmatch(column.name)]
        first, last = self.columns[0], self.columns[-1]
        # A table of pixels has its label first, and a corner pixel, always blank, last.
        is_pixels = len(self.columns) == IMAGE_COLUMNS + 1 and len(set(last.cells)) == 1
        return (exact or named or [first if is_pixels else last])[-1]


def infer_schema(table: TableFile, source: TableOptions, expected: Collection[str] = ()) -> Schema:
    """`expected` holds names that mark a row as the header."""
    header_row, skip = (0, 0) if table.stored_names else find_header(table, source, expected)
    body = [row for row in table.top[skip:] if any(row)]
    if not body:
        raise UserError(tr("{name} has no rows of data.", name=table.name))
    header = table.top[header_row - 1] if header_row else table.stored_names or [""] * len(body[0])
    # Beyond the last name, a column counts only if most rows reach it.
    reach = sorted(max(n for n, cell in enumerate(row) if cell) for row in body)[len(body) * 3 // 4]
    if table.has_row_names and header_row == 1 and not header[reach]:
        header = with_row_names(table.name, header, [row[0] for row in body])
    reach = max([reach, *(n for n, name in enumerate(header) if name)])
    columns, seen = [], Counter[str]()
    for number, cells in enumerate(list(zip(*body, strict=True))[: reach + 1]):
        name = tidy(header[number])
        if name or any(cells):
            name = name or f"column {number + 1}"
            seen[name] += 1
            name += f" ({seen[name]})" if seen[name] > 1 else ""
            is_unnamed = header_row and not header[number]  # as pandas and R write an index
            is_index = number == 0 and (is_unnamed or _is_saved_index(name, cells))
            is_numeric = number in table.stored_numbers
            kind = _kind_of("index" if is_index else name, cells, is_numeric, table.is_whole)
            columns.append(ColumnSchema(number, name, list(cells), *kind))
    schema = Schema(
        table.name,
        1 if table.stored_names else header_row,
        skip,
        columns,
        table.sheet,
        table.delimiter,
    )
    for name, chosen in source.kinds:
        corrected = replace(schema.require(name), kind=chosen, reason="", is_chosen=True)
        columns = [corrected if each.number == corrected.number else each for each in columns]
    return replace(schema, columns=columns)


def _kind_of(
    name: str, cells: tuple[str, ...], is_numeric: bool, is_whole: bool
) -> tuple[str, str]:
    counts = Counter(cell for cell in cells if cell.lower() not in NO_NUMBER)
    total = counts.total()
    words = {
        cell: count
        for cell, count in counts.items()
        if not (is_numeric or is_number(cell) or re.fullmatch(INFINITY, cell, re.I))
    }
    odd = sum(words.values())
    if len(counts) > 0.9 * total > 4 and (ID_NAMES.search(name) or _steps(cells) == {1}):
        return "ignore", tr("It looks like an id.")
    if len(counts) > MOST_DATES and all(map(DATE.fullmatch, counts)):
        return "ignore", tr("It holds dates. To use them, work out a number, such as an age.")
    is_scale = len(counts) <= 12 and max(words.values(), default=0) > 2  # such as 0, 1, 2, 3+
    if not total and len({cell.lower() for cell in cells} - set(NO_CATEGORY)) > 1:
        return "category", ""
    if odd <= max(total / 5, min(1, total - odd)) and not is_scale:
        return "number", ""
    # A short sample of a long table proves nothing, and then the whole column is judged later.
    if is_free_text(len(counts), total) and (is_whole or len(counts) > MOST_CATEGORIES):
        return "ignore", tr(FREE_TEXT)
    if odd < total / 2:
        return "category", tr(
            "It mixes numbers with text such as “{cell}”.", cell=next(iter(words))
        )
    return "category", ""


def _steps(cells: tuple[str, ...]) -> set[int]:
    """The differences down a column of many whole numbers."""
    is_whole = len(cells) >= 20 and all(cell.isdecimal() and len(cell) < 19 for cell in cells)
    return {after - before for before, after in pairwise(map(int, cells))} if is_whole else set()


def _is_saved_index(name: str, cells: tuple[str, ...]) -> bool:
    """Rows were dropped from it, so it has gaps. Only its name tells it from a sorted measure."""
    return bool(INDEX_NAMES.fullmatch(name)) and min(_steps(cells), default=0) > 0


def decimal_marks(
    schema: Schema, chosen: str | None, fallback: str | None = None
) -> dict[int, str | None]:
    """Each column's mark: by its own cells, else by the rest of the file, else `fallback`."""
    if chosen:
        return {column.number: chosen for column in schema.columns}

    def leaning(column: ColumnSchema) -> int:
        marked = {cell for cell in column.cells[:300] if "," in cell or "." in cell}
        return sum(is_number(cell, "comma") - is_number(cell, "point") for cell in marked)

    def mark(lean: int) -> str | None:
        return ("comma" if lean > 0 else "point") if lean else fallback

    leanings = {column.number: leaning(column) for column in schema.columns}
    overall = sum(leanings.values())
    if schema.delimiter == ";" and not (fallback or any(leanings.values())):
        _refuse_dotted_thousands(schema)
    return {number: mark(lean or overall) for number, lean in leanings.items()}


def _refuse_dotted_thousands(schema: Schema) -> None:
    """Semicolons come from countries that write 5.392 for 5392, but also from others."""
    for column in schema.columns:
        for cell in column.cells if column.kind == "number" else ():
            if "." in cell and is_number(cell, "comma") and is_number(cell, "point"):
                raise unclear_mark(schema.name, column.name, cell)


def unclear_mark(table: str, column: str, cell: str) -> UserError:
    return UserError(
        tr(
            "In {name}, “{cell}” in {column} could have a decimal mark or a thousands separator. "
            "Choose the decimal mark: --decimal comma or --decimal point.",
            name=table,
            cell=cell,
            column=column,
        )
    )


def in_pixel_order(columns: list[ColumnSchema]) -> list[ColumnSchema]:
    """Numbered names, such as pixel12, say where a column belongs wherever it stands."""
    if not all(re.search(r"\d", each.name) for each in columns):
        return columns
    by_name = {each.name: each for each in columns}
    return [by_name[name] for name in in_natural_order(set(by_name))]
