"""What the training rows say of one column: its range, its categories, and what fills a gap."""

import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from ...data.dataset import Column
from ...readers.tables.cells import category_or_missing, folded, number_of
from ...support.errors import UserError, some_of
from ...support.translation import tr

MOST_MEDIAN_ROWS = 100_000


@dataclass(frozen=True)
class FittedColumn:
    name: str
    typical: float  # the median, which fills empty cells, or the commonest category's code
    low: float
    high: float
    categories: tuple[str, ...] | None = None
    codes: tuple[int, ...] = ()  # the number that stands for each category in a row

    @classmethod
    def fit(cls, column: Column, values: np.ndarray) -> Self:
        values = values[~np.isnan(values)]
        if not len(values):
            values = np.zeros(1)
        low, high = float(values.min()), float(values.max())
        if column.categories is None:
            median = np.median(values[:: len(values) // MOST_MEDIAN_ROWS + 1])
            return cls(column.name, float(median), low, high)
        counts = np.bincount(values.astype(np.intp))
        codes = tuple(np.flatnonzero(counts).tolist())
        seen = tuple(column.categories[code] for code in codes)
        return cls(column.name, float(counts.argmax()), low, high, seen, codes)

    @property
    def feature_names(self) -> list[str]:
        if self.categories is None:
            return [self.name]
        return [f"{self.name} = {category}" for category in self.categories]

    def codes_of(self, cells: Iterable[object]) -> tuple[np.ndarray, str]:
        """Each cell's code, or -1 if training never saw it, and a sentence about those."""
        exact = dict(zip(self.categories or (), self.codes, strict=True))
        # A program that reads 02139 as a number drops its zero.
        loose = {folded(name).lstrip("0"): code for name, code in exact.items()}
        names = [category_or_missing(cell) for cell in cells]
        codes = [exact.get(name, loose.get(folded(name).lstrip("0"), -1)) for name in names]
        unseen = sorted({name for name, code in zip(names, codes, strict=True) if code < 0})
        note = tr(
            "{column}: training never saw {names}, so no category counts there.",
            column=self.name,
            names=some_of(unseen),
        )
        return np.array(codes, int), note if unseen else ""

    def range_note(self, values: np.ndarray) -> str:
        """A sentence if the values seem to be in other units than the training rows'."""
        known = values[~np.isnan(values)]
        if self.codes or len(known) < 10 or ((known < self.low) | (known > self.high)).mean() < 0.5:
            return ""
        return tr(
            "{column}: most values are outside the training range, {low:g} to {high:g}. "
            "Check the units.",
            column=self.name,
            low=self.low,
            high=self.high,
        )

    def parse(self, cells: Any, decimal: str | None) -> np.ndarray:
        if self.codes:
            codes, unseen = self.codes_of(cells)
            if unseen:
                warnings.warn(unseen, stacklevel=2)
            return codes
        if (array := np.asarray(cells)).dtype.kind in "biuf":
            return array
        try:
            return np.array([number_of(cell, decimal) for cell in cells])
        except (TypeError, ValueError) as error:
            raise UserError(
                tr("{column} needs numbers: {cause}.", column=self.name, cause=error)
            ) from None

    def on_axis(self, values: np.ndarray) -> np.ndarray:
        """Where values lie on a plot. Categories stand at 0, 1, 2 and so on."""
        values = np.where(np.isnan(values), self.typical, values)
        if not self.codes:
            return values
        return np.searchsorted(self.codes, values).clip(max=len(self.codes) - 1)

    def from_axis(self, places: np.ndarray) -> np.ndarray:
        if not self.codes:
            return places
        return np.take(self.codes, np.rint(places).astype(int), mode="clip")
