"""Planes on which every point is a row. One row, `held`, fixes all that the two axes do not."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...features.feature_map import Encoded
from ...features.tables.table_features import TableFeatures
from ...runs.model import Model
from ...support.matrices import in_blocks
from ...training.prepare import TrainingData
from ...training.rows import Rows
from ..planes import MOST_COMPONENTS, SAMPLE_ROWS, ComponentPlane, leading_components


class RowPlane(ABC):
    table: TableFeatures

    @abstractmethod
    def moved(self, held: Encoded, points: np.ndarray) -> np.ndarray:
        """Copies of the row, taken to these points."""

    def logits(
        self, model: Model, held: Encoded | None, xs: np.ndarray, ys: np.ndarray
    ) -> np.ndarray:
        assert held

        def at(across: Any, up: Any) -> np.ndarray:
            points = np.stack(np.broadcast_arrays(across, up), axis=-1).reshape(-1, 2)
            rows = (self.moved(held, each) for each in in_blocks(points, self.table.width))
            return np.concatenate([model.logits(self.table.transform(each)) for each in rows]).T

        if self.table.expansion:
            return at(xs, ys[:, None]).reshape(-1, len(ys), len(xs))
        # Logits are then a sum of one part for each axis, so a row and a column give the grid.
        along_x, along_y = at(xs, ys[0]), at(xs[0], ys)
        return along_x[:, None, :] + (along_y - along_y[:, :1])[:, :, None]


@dataclass(frozen=True, eq=False)
class ColumnPlane(RowPlane):
    """Two columns, in their own units."""

    table: TableFeatures
    columns: tuple[int, int]

    def coordinates(self, encoded: Encoded) -> np.ndarray:
        return self._on_axes(encoded.inputs)

    def coordinates_of(self, index: np.ndarray, data: TrainingData) -> np.ndarray:
        return self._on_axes(data.dataset.inputs[index])

    def moved(self, held: Encoded, points: np.ndarray) -> np.ndarray:
        rows = np.tile(held.inputs[0], (len(points), 1))
        for axis, column in enumerate(self.columns):
            rows[:, column] = self.table.columns[column].from_axis(points[:, axis])
        return rows

    def _on_axes(self, rows: np.ndarray) -> np.ndarray:
        return np.column_stack([self.table.columns[n].on_axis(rows[:, n]) for n in self.columns])


@dataclass(frozen=True, eq=False)
class NumberPlane(RowPlane, ComponentPlane):
    """Components of the numbers alone, since a category cannot be moved by degrees."""

    table: TableFeatures

    def moved(self, held: Encoded, points: np.ndarray) -> np.ndarray:
        scaler, row = self.table.scaler, held.inputs[0]
        shifts = (points - self.coordinates(held)) @ self.steps[:2]
        unscaled = (held.x + shifts) / scaler.factor + scaler.offset
        rows = np.tile(row, (len(points), 1))
        for column, feature in _number_features(self.table).items():
            if not self.table.columns[column].is_gap(row[column]):
                rows[:, column] = unscaled[:, feature]
        return rows


def principal_plane(data: TrainingData) -> ComponentPlane:
    """The directions in which the rows vary most."""
    table, train = data.feature_map, data.train
    assert isinstance(table, TableFeatures)
    x, numbers = train.x(train.sample(SAMPLE_ROWS).index), list(_number_features(table).values())
    if len(numbers) < 2:
        mean, directions = leading_components(x, MOST_COMPONENTS)
        return ComponentPlane(mean, directions, directions)
    mean = x.mean(axis=0, dtype=np.float64)
    only_numbers = (x - mean) * np.isin(np.arange(table.width), numbers)
    _, directions = leading_components(only_numbers, MOST_COMPONENTS)
    return NumberPlane(mean, directions, directions, table)


def _number_features(table: TableFeatures) -> dict[int, int]:
    """The feature that each column of numbers becomes."""
    return {
        column: feature
        for feature, columns in enumerate(table.sources)
        for column in columns[:1]
        if table.feature_names[feature] == table.columns[column].name
    }


def most_separating_columns(table: TableFeatures, rows: Rows) -> tuple[int, int]:
    """The two columns in which the classes differ most, numbers before categories."""
    rows = rows.sample(SAMPLE_ROWS)
    x = rows.x(rows.index).astype(np.float64)
    x -= x.mean(axis=0)
    totals = (rows.y == np.arange(rows.classes)[:, None]) @ x
    between = (totals**2 / rows.class_counts.clip(min=1)[:, None]).sum(axis=0)
    explained = table.by_column(between / ((x**2).sum(axis=0) + 1e-30))
    columns = table.columns
    ranked = sorted(range(len(columns)), key=lambda n: (columns[n].kind != "number", -explained[n]))
    return ranked[0], ranked[1]
