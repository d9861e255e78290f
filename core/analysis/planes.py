"""Flat slices through the space of inputs, on which decision regions can be drawn.

A plane passes through one input, `held`, which fixes everything that its two axes do not.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from ..features.feature_map import FeatureMap, by_source
from ..runs.model import Model
from ..support.speed.blocks import in_blocks
from ..support.speed.threads import one_blas_thread
from ..training.prepare import TrainingData
from ..training.rows import Rows

MOST_COMPONENTS = 4
COMPONENTS_TO_MIX = 40  # few enough that the sample's classes do not separate by chance
SAMPLE_ROWS = 800


@dataclass(frozen=True, eq=False)
class ColumnPlane:
    """Two of a table's columns, in their own units."""

    feature_map: FeatureMap
    columns: tuple[int, int]
    movable = True

    def coordinates(self, inputs: np.ndarray) -> np.ndarray:
        fitted = self.feature_map.columns
        return np.column_stack([fitted[each].on_axis(inputs[:, each]) for each in self.columns])

    def coordinates_of(self, index: np.ndarray, data: TrainingData) -> np.ndarray:
        return self.coordinates(data.dataset.inputs[index])

    def moved(self, held: np.ndarray, points: np.ndarray) -> np.ndarray:
        """Copies of `held`, taken to these points."""
        inputs = np.tile(held, (len(points), 1))
        for axis, column in enumerate(self.columns):
            inputs[:, column] = self.feature_map.columns[column].from_axis(points[:, axis])
        return inputs

    def features(self, held: np.ndarray | None, points: np.ndarray) -> np.ndarray:
        assert held is not None
        return self.feature_map.transform(self.moved(held, points))


@dataclass(frozen=True, eq=False)
class ComponentPlane:
    """The directions in which a table's features vary most, or pictures' classes differ most."""

    feature_map: FeatureMap
    mean: np.ndarray
    directions: np.ndarray  # components × features; a plane uses the first two
    steps: np.ndarray  # like `directions`: how the features change, on average, along each

    @classmethod
    def of(cls, data: TrainingData) -> Self:
        sample = data.train.sample(SAMPLE_ROWS)
        x = data.train.x(sample.index)
        mean = x.mean(axis=0)
        x -= mean
        if len(numbers := _number_features(data.feature_map)) >= 2:
            # A category cannot be moved by degrees, so the components leave categories alone.
            x *= np.isin(np.arange(x.shape[1]), list(numbers.values()))
        if data.dataset.is_images:
            return cls(data.feature_map, mean, *_discriminants(x, sample))
        directions = _leading_components(x, MOST_COMPONENTS)
        return cls(data.feature_map, mean, directions, directions)

    def along(self, pair: tuple[int, int]) -> Self:
        return replace(self, directions=self.directions[list(pair)], steps=self.steps[list(pair)])

    @cached_property
    def movable(self) -> bool:
        """Whether a point on it stands for a row of a table."""
        return len(_number_features(self.feature_map)) >= 2

    def coordinates(self, inputs: np.ndarray) -> np.ndarray:
        return (self.feature_map.transform(inputs) - self.mean) @ self.directions[:2].T

    def coordinates_of(self, index: np.ndarray, data: TrainingData) -> np.ndarray:
        return (data.train.x(index) - self.mean) @ self.directions[:2].T

    def moved(self, held: np.ndarray, points: np.ndarray) -> np.ndarray:
        scaler, inputs = self.feature_map.scaler, np.tile(held, (len(points), 1))
        shifts = (points - self.coordinates(held[None])) @ self.steps[:2]
        unscaled = (self.feature_map.transform(held[None]) + shifts) / scaler.factor + scaler.offset
        for column, feature in _number_features(self.feature_map).items():
            is_gap = self.feature_map.columns[column].is_gap(held[column])
            inputs[:, column] = held[column] if is_gap else unscaled[:, feature]
        return inputs

    def features(self, held: np.ndarray | None, points: np.ndarray) -> np.ndarray:
        """Without `held`, the plane passes through the training mean."""
        if held is None:
            return self.mean + points @ self.steps[:2]
        return self.feature_map.transform(self.moved(held, points))


Plane = ColumnPlane | ComponentPlane


def _number_features(feature_map: FeatureMap) -> dict[int, int]:
    """The feature that each column of numbers becomes."""
    return {
        column: feature
        for feature, columns in enumerate(feature_map.sources)
        for column in columns[:1]
        if feature_map.feature_names[feature] == feature_map.columns[column].name
    }


def _leading_components(x: np.ndarray, most: int) -> np.ndarray:
    """The directions of the largest variances of centred rows.

    The rows' Gram matrix stays small however wide they are. scikit-learn's PCA would take many
    seconds to import beside a running trainer.
    """
    with one_blas_thread():
        variances, mixtures = np.linalg.eigh((x @ x.T).astype(np.float64))
        count = min(max(2, int((variances > 1e-6 * variances[-1]).sum())), most)
        return np.linalg.qr(x.T @ mixtures[:, ::-1][:, :count])[0].T


def _discriminants(x: np.ndarray, rows: Rows) -> tuple[np.ndarray, np.ndarray]:
    """Fisher's directions among centred rows' leading components, and the steps along them."""
    components = _leading_components(x, min(COMPONENTS_TO_MIX, max(2, len(x) // 10)))
    with one_blas_thread():
        spreads = (x @ components.T).std(axis=0)[:, None] + 1e-12
        totals = (rows.y == np.arange(rows.classes)[:, None]) @ x @ (components / spreads).T
        between = totals.T @ (totals / rows.class_counts.clip(min=1)[:, None])
        mixtures = np.linalg.eigh(between)[1].T[::-1][:MOST_COMPONENTS]
        return mixtures @ (components / spreads), mixtures @ (components * spreads)


def most_separating_columns(feature_map: FeatureMap, rows: Rows) -> tuple[int, int]:
    """The two columns in which the classes differ most, numbers before categories."""
    rows = rows.sample(SAMPLE_ROWS)
    x = rows.x(rows.index).astype(np.float64)
    x -= x.mean(axis=0)
    totals = (rows.y == np.arange(rows.classes)[:, None]) @ x
    between = (totals**2 / rows.class_counts.clip(min=1)[:, None]).sum(axis=0)
    explained = by_source(feature_map, between / ((x**2).sum(axis=0) + 1e-30))
    columns = feature_map.columns
    ranked = sorted(
        range(len(columns)), key=lambda n: (columns[n].kind != "number", -explained[n,])
    )
    return ranked[0], ranked[1]


def grid_logits(
    model: Model, plane: Plane, held: np.ndarray | None, xs: np.ndarray, ys: np.ndarray
) -> np.ndarray:
    """The model's logits at every point of a grid (classes × ys × xs)."""
    if held is not None and model.feature_map.kind != "linear":
        points = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
        blocks = in_blocks(points, model.feature_map.width)
        logits = np.concatenate([model.logits(plane.features(held, each)) for each in blocks])
        return logits.T.reshape(-1, len(ys), len(xs))
    # Here logits are a sum of one part for each axis, so a row and a column give the whole grid.
    along_x = model.logits(plane.features(held, np.column_stack(np.broadcast_arrays(xs, ys[0]))))
    along_y = model.logits(plane.features(held, np.column_stack(np.broadcast_arrays(xs[0], ys))))
    return along_x.T[:, None, :] + (along_y - along_y[0]).T[:, :, None]
