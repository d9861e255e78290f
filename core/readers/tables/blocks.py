"""A table is read a block of rows at a time. Each row keeps the number that it has in the file."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from functools import cached_property

import numpy as np

from .cells import SPACES, Cells, text_series
from .numbers import NumberFormat

SEPARATOR = "\x1f"  # between the cells of rows that have been split already


class Block:
    def __init__(self, rows: np.ndarray, cells: Cells, widths: np.ndarray) -> None:
        """`cells` are those of all rows, one row after another, and `widths` counts each row's."""
        self.rows, self.widths = rows, widths
        self._cells, self._starts = cells.extend(text_series([""])), np.cumsum(widths) - widths

    @classmethod
    def of_lines(cls, rows: np.ndarray, lines: Cells, delimiter: str) -> Block:
        split = lines.str.split(delimiter)
        widths = split.list.len().to_numpy().astype(np.intp)
        return cls(rows, split.explode(empty_as_null=True), widths)

    @classmethod
    def of_rows(cls, first: int, rows: Iterable[Iterable[str]]) -> Block:
        lines = text_series(list(map(SEPARATOR.join, rows)))
        return cls.of_lines(first + np.arange(len(lines)), lines, SEPARATOR)

    @cached_property
    def reach(self) -> np.ndarray:
        """The number of cells in each row, up to its last filled one."""
        reach, places, step = self.widths.copy(), np.arange(len(self.rows)), 1
        while len(places):  # from the end, since the last cell settles it for most rows
            columns = reach[places, None] - np.arange(1, step + 1)
            cells = self._cells.gather((self._starts[places, None] + columns.clip(0)).ravel())
            is_filled = (cells.str.strip_chars(SPACES) != "").to_numpy().reshape(-1, step)
            found = is_filled.any(axis=1)
            empty = np.where(found, is_filled.argmax(1), step)
            reach[places] = np.maximum(reach[places] - empty, 0)
            places, step = places[~found & (reach[places] > 0)], 4 * step
        return reach

    def texts(self, places: np.ndarray, columns: Sequence[int]) -> Cells:
        """The cells of these rows and columns, row after row. Short rows end in empty cells."""
        return self._cells.gather(self._index(places, columns).ravel())

    def numbers(
        self, places: np.ndarray, columns: Sequence[int], number_format: NumberFormat
    ) -> np.ndarray:
        index = self._index(places, columns)
        if 2 * index.size > len(self._cells):  # picking numbers is quicker than picking texts
            return number_format.parse(self._cells, index.ravel()).reshape(index.shape)
        return number_format.parse(self._cells.gather(index.ravel())).reshape(index.shape)

    def _index(self, places: np.ndarray, columns: Sequence[int]) -> np.ndarray:
        index = self._starts[places, None] + np.array(columns)
        if self.widths.min() <= max(columns):
            index[np.array(columns) >= self.widths[places, None]] = len(self._cells) - 1
        return index


class FrameBlock(Block):
    """Rows of a Parquet file, whose numbers need no parsing."""

    def __init__(self, first: int, columns: list[Cells]) -> None:
        count, self._columns = len(columns[0]), [each.alias("") for each in columns]
        self.rows, self.widths = first + np.arange(count), np.full(count, len(columns))

    @cached_property
    def reach(self) -> np.ndarray:
        reach = np.zeros_like(self.widths)
        for number, column in enumerate(self._columns, 1):
            reach[column.is_not_null().to_numpy()] = number
        return reach

    def texts(self, places: np.ndarray, columns: Sequence[int]) -> Cells:
        cells = text_series([])
        for column in (self._columns[number].gather(places) for number in columns):
            if column.dtype.is_nested() or column.dtype.to_python() in (bytes, timedelta):
                cells.append(text_series(map(str, column.to_list())))
            else:
                cells.append(column.cast(str))
        by_row = np.arange(len(cells)).reshape(len(columns), -1).T
        return cells.fill_null("").gather(by_row.ravel())

    def numbers(
        self, places: np.ndarray, columns: Sequence[int], number_format: NumberFormat
    ) -> np.ndarray:
        values = np.empty((len(places), len(columns)), order="F")
        for place, number in enumerate(columns):
            column = self._columns[number]
            if not column.dtype.is_numeric():
                column = self.texts(places, [number])
            elif len(column) != len(places):
                column = column.gather(places)
            values[:, place] = number_format.parse(column)
        return values


@dataclass
class TableFile:
    name: str
    blocks: Callable[[], Iterator[Block]]  # from the first row on, each time that it is called
    most_rows: int
    notes: list[str] = field(default_factory=list)
    stored_names: list[str] | None = None  # Parquet's, which are not a row
    sheet: str = ""
    delimiter: str = ""
    encoding: str = ""  # unless it is Unicode
    category_names: frozenset[str] = frozenset()  # the columns that Parquet stores as categories
