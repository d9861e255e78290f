"""From a table's rows to the numbers that the linear layer gets: fill, encode, scale."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import msgspec
import numpy as np

from .data.dataset import Column, Dataset
from .errors import UserError
from .scaler import Scaler, mean_and_spread

BLOCK_CELLS = 100_000
MOST_MEDIAN_ROWS = 100_000
MOST_SPREADS = 1e30  # a scaled value is kept within this, so that it fits a float32


@dataclass(frozen=True)
class FittedColumn:
    """A column as the training rows have it."""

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

    def on_axis(self, values: np.ndarray) -> np.ndarray:
        """Where values lie on a plot. Categories stand at 0, 1, 2 and so on."""
        values = np.where(np.isnan(values), self.typical, values)
        return (
            np.searchsorted(self.codes, values).clip(max=len(self.codes) - 1)
            if self.codes
            else values
        )

    def from_axis(self, places: np.ndarray) -> np.ndarray:
        return (
            np.take(self.codes, np.rint(places).astype(int), mode="clip") if self.codes else places
        )


class TablePipeline(msgspec.Struct, frozen=True, eq=False, tag="table", dict=True):
    columns: tuple[FittedColumn, ...]
    scaler: Scaler

    @classmethod
    def fit(cls, dataset: Dataset, rows: np.ndarray, scaling: str) -> Self:
        columns = tuple(
            FittedColumn.fit(column, dataset.inputs[rows, number])
            for number, column in enumerate(dataset.columns)
        )
        unscaled = cls(columns, Scaler(np.zeros(1), np.ones(1)))
        blocks = (
            unscaled.encode(dataset.inputs[rows[part]]) for part in unscaled._blocks(len(rows))
        )
        mean, spread = mean_and_spread(blocks)
        # Dividing a rare category by its tiny spread would let a few rows shout down the rest.
        is_number = np.isnan(unscaled._recipe[1])
        divides = (scaling == "standardise") & is_number & (spread > 0)
        return cls(columns, Scaler(mean * (scaling != "none"), 1 / np.where(divides, spread, 1)))

    @cached_property
    def feature_names(self) -> list[str]:
        return [name for column in self.columns for name in column.feature_names]

    @property
    def width(self) -> int:
        return len(self.feature_names)

    @property
    def number_features(self) -> dict[int, int]:
        """The feature that each column of numbers becomes."""
        sources, codes, _ = self._recipe
        return {int(sources[feature]): int(feature) for feature in np.flatnonzero(np.isnan(codes))}

    def by_column(self, parts: np.ndarray) -> list[tuple[str, float]]:
        """One number a feature, added up into one a column."""
        sums = np.bincount(self._recipe[0], weights=parts)
        return [(each.name, float(total)) for each, total in zip(self.columns, sums, strict=True)]

    def parse(self, inputs: Any) -> np.ndarray:
        rows = np.asarray(inputs, dtype=float)
        if rows.shape[1:] != (len(self.columns),):
            raise UserError(f"Expected rows of {len(self.columns)} values, not {rows.shape}.")
        return rows

    def encode(self, rows: np.ndarray) -> np.ndarray:
        """Fills in empty numbers, and gives each category a feature that is 0 or 1."""
        sources, codes, fills = self._recipe
        values = rows[:, sources]
        np.copyto(values, fills, where=np.isnan(values))
        if not np.isnan(codes).all():
            np.copyto(values, values == codes, where=~np.isnan(codes))
        return values

    def transform(self, rows: np.ndarray) -> np.ndarray:
        features = np.empty((len(rows), self.width), np.float32)
        for part in self._blocks(len(rows)):
            features[part] = self.scaler.apply(self.encode(rows[part])).clip(
                -MOST_SPREADS, MOST_SPREADS
            )
        return features

    @cached_property
    def _recipe(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For each feature: its column, its category's code or else NaN, and what fills a gap."""
        entries = [
            (number, code, -1 if column.codes else column.typical)
            for number, column in enumerate(self.columns)
            for code in column.codes or [np.nan]
        ]
        sources, codes, fills = np.array(entries).T
        return sources.astype(np.intp), codes, fills

    def _blocks(self, rows: int) -> Iterator[slice]:
        step = BLOCK_CELLS // self.width + 1
        return (slice(start, start + step) for start in range(0, rows, step))
