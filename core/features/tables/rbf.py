"""Radial basis functions: how near a row is to each of some typical training rows."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from ...support.threads import one_blas_thread, scikit_learn_lock
from ...support.translation import tr_later
from ..onnx_builder import Graph
from ..scaler import Scaler
from .expansion import Expansion, OwnFeatures

MOST_CENTRES = 100
WIDTH = 1.5  # of a function, in distances from a centre to its neighbours
NEIGHBOURS = 3


@dataclass(frozen=True, eq=False)
class Rbf(Expansion):
    """exp(−gamma · ‖z − centre‖²)"""

    standardiser: Scaler
    centres: np.ndarray  # centres × features, standardised
    gamma: float

    tag, label = "rbf", tr_later("RBF")

    @classmethod
    def fit(cls, sample: OwnFeatures, terms: str) -> Self:
        rows = np.unique(sample.z, axis=0)
        with scikit_learn_lock, one_blas_thread():
            from sklearn.cluster import kmeans_plusplus

            centres, _ = kmeans_plusplus(
                rows, min(MOST_CENTRES, len(rows)), random_state=0, n_local_trials=2
            )
        nearest = np.sort(_squared_distances(centres, centres), axis=1)[:, : NEIGHBOURS + 1]
        usual = float(np.median(nearest[:, -1]))
        return cls(sample.standardiser, centres, 1 / (WIDTH**2 * usual if usual > 1e-9 else 1))

    def expand(self, z: np.ndarray) -> np.ndarray:
        return np.exp(-self.gamma * _squared_distances(z, self.centres))

    def onnx_expand(self, z: str, graph: Graph) -> str:
        centres = self.centres
        sizes = graph.apply("MatMul", graph.add("Mul", z, z), np.ones((centres.shape[1], 1)))
        distances = graph.add("Sub", sizes, graph.apply("MatMul", z, 2 * centres.T))
        distances = graph.apply("Add", distances, np.square(centres).sum(axis=1))
        return graph.add("Exp", graph.apply("Mul", distances, -self.gamma))

    @cached_property
    def inputs(self) -> list[tuple[int, ...]]:
        return [tuple(range(self.centres.shape[1]))] * len(self.centres)

    def names(self, own: list[str]) -> list[str]:
        return [f"rbf {number + 1}" for number in range(len(self.centres))]

    def formulas(self, z: list[str]) -> list[str]:
        sums = (
            " + ".join(map("({} {:+.12g})^2".format, z, -each, strict=True))
            for each in self.centres
        )
        return [f"exp({-self.gamma:.12g}*({each}))" for each in sums]


def _squared_distances(rows: np.ndarray, centres: np.ndarray) -> np.ndarray:
    with one_blas_thread():
        products = rows @ centres.T
    return np.square(rows).sum(axis=1)[:, None] - 2 * products + np.square(centres).sum(axis=1)
