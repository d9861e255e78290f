"""The feature map for tables: it fills gaps, encodes categories and scales."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
from PIL import Image

from ...data.dataset import Dataset, FileLayout
from ...data.limits import check_limit
from ...readers.tables.cells import tidy
from ...support.errors import UserError, some_of
from ...support.progress import Progress
from ...support.translation import tr
from ..scaler import NO_SCALING, Scaler, in_blocks
from .fitted_column import FittedColumn


class _Encoding(NamedTuple):
    """How each feature is made."""

    sources: np.ndarray  # its column
    codes: np.ndarray  # its category's code, or NaN for a number
    fills: np.ndarray  # what fills a gap


@dataclass(frozen=True)
class TableFeatures:
    columns: tuple[FittedColumn, ...]
    scaler: Scaler
    layout: FileLayout

    usual_scaling: ClassVar[str] = "standardise"
    least_l2: ClassVar[float] = 0
    matrix_scaler: ClassVar[None] = None

    @classmethod
    def fit(
        cls,
        dataset: Dataset,
        generated: np.ndarray,
        train: np.ndarray,
        kind: str,
        scaling: str,
        progress: Progress,
    ) -> tuple[Self, np.ndarray]:
        columns = tuple(
            FittedColumn.fit(column, dataset.inputs[train, number])
            for number, column in enumerate(dataset.columns)
        )
        unscaled = cls(columns, NO_SCALING, dataset.layout)
        check_limit(dataset.name, unscaled.width, "features")
        check_limit(dataset.name, unscaled.width * len(dataset.inputs), "feature values")
        blocks = (
            unscaled.encode(dataset.inputs[rows]) for rows in in_blocks(train, unscaled.width)
        )
        # Dividing a rare category by its tiny spread would let a few rows outweigh the rest.
        scaler = Scaler.fit(blocks, scaling, standardised=np.isnan(unscaled._encoding.codes))
        fitted = replace(unscaled, scaler=scaler)
        return fitted, fitted.matrix(dataset, generated, progress)

    def matrix(self, dataset: Dataset, generated: np.ndarray, progress: Progress) -> np.ndarray:
        assert not len(generated), "only pictures are generated"
        return self.transform(dataset.inputs)

    @property
    def input_shape(self) -> tuple[int, ...]:
        return (len(self.columns),)

    @property
    def target(self) -> str:
        return self.layout.target

    @property
    def typical_input(self) -> np.ndarray:
        return np.array([column.typical for column in self.columns])

    @cached_property
    def sources(self) -> list[tuple[int, ...]]:
        return [(column,) for column in self._encoding.sources.tolist()]

    @cached_property
    def feature_names(self) -> list[str]:
        return [name for column in self.columns for name in column.feature_names]

    @property
    def width(self) -> int:
        return len(self.feature_names)

    def from_picture(self, picture: Image.Image, name: str) -> np.ndarray:
        raise UserError(tr("{name} is a picture, and this run was trained on a table.", name=name))

    def parse(self, inputs: Any) -> np.ndarray:
        """From a data frame, a dict of columns, a list of dicts, or rows in the columns' order."""
        cells = _cells_of(inputs, [column.name for column in self.columns])
        if len(set(map(np.ndim, cells))) > 1 or len(set(map(len, cells))) > 1:
            raise UserError(tr("The columns must all have the same number of rows."))
        pairs, decimal = zip(self.columns, cells, strict=True), self.layout.decimal
        parsed = np.array([column.parse(each, decimal) for column, each in pairs], float).T
        return np.where(np.isinf(parsed), np.nan, parsed)

    def encode(self, rows: np.ndarray) -> np.ndarray:
        """Fills in empty numbers, and gives each category a feature that is 0 or 1."""
        sources, codes, fills = self._encoding
        values = rows[:, sources]
        np.copyto(values, fills, where=np.isnan(values))
        if not np.isnan(codes).all():
            np.copyto(values, values == codes, where=~np.isnan(codes))
        return values

    def transform(self, rows: np.ndarray) -> np.ndarray:
        return self.scaler.in_float32(map(self.encode, in_blocks(rows, self.width)), len(rows))

    @cached_property
    def _encoding(self) -> _Encoding:
        entries = [
            (number, code, -1 if column.codes else column.typical)
            for number, column in enumerate(self.columns)
            for code in column.codes or [np.nan]
        ]
        sources, codes, fills = np.array(entries).T
        return _Encoding(sources.astype(np.intp), codes, fills)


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
        raise UserError(
            tr(
                "Expected rows of {names}, and got the shape {shape}.",
                names=some_of(names, 30),
                shape=array.shape,
            )
        )
    return list(array.T)


def _matching_keys(names: list[str], given: tuple[Any, ...]) -> list[Any]:
    keys = {tidy(key).casefold(): key for key in given} | {tidy(key): key for key in given}
    if missing := [name for name in names if name.casefold() not in keys]:
        raise UserError(tr("These columns are missing: {names}.", names=some_of(missing, 10)))
    return [keys.get(name, keys[name.casefold()]) for name in names]
