"""From a table's rows to the numbers that the linear layer gets: fill, encode, scale."""

from collections.abc import Mapping
from functools import cache, cached_property, partial
from typing import Any, NamedTuple, Self

import msgspec
import numpy as np

from ..data.dataset import Dataset, FileLayout
from ..data.limits import check_limit
from ..errors import UserError, some_of
from ..scaler import Scaler, in_blocks
from .cells import tidy
from .fitted_column import FittedColumn


class _Recipe(NamedTuple):
    """How each feature is made."""

    sources: np.ndarray  # its column
    codes: np.ndarray  # its category's code, or NaN for a number
    fills: np.ndarray  # what fills a gap


class TablePipeline(msgspec.Struct, frozen=True, eq=False, tag="table", dict=True):
    columns: tuple[FittedColumn, ...]
    scaler: Scaler
    layout: FileLayout

    @classmethod
    def fit(cls, dataset: Dataset, rows: np.ndarray, scaling: str) -> Self:
        columns = tuple(
            FittedColumn.fit(column, dataset.inputs[rows, number])
            for number, column in enumerate(dataset.columns)
        )
        unscaled = cls(columns, Scaler(np.zeros(1), np.ones(1)), dataset.layout)
        check_limit(dataset.name, unscaled.width, "features")
        check_limit(dataset.name, unscaled.width * len(dataset.inputs), "feature values")
        blocks = (unscaled.encode(dataset.inputs[part]) for part in in_blocks(rows, unscaled.width))
        # Dividing a rare category by its tiny spread would let a few rows shout down the rest.
        scaler = Scaler.fit(blocks, scaling, divisible=np.isnan(unscaled._recipe.codes))
        return cls(columns, scaler, dataset.layout)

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
        sums = np.bincount(self._recipe.sources, weights=parts)
        return [(each.name, float(total)) for each, total in zip(self.columns, sums, strict=True)]

    def parse(self, inputs: Any) -> np.ndarray:
        """From a data frame, a dict of columns, a list of dicts, or rows in the columns' order."""
        cells = _cells_of(inputs, [column.name for column in self.columns])
        if len(set(map(np.ndim, cells))) > 1 or len(set(map(len, cells))) > 1:
            raise UserError("The columns must all have the same number of rows.")
        pairs, decimal = zip(self.columns, cells, strict=True), self.layout.decimal
        parsed = np.array([column.parse(each, decimal) for column, each in pairs], float).T
        return np.where(np.isinf(parsed), np.nan, parsed)

    def encode(self, rows: np.ndarray) -> np.ndarray:
        """Fills in empty numbers, and gives each category a feature that is 0 or 1."""
        sources, codes, fills = self._recipe
        values = rows[:, sources]
        np.copyto(values, fills, where=np.isnan(values))
        if not np.isnan(codes).all():
            np.copyto(values, values == codes, where=~np.isnan(codes))
        return values

    def transform(self, rows: np.ndarray) -> np.ndarray:
        return self.scaler.in_float32(map(self.encode, in_blocks(rows, self.width)), len(rows))

    @cached_property
    def _recipe(self) -> _Recipe:
        entries = [
            (number, code, -1 if column.codes else column.typical)
            for number, column in enumerate(self.columns)
            for code in column.codes or [np.nan]
        ]
        sources, codes, fills = np.array(entries).T
        return _Recipe(sources.astype(np.intp), codes, fills)


def _cells_of(inputs: Any, names: list[str]) -> list[Any]:
    """The cells of each named column."""
    if isinstance(inputs, Mapping) and not any(map(np.ndim, inputs.values())):
        inputs = [inputs]
    if isinstance(inputs, list) and inputs and isinstance(inputs[0], Mapping):
        keys_of = cache(partial(_matching_keys, names))  # most rows have the same ones
        rows = [[row[key] for key in keys_of(tuple(row))] for row in inputs]
        return [list(cells) for cells in zip(*rows, strict=True)]
    given = tuple(inputs if isinstance(inputs, Mapping) else getattr(inputs, "columns", ()))
    if any(isinstance(key, str) for key in given) or set(names) <= set(map(tidy, given)):
        return [inputs[key] for key in _matching_keys(names, given)]
    array = inputs if isinstance(inputs, np.ndarray) else np.array(inputs, object)
    if array.shape[1:] != (len(names),):
        raise UserError(f"Expected rows of {some_of(names, 30)}, and got the shape {array.shape}.")
    return list(array.T)


def _matching_keys(names: list[str], given: tuple[Any, ...]) -> list[Any]:
    keys = {tidy(key).casefold(): key for key in given} | {tidy(key): key for key in given}
    if missing := [name for name in names if name.casefold() not in keys]:
        raise UserError(f"These columns are missing: {some_of(missing, 10)}.")
    return [keys.get(name, keys[name.casefold()]) for name in names]
