"""What the training rows say of one column, and the features that it becomes."""

import math
import warnings
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from ...readers.tables.cells import (
    MISSING,
    Cells,
    category_of,
    category_or_missing,
    folded,
    text_series,
    tidy,
)
from ...readers.tables.dates import DOTTED, ORDERS, PARTS, dates_in
from ...readers.tables.numbers import WORD, NumberFormat
from ...support.errors import UserError, some_of
from ...support.translation import tr, tr_later

POOLED = "(rare)"  # the category of all those that are too rare for one of their own
UNSEEN = -1  # the code of the pool, and of any category that training never saw
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
YEAR_SECONDS = 31_556_952


class Feature(NamedTuple):
    name: str
    part: str  # of the cell: "value", "gap", "code", or a part of a date
    equals: float = math.nan  # if this is given, the feature is 1 where the part equals it, else 0


@dataclass(frozen=True)
class FittedColumn:
    name: str
    typical: float  # the median, which fills gaps, or the commonest category's code
    low: float
    high: float
    categories: tuple[str, ...] | None = None
    codes: tuple[int, ...] = ()  # the number that stands for each category in a row
    spellings: tuple[tuple[str, int], ...] = ()  # other texts in the file, with their codes
    has_gaps: bool = False  # whether it has a "was missing" feature
    gap_codes: tuple[float, ...] = ()  # numbers such as 9999 that stand for a gap
    date_parts: tuple[tuple[str, tuple[int, ...]], ...] = ()  # each with the values that were seen
    date_order: str = ""
    is_order_known: bool = True  # these two are as in a Column
    last_year: int = 2069
    has_code_features: bool = False  # whether each gap code has a feature, apart from empty cells

    @property
    def kind(self) -> str:
        return "category" if self.codes else "date" if self.date_order else "number"

    @property
    def features(self) -> list[Feature]:
        pairs = zip(self.categories or (), self.codes, strict=True)
        features = [Feature(f"{self.name} = {name}", "value", code) for name, code in pairs]
        for part, seen in self.date_parts:
            if part == "year":
                features.append(Feature(f"{self.name} year", part))
                continue
            for value in seen:
                name = WEEKDAYS[value - 1] if part == "weekday" else value
                features.append(Feature(f"{self.name} {part} = {name}", part, value))
        gap = [Feature(f"{self.name} was missing", "gap", 1)] if self.has_gaps else []
        codes = self.gap_codes if self.has_code_features else ()
        gap += [Feature(f"{self.name} = {code:.12g}", "code", code) for code in codes]
        return (features or [Feature(self.name, "value")]) + gap

    def is_gap(self, values: np.ndarray) -> np.ndarray:
        return np.isnan(values) | np.isin(values, self.gap_codes)

    def is_absurd(self, values: np.ndarray) -> np.ndarray:
        """Whether numbers lie outside the training range by more than its whole length."""
        if self.kind != "number" or not (span := self.high - self.low):
            return np.zeros(np.shape(values), bool)
        return ((values < self.low - span) | (values > self.high + span)) & ~self.is_gap(values)

    def known(self, values: np.ndarray) -> np.ndarray:
        """A row's values as the features see them: gaps are NaN, and rare categories are one."""
        if self.codes:
            return np.where(np.isin(values, self.codes), values, UNSEEN)
        return np.where(self.is_gap(values), np.nan, values)

    def codes_of(self, cells: Iterable[object], marks: Collection[str]) -> tuple[np.ndarray, str]:
        """Each cell's code, and a sentence about those that training never saw.

        An empty cell that has no category of its own is NaN.
        """
        exact = dict(zip(self.categories or (), self.codes, strict=True))
        loose = {_loosely(name): code for name, code in exact.items()}
        # pandas reads such texts as NaN, so a NaN from a program stands for them.
        gap = next((each for each in (MISSING, "NA", "N/A", "NaN") if each in exact), MISSING)

        def name_of(cell: object) -> str:
            if (name := category_of(cell)) in exact:
                return name
            name = category_or_missing(name, marks)
            return gap if name == MISSING and not isinstance(cell, str) else name

        names = list(map(name_of, cells))
        codes = [exact.get(name, loose.get(_loosely(name), UNSEEN)) for name in names]
        unseen = sorted({name for name, code in zip(names, codes, strict=True) if code == UNSEEN})
        note = tr_later("{column}: training never saw {names}, so no category counts there.")
        if UNSEEN in self.codes:
            note = tr_later("{column}: these count as rare categories: {names}.")
        sentence = tr(note, column=self.name, names=some_of(unseen)) if unseen else ""
        is_empty = np.array([name == MISSING and name not in exact for name in names], bool)
        return np.where(is_empty, np.nan, codes), sentence

    def dates(self, cells: Cells, chosen: str | None = None) -> np.ndarray:
        """In the order of day and month that the cells show, else the chosen one or training's."""
        readings = {each: dates_in(cells, each, self.last_year) for each in ORDERS}
        counts = {order: np.isfinite(each).sum() for order, each in readings.items()}
        if not any(counts.values()):
            return _spreadsheet_dates(cells)
        order = f"{chosen} first" if chosen else self.date_order
        other = next(each for each in ORDERS if each != order)
        if counts[other] != counts[order]:
            return readings[max(ORDERS, key=counts.__getitem__)]
        one, another = (each[np.isfinite(each)] for each in readings.values())
        is_alike = all(
            np.array_equal(PARTS[part](one), PARTS[part](another)) for part, _ in self.date_parts
        )
        has_dots = cells.str.contains(DOTTED).any()
        if not (chosen or self.is_order_known or is_alike or has_dots):
            raise UserError(
                "The dates in {column} could have the day or the month first. Choose "
                "--date-order day or --date-order month, or write them as 2024-12-31.",
                column=self.name,
            )
        return readings["day first" if has_dots and not chosen else order]

    def doubts(self, values: np.ndarray) -> Iterator[tuple[np.ndarray, str]]:
        """Each reason not to trust an answer, with the values that it applies to."""
        if not self.has_gaps:  # otherwise training has learnt from gaps
            yield np.isnan(values), tr("{column} is empty or unreadable.", column=self.name)
        if self.codes and UNSEEN not in self.codes:
            unseen = tr("{column} has a value that training never saw.", column=self.name)
            yield (self.known(values) == UNSEEN) & ~np.isnan(values), unseen
        far = tr_later("{column} is far outside the training range, {low:g} to {high:g}.")
        yield self.is_absurd(values), tr(far, column=self.name, low=self.low, high=self.high)

    def is_empty(self, values: np.ndarray) -> np.ndarray:
        pairs = zip(self.categories or (), self.codes, strict=True)
        return np.isnan(values) | np.isin(values, [code for name, code in pairs if name == MISSING])

    def range_note(self, values: np.ndarray) -> str:
        """A sentence if the values seem to be in other units than the training rows'."""
        is_known, is_outside = ~self.is_gap(values), (values < self.low) | (values > self.high)
        known, outside = np.count_nonzero(is_known), np.count_nonzero(is_outside & is_known)
        if self.kind != "number" or known < 10 or outside < known / 2:
            return ""
        return tr(
            "{column}: most values are outside the training range, {low:g} to {high:g}. "
            "Check the units.",
            column=self.name,
            low=self.low,
            high=self.high,
        )

    def parse(self, cells: Any, number_format: NumberFormat) -> np.ndarray:
        """For values that a program hands over, which may be text as it stood in the file."""
        if self.codes:
            codes, unseen = self.codes_of(cells, number_format.marks)
            if unseen and UNSEEN not in self.codes:
                warnings.warn(unseen, stacklevel=2)
            return codes
        if (array := np.asarray(cells)).dtype.kind in "biuf" and not self.date_order:
            return array
        cells, texts = list(cells), text_series(map(tidy, cells))
        values = number_format.parse(texts)
        if self.date_order:
            dates = self.dates(texts)
            values = np.where(np.isnan(dates) & ~np.isnan(values), WORD, dates)
        else:
            for place, cell in enumerate(cells):
                if isinstance(cell, Real | np.bool_):
                    values[place] = cell
        for place in np.flatnonzero(values == WORD).tolist():
            if cells[place] != math.inf:
                if self.date_order:
                    problem = tr_later("{column} needs dates, not {cell!r}.")
                else:
                    problem = tr_later("{column} needs numbers, not {cell!r}.")
                raise UserError(problem, column=self.name, cell=cells[place])
        return values

    def on_axis(self, values: np.ndarray) -> np.ndarray:
        """Where values lie on a plot. Categories are at 0, 1, 2 and so on, and dates are years."""
        values = self.known(values)
        if self.codes:
            return (values[:, None] == self.codes).argmax(axis=1)
        values = np.where(np.isnan(values), self.typical, values)
        return 1970 + values / YEAR_SECONDS if self.date_order else values

    def from_axis(self, places: np.ndarray) -> np.ndarray:
        if self.codes:
            return np.take(self.codes, np.rint(places).astype(int), mode="clip")
        return (places - 1970) * YEAR_SECONDS if self.date_order else places


def _spreadsheet_dates(cells: Cells) -> np.ndarray:
    """Dates that have lost their format are days since 1899, here those from 1927 to 2119."""
    days = NumberFormat().parse(cells)
    return np.where((days > 10_000) & (days < 80_000), (days - 25_569) * 86_400, np.nan).round()


def _loosely(name: str) -> str:
    """Without leading zeros too, since a program that reads 02139 as a number drops them."""
    text = folded(name)
    return text.lstrip("0") or text[:1]


def absurd_column(columns: tuple[FittedColumn, ...], values: np.ndarray) -> FittedColumn | None:
    """The first column in which this row lies far outside the training range."""
    outside = (
        (each, value)
        for each, value in zip(columns, values.tolist(), strict=True)
        if not each.low <= value <= each.high
    )
    return next((each for each, value in outside if each.is_absurd(np.array(value))), None)


class Encoding(NamedTuple):
    """How each feature is made."""

    sources: np.ndarray  # its column
    parts: np.ndarray  # these two are as in a Feature
    equals: np.ndarray
    fills: np.ndarray  # what fills a gap
