"""Flat slices through the space of inputs, on which decision regions can be drawn.

A plane passes through one input, `held`, which fixes everything that its two axes do not.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ..blas import one_blas_thread
from ..layers import Softmax
from ..model import Model, Pipeline
from ..prepare import TrainingData
from ..rows import Rows
from ..tables.pipeline import TablePipeline

MOST_COMPONENTS = 4
SAMPLE_ROWS = 1500


@dataclass(frozen=True, eq=False)
class ColumnPlane:
    """Two of a table's columns, in their own units."""

    pipeline: TablePipeline
    columns: tuple[int, int]
    movable = True

    def coordinates(self, inputs: np.ndarray) -> np.ndarray:
        fitted = self.pipeline.columns
        return np.column_stack([fitted[each].on_axis(inputs[:, each]) for each in self.columns])

    def coordinates_of(self, index: np.ndarray, data: TrainingData) -> np.ndarray:
        return self.coordinates(data.dataset.inputs[index])

    def moved(self, held: np.ndarray, points: np.ndarray) -> np.ndarray:
        """Copies of `held`, taken to these points."""
        inputs = np.tile(held, (len(points), 1))
        for axis, column in enumerate(self.columns):
            inputs[:, column] = self.pipeline.columns[column].from_axis(points[:, axis])
        return inputs

    def features(self, held: np.ndarray | None, points: np.ndarray) -> np.ndarray:
        assert held is not None
        return self.pipeline.transform(self.moved(held, points))


@dataclass(frozen=True, eq=False)
class ComponentPlane:
    """The directions in which the training rows' features vary most."""

    pipeline: Pipeline
    mean: np.ndarray
    directions: np.ndarray  # components × features; a plane uses the first two
    movable: bool  # whether a point on it stands for a row of a table

    @classmethod
    def of(cls, data: TrainingData) -> Self:
        x = data.train.x(data.train.sample(SAMPLE_ROWS).index)
        mean, pipeline = x.mean(axis=0), data.pipeline
        x -= mean
        movable = isinstance(pipeline, TablePipeline) and len(pipeline.number_features) >= 2
        if isinstance(pipeline, TablePipeline) and movable:
            # A category cannot be moved by degrees, so the components leave categories alone.
            x *= np.isin(np.arange(x.shape[1]), list(pipeline.number_features.values()))
        basis = np.random.default_rng(0).normal(size=(x.shape[1], 3 * MOST_COMPONENTS))
        with one_blas_thread():
            for _ in range(6):  # subspace iteration: far quicker than the whole SVD
                basis = np.linalg.qr(x.T @ (x @ basis.astype(x.dtype)))[0]
            _, spreads, rotation = np.linalg.svd(x @ basis, full_matrices=False)
        count = min(MOST_COMPONENTS, max(2, int((spreads > 1e-5 * spreads[0]).sum())))
        return cls(pipeline, mean, (rotation @ basis.T)[:count], movable)

    def coordinates(self, inputs: np.ndarray) -> np.ndarray:
        return (self.pipeline.transform(inputs) - self.mean) @ self.directions[:2].T

    def coordinates_of(self, index: np.ndarray, data: TrainingData) -> np.ndarray:
        return (data.train.x(index) - self.mean) @ self.directions[:2].T

    def moved(self, held: np.ndarray, points: np.ndarray) -> np.ndarray:
        assert isinstance(self.pipeline, TablePipeline)
        scaler, inputs = self.pipeline.scaler, np.tile(held, (len(points), 1))
        unscaled = self.features(held, points) / scaler.factor + scaler.offset
        for column, feature in self.pipeline.number_features.items():
            inputs[:, column] = unscaled[:, feature]
        return inputs

    def features(self, held: np.ndarray | None, points: np.ndarray) -> np.ndarray:
        """Without `held`, the plane passes through the training mean."""
        if held is None:
            return self.mean + points @ self.directions[:2]
        steps = points - self.coordinates(held[None])
        return self.pipeline.transform(held[None]) + steps @ self.directions[:2]


Plane = ColumnPlane | ComponentPlane


def most_telling_columns(pipeline: TablePipeline, rows: Rows) -> tuple[int, int]:
    """The two columns in which the classes differ most, numbers before categories."""
    rows = rows.sample(SAMPLE_ROWS)
    x = rows.x(rows.index).astype(np.float64)
    x -= x.mean(axis=0)
    totals = (rows.y == np.arange(rows.classes)[:, None]) @ x
    between = (totals**2 / rows.class_counts.clip(min=1)[:, None]).sum(axis=0)
    explained = pipeline.by_column(between / ((x**2).sum(axis=0) + 1e-30))
    columns = pipeline.columns
    ranked = sorted(range(len(columns)), key=lambda n: (bool(columns[n].codes), -explained[n][1]))
    return ranked[0], ranked[1]


def regions(
    model: Model, plane: Plane, held: np.ndarray | None, xs: np.ndarray, ys: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The likeliest class and its probability at every point of a grid (ys × xs)."""
    # Logits are a sum of one part for each axis, so one row and one column give the whole grid.
    along_x = model.logits(plane.features(held, np.column_stack(np.broadcast_arrays(xs, ys[0]))))
    along_y = model.logits(plane.features(held, np.column_stack(np.broadcast_arrays(xs[0], ys))))
    logits = along_x.T[:, None, :] + (along_y - along_y[0]).T[:, :, None]
    probabilities = Softmax().forward(logits.reshape(len(logits), -1).T)
    shape = len(ys), len(xs)
    return probabilities.argmax(axis=1).reshape(shape), probabilities.max(axis=1).reshape(shape)
