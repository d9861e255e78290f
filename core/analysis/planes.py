"""Flat slices through the space of features, on which decision regions can be drawn."""

from dataclasses import dataclass, replace
from typing import Protocol, Self

import numpy as np

from ..features.feature_map import Encoded
from ..runs.model import Model
from ..support.matrices import Matrix, dense
from ..support.threads import one_blas_thread
from ..training.prepare import TrainingData
from ..training.rows import Rows

MOST_COMPONENTS = 4
COMPONENTS_TO_MIX = 40  # few enough that the sample's classes do not separate by chance
SAMPLE_ROWS = 800


class Plane(Protocol):
    def coordinates(self, encoded: Encoded) -> np.ndarray:
        """Inputs × 2."""

    def coordinates_of(self, index: np.ndarray, data: TrainingData) -> np.ndarray:
        """For these rows of the data."""

    def logits(
        self, model: Model, held: Encoded | None, xs: np.ndarray, ys: np.ndarray
    ) -> np.ndarray:
        """Classes × ys × xs. A plane may pass through the input `held`."""


@dataclass(frozen=True, eq=False)
class ComponentPlane:
    """It passes through the training mean, along two directions among the features."""

    mean: np.ndarray
    directions: np.ndarray  # components × features; a plane uses the first two
    steps: np.ndarray  # like `directions`: how the features change, on average, along each

    @classmethod
    def of_discriminants(cls, train: Rows) -> Self:
        """Fisher's directions, in which classes differ most, among the leading components."""
        rows = train.sample(SAMPLE_ROWS)
        x = rows.x(rows.index)
        mean, components = leading_components(x, min(COMPONENTS_TO_MIX, max(2, len(rows) // 10)))
        with one_blas_thread():
            places = x @ components.T - components @ mean
            spreads = places.std(axis=0)[:, None] + 1e-12
            totals = (rows.y == np.arange(rows.classes)[:, None]) @ places / spreads.T
            between = totals.T @ (totals / rows.class_counts.clip(min=1)[:, None])
            mixtures = np.linalg.eigh(between)[1].T[::-1][:MOST_COMPONENTS]
            mixtures *= np.copysign(1, mixtures @ totals[0])[:, None]  # the first class is positive
            return cls(mean, mixtures @ (components / spreads), mixtures @ (components * spreads))

    def along(self, pair: tuple[int, int]) -> Self:
        return replace(self, directions=self.directions[list(pair)], steps=self.steps[list(pair)])

    def coordinates(self, encoded: Encoded) -> np.ndarray:
        return self._projected(encoded.x)

    def coordinates_of(self, index: np.ndarray, data: TrainingData) -> np.ndarray:
        return self._projected(data.train.x(index))

    def logits(
        self, model: Model, held: Encoded | None, xs: np.ndarray, ys: np.ndarray
    ) -> np.ndarray:
        across, up = (self.steps[:2] @ model.weights.T)[..., None, None]
        return model.logits(self.mean[None]).T[..., None] + across * xs + up * ys[:, None]

    def _projected(self, x: Matrix) -> np.ndarray:
        return x @ self.directions[:2].T - self.directions[:2] @ self.mean


def leading_components(x: Matrix, most: int) -> tuple[np.ndarray, np.ndarray]:
    """The rows' mean, and the directions of their largest variances.

    The rows' Gram matrix stays small however wide they are. It is centred in their place, so that
    sparse rows stay sparse. scikit-learn's PCA would take seconds to import beside a trainer.
    """
    x = x.astype(np.float64)
    mean = x.mean(axis=0)
    with one_blas_thread():
        products = dense(x @ x.T)
        products -= products.mean(axis=0)
        variances, mixtures = np.linalg.eigh(products - products.mean(axis=1, keepdims=True))
        count = min(max(2, int((variances > 1e-6 * variances[-1]).sum())), most)
        leading = mixtures[:, ::-1][:, :count]
        return mean, np.linalg.qr(x.T @ (leading - leading.mean(axis=0)))[0].T
