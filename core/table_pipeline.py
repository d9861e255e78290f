"""From a table's rows to the numbers that the linear layer gets: fill, encode, scale."""

from dataclasses import dataclass
from typing import Any, Self

import msgspec
import numpy as np

from .data.dataset import Column, Dataset
from .errors import UserError
from .scaler import Scaler, mean_and_spread


@dataclass(frozen=True)
class FittedColumn:
    """A column as the training rows have it."""

    name: str
    typical: float  # the median; it fills empty cells
    low: float
    high: float

    @classmethod
    def fit(cls, column: Column, values: np.ndarray) -> Self:
        return cls(column.name, float(np.median(values)), float(values.min()), float(values.max()))


class TablePipeline(msgspec.Struct, frozen=True, eq=False, tag="table"):
    columns: tuple[FittedColumn, ...]
    scaler: Scaler

    @classmethod
    def fit(cls, dataset: Dataset, rows: np.ndarray, scaling: str) -> Self:
        train = dataset.inputs[rows]
        columns = tuple(map(FittedColumn.fit, dataset.columns, train.T))
        mean, spread = mean_and_spread([train])
        offset = mean * (scaling != "none")
        factor = 1 / np.where((scaling == "standardise") & (spread > 0), spread, 1)
        return cls(columns, Scaler(offset, factor))

    @property
    def feature_names(self) -> list[str]:
        return [column.name for column in self.columns]

    @property
    def width(self) -> int:
        return len(self.feature_names)

    def by_column(self, parts: np.ndarray) -> list[tuple[str, float]]:
        """One number a feature, added up into one a column."""
        return list(zip(self.feature_names, parts.tolist(), strict=True))

    def parse(self, inputs: Any) -> np.ndarray:
        rows = np.asarray(inputs, dtype=float)
        if rows.shape[1:] != (len(self.columns),):
            raise UserError(f"Expected rows of {len(self.columns)} values, not {rows.shape}.")
        return rows

    def transform(self, rows: np.ndarray) -> np.ndarray:
        return self.scaler.apply(rows).astype(np.float32)
