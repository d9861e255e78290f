"""Decides from a table's first rows what each column is called, and what it holds."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from ...data.sources import TableOptions
from ...support.errors import UserError, skipped, some_of
from ...support.translation import tr, tr_later
from ..leaks import ID_NAMES, is_counter
from .blocks import TableFile
from .cells import ERROR_MARKS, NO_CATEGORY, gap_marks, in_natural_order, tidy
from .header import TARGET_NAMES, Sample, find_header, with_row_names
from .numbers import LIMIT, WORD, NumberFormat, lack_percent_signs

COLUMN_TYPES = ("number", "category", "date", "ignore")
IMAGE_COLUMNS = 784
MOST_LEVELS = 12  # different values in a scale, such as 0, 1, 2, 3+
MOST_MARKS = 5  # different words that can stand for gaps in a column of numbers
LOOKS_LIKE_AN_ID = tr_later(
    "It looks like an id or a row counter. To use it, choose its type "
    "(--as-number or --as-category)."
)


@dataclass(frozen=True, eq=False)
class ColumnSchema:
    number: int  # its place in the file, from 0
    name: str
    cells: list[str]  # the first few hundred
    kind: str
    reason: str = ""  # why it is ignored, or what is odd about it
    is_chosen: bool = False  # whether the user gave its kind
    format: NumberFormat = field(default_factory=NumberFormat)
    is_share: bool = False  # as in FileLayout.shares


@dataclass(frozen=True)
class Schema:
    name: str
    header_row: int  # 0 if there is none
    header: list[str]  # as it is written
    first_row: int  # of the data
    columns: list[ColumnSchema]
    notes: list[str]
    descriptions: list[list[str]]  # the rows between the header and the data
    last_header_row: int  # of those, or of any titles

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
            "{name} has no column {column}. Its columns are {columns}.",
            name=self.name,
            column=name,
            columns=names,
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


def infer_schema(
    table: TableFile,
    options: TableOptions,
    expected: Collection[str] = (),
    usual_decimal: str | None = None,
) -> Schema:
    """`expected` holds names that mark a row as the header."""
    marks = gap_marks(options)
    no_rows = UserError("{name} has no rows of data.", name=table.name)
    if not (block := next((each for each in table.blocks() if each.reach.any()), None)):
        raise no_rows
    sample, expected = Sample.of(block, marks), [*expected, *(name for name, _ in options.kinds)]
    place, start = None, 0
    if not table.stored_names:
        place, start = find_header(sample, options, expected, table.name)
    if not len(body := sample.cells[start:]):
        raise no_rows
    header = [""] * body.shape[1] if place is None else sample.cells[place].tolist()
    written = header = list(map(tidy, table.stored_names or header))
    # Beyond the last name, a column counts only if most rows reach it.
    reach = np.sort(((body != "") * np.arange(body.shape[1])).max(axis=1))[len(body) * 3 // 4]
    if place == 0 and sample.widths[0] == np.median(sample.widths[start:]) - 1 == reach:
        header = with_row_names(table.name, header, body[:, 0].tolist())
    reach = max([reach, *(n for n, name in enumerate(header) if name)])
    numbers = [n for n in range(reach + 1) if header[n] or body[:, n].any()]
    names = _unique([header[n] or f"column {n + 1}" for n in numbers], options.repair)
    has_header, columns = place is not None or bool(table.stored_names), []
    decimals = _decimal_marks(sample, start, numbers, options.decimal, usual_decimal)
    for number, name, decimal in zip(numbers, names, decimals, strict=True):
        cells, values = body[:, number], sample.numbers[start:, number]
        is_index = has_header and number == 0 and not header[0]  # as pandas and R write theirs
        kind, reason = _kind_of("index" if is_index else name, cells, values)
        if kind == "number" and name in table.category_names:
            kind = "category"
        has_percent = "%" in "".join(cells)
        all_percent = has_percent and bool(lack_percent_signs(cells, values).any())
        is_share = all_percent or (has_percent and not (np.abs(values[values < WORD]) > 1).any())
        number_format = NumberFormat(
            decimal, gap_marks(replace(options, repair=False)), options.repair, all_percent
        )
        columns.append(
            ColumnSchema(number, name, cells.tolist(), kind, reason, False, number_format, is_share)
        )
        if kind == "number" and not decimal and table.delimiter == ";":
            # Semicolons come from countries that write 5.392 for 5392, but also from others.
            unclear = cells[np.abs(values) < np.abs(sample.comma[start:, number])]
            if len(unclear):
                raise unclear_mark(table.name, name, unclear[0])
    titles = sample.rows[: start if place is None else place]
    notes = skipped("Skipped the titles above the table: {rows}.", titles)
    if place is not None:
        sentence = tr_later("Skipped the descriptions under the header: {rows}.")
        notes += skipped(sentence, sample.rows[place + 1 : start])
    header_row = int(has_header) if place is None else int(sample.rows[place])
    under = [] if place is None else sample.cells[place + 1 : start].tolist()
    first, above = int(sample.rows[start]), int(sample.rows[start - 1]) if start else 0
    schema = Schema(table.name, header_row, written, first, columns, notes, under, above)
    chosen = {schema.require(name).number: kind for name, kind in options.kinds}
    revised = {each.number: each for each in columns}
    for number, kind in chosen.items():
        revised[number] = replace(revised[number], kind=kind, reason="", is_chosen=True)
    return replace(schema, columns=list(revised.values()))


def _unique(names: list[str], avoid_all: bool) -> list[str]:
    """A name that comes again gets a number, and with `avoid_all` one that no column has."""
    taken, counts, unique = set(names) if avoid_all else set(), Counter[str](), []
    for name in names:
        counts[name] += 1
        while counts[name] > 1 and f"{name} ({counts[name]})" in taken:
            counts[name] += 1
        unique.append(f"{name} ({counts[name]})" if counts[name] > 1 else name)
    return unique


def _kind_of(name: str, cells: np.ndarray, values: np.ndarray) -> tuple[str, str]:
    numbers, words = values[np.isfinite(values)], Counter(cells[values == WORD].tolist())
    distinct, total = len(np.unique(numbers)), int((~np.isnan(values)).sum())
    is_named_id = ID_NAMES.search(name) and distinct + len(words) > 0.9 * total > 4
    if (is_named_id and not (numbers % 1).any()) or (not words and is_counter(name, values)):
        return "ignore", tr(LOOKS_LIKE_AN_ID)
    if not total:  # "none" and "-" are gaps among numbers, but by themselves they are categories
        has_names = any(cell.lower() not in (*NO_CATEGORY, *ERROR_MARKS) for cell in cells)
        return "category" if has_names else "number", ""
    if distinct > MOST_MARKS:  # limits such as "<0.1" are numbers then
        words = Counter(word for word in words.elements() if not re.match(f"{LIMIT}$", word))
    is_scale = distinct + len(words) <= MOST_LEVELS and max(words.values(), default=0) > 2
    if not is_scale and reads_as_numbers(total, distinct, words):
        return "number", ""
    if words.total() < total / 2:
        reason = tr(
            "It mixes numbers with text such as “{cell}”. To read it as numbers, use --as-number.",
            cell=next(iter(words)),
        )
        return "category", reason
    return "category", ""


def reads_as_numbers(filled: int, distinct: int, words: Counter[str]) -> bool:
    """A few typos leave a column numeric, and so do a few marks, however often they come."""
    words = Counter(
        {word: count for word, count in words.items() if word.lower() not in ERROR_MARKS}
    )
    are_marks = distinct > MOST_LEVELS and len(words) <= MOST_MARKS
    return are_marks or words.total() <= max(filled / 5, min(1, filled - words.total()))


def _decimal_marks(
    sample: Sample, start: int, columns: list[int], chosen: str | None, usual: str | None
) -> list[str | None]:
    """Each column's mark: by its own cells, else by the rest of the file, else the usual one."""
    point, comma = sample.point[start:], sample.comma[start:]
    leanings = ((point == WORD).sum(axis=0) - (comma == WORD).sum(axis=0))[columns]
    marks = {1: "comma", 0: usual, -1: "point"}
    return [chosen or marks[np.sign(leaning or leanings.sum())] for leaning in leanings]


def unclear_mark(table: str, column: str, cell: str) -> UserError:
    return UserError(
        "In {name}, “{cell}” in {column} could have a decimal mark or a thousands separator. "
        "Choose the decimal mark: --decimal comma or --decimal point.",
        name=table,
        cell=cell,
        column=column,
    )


def in_pixel_order(columns: list[ColumnSchema]) -> list[ColumnSchema]:
    """Numbered names, such as pixel12, say where a column belongs wherever it stands."""
    if not all(re.search(r"\d", each.name) for each in columns):
        return columns
    by_name = {each.name: each for each in columns}
    return [by_name[name] for name in in_natural_order(set(by_name))]
