"""The objective on a plane of weights.

Logits are linear in the weights, so on a plane they are Z₀ + a·Z₁ + b·Z₂. Three matrix products
give them everywhere.
"""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from ..maths.layers import split_parameters
from ..maths.objective import Objective
from ..support.progress import Progress, quietly
from ..support.threads import one_blas_thread
from ..support.translation import tr
from ..training.rows import Rows

MOST_ROWS, MOST_LOGITS = 2000, 20_000  # for one point of the grid
GRID_WORK, FEWEST_POINTS, MOST_POINTS = 30_000_000, 400, 12_000
MARGIN = 0.15  # around the paths, as a share of their extent


@dataclass(frozen=True, eq=False)
class WeightPlane:
    """The parameters origin + (a, b) · axes."""

    origin: np.ndarray
    axes: np.ndarray  # 2 × parameters, orthonormal

    @classmethod
    def holding(cls, points: np.ndarray, through: np.ndarray) -> Self:
        """The least-squares plane through `through`."""
        offsets = (points - through).astype(np.float64)
        with one_blas_thread():
            mixtures = np.linalg.eigh(offsets @ offsets.T)[1][:, ::-1][:, :2]
            # Points on one line leave the second axis open, and then the last two columns count.
            leading = np.column_stack([offsets.T @ mixtures, np.eye(len(through), 2)])
            axes = np.linalg.qr(leading)[0].T[:2]
        # The start is always at the top left, so that a new plane looks like the last.
        signs = np.where(axes @ offsets[0] * [-1, 1] < 0, -1, 1)
        return cls(through.astype(np.float64), axes * signs[:, None])

    @classmethod
    def of_weights(cls, pair: tuple[int, int], through: np.ndarray) -> Self:
        """Its coordinates are these two parameters themselves."""
        axes = (np.arange(len(through)) == np.array(pair)[:, None]).astype(np.float64)
        return cls(through * (1 - axes.sum(axis=0)), axes)

    def coordinates(self, parameters: np.ndarray) -> np.ndarray:
        return parameters @ self.axes.T - self.origin @ self.axes.T

    def parameters(self, coordinates: np.ndarray) -> np.ndarray:
        return self.origin + coordinates @ self.axes

    def share_of_movement(self, points: np.ndarray) -> float:
        """The share of the points' variance that lies along the plane."""
        total = points.var(axis=0, dtype=np.float64).sum()
        return min(1, float(self.coordinates(points).var(axis=0).sum() / total)) if total else 1


@dataclass(frozen=True, eq=False)
class Landscape:
    plane: WeightPlane
    xs: np.ndarray
    ys: np.ndarray
    values: np.ndarray  # ys × xs
    rows: Rows  # the training rows that they are measured on

    @classmethod
    def around(
        cls,
        points: np.ndarray,
        plane: WeightPlane,
        shape: float,
        train: Rows,
        objective: Objective,
        progress: Progress = quietly,
    ) -> Self:
        """On a grid that holds these parameters, and is `shape` times as wide as it is high."""
        rows = train.sample(min(MOST_ROWS, max(100, MOST_LOGITS // train.classes)))
        work = len(rows) * rows.classes + len(plane.origin)
        count = min(max(GRID_WORK // work, FEWEST_POINTS), MOST_POINTS)
        xs, ys = _grid(plane.coordinates(points), shape, count)

        basis = np.vstack([plane.origin, plane.axes]).astype(rows.dtype)
        logits = np.array([rows.logits(each).T for each in basis])  # 3 × classes × rows
        weights = np.array([split_parameters(each, rows.classes)[0] for each in basis])
        values = np.empty((len(ys), len(xs)))
        with one_blas_thread(), np.errstate(all="ignore"):
            for row, y in enumerate(ys):
                progress(tr("Computing the landscape"), None)
                mixes = np.column_stack(np.broadcast_arrays(1, xs, y)).astype(rows.dtype)
                z, w = (np.tensordot(mixes, each, 1) for each in (logits, weights))
                values[row] = objective.value(z.swapaxes(1, 2), rows.y, w)
        return cls(plane, xs, ys, np.nan_to_num(values), rows)

    @property
    def lowest(self) -> np.ndarray | None:
        """The coordinates of the plane's lowest point, unless that lies outside the grid."""
        row, column = np.unravel_index(self.values.argmin(), self.values.shape)
        is_inside = 0 < row < len(self.ys) - 1 and 0 < column < len(self.xs) - 1
        return np.array([self.xs[column], self.ys[row]]) if is_inside else None

    def shows(self, parameters: np.ndarray) -> bool:
        x, y = self.plane.coordinates(parameters)
        return bool(self.xs[0] <= x <= self.xs[-1] and self.ys[0] <= y <= self.ys[-1])


def _grid(points: np.ndarray, shape: float, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Both axes have one scale, or a round bowl would look like a valley."""
    low, high = points.min(axis=0), points.max(axis=0)
    height = (1 + 2 * MARGIN) * max((high - low) / [shape, 1]) or 1
    rows = max(2, round(math.sqrt(count / shape)))
    xs = np.linspace(-0.5, 0.5, max(2, round(rows * shape))) * height * shape
    ys, middle = np.linspace(-0.5, 0.5, rows) * height, (low + high) / 2
    return xs + middle[0], ys + middle[1]
