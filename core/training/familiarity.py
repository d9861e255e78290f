"""Whether an input is like the training inputs of the class that it is given.

Softmax shares all its probability among the classes, so its confidence cannot tell. The distance
from the class's leading principal components can.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ..features.feature_map import FeatureMap
from ..support.matrices import in_blocks
from ..support.threads import one_blas_thread
from .rows import Rows

COMPONENTS, MOST_NUMBERS = 20, 2_000_000
ROWS_A_CLASS, MOST_CELLS = 900, 8_000_000
FAMILIAR_SHARE = 0.977  # of the training rows that took no part in finding the components
ENOUGH_ROWS, MARGIN = 200, 1.2  # with fewer of those, the limit is this much beyond the farthest


@dataclass(frozen=True, eq=False)
class Familiarity:
    means: np.ndarray  # classes × the width of the similarity features
    components: np.ndarray  # classes × components × that width; a small class has rows of zeros
    limit: float

    @classmethod
    def of(cls, train: Rows, feature_map: FeatureMap) -> Self | None:
        """None if there are too few rows to tell."""

        def features(index: np.ndarray) -> np.ndarray:
            blocks = map(train.x, in_blocks(index, train.width))
            return np.concatenate(list(map(feature_map.similarity_features, blocks)))

        classes, width = train.classes, features(train.index[:1]).shape[1]
        random = np.random.default_rng(0)
        count = min(COMPONENTS, MOST_NUMBERS // (classes * width), width // 4)
        most = min(ROWS_A_CLASS, max(6, MOST_CELLS // (classes * train.width)))
        means = np.zeros((classes, width), np.float32)
        components, distances = np.zeros((classes, count, width), np.float32), []
        with one_blas_thread():
            for number in np.flatnonzero(train.class_counts):
                x = features(random.permutation(train.index[train.y == number])[:most])
                held, fitted = np.split(x, [len(x) // 3])
                means[number] = fitted.mean(axis=0)
                found = _leading(fitted - means[number], min(count, len(fitted) // 3), random)
                components[number, : len(found)] = found
                distances += _distances(held - means[number], found).tolist()
        if len(distances) < 2:
            return None
        is_enough = len(distances) >= ENOUGH_ROWS
        limit = np.quantile(distances, FAMILIAR_SHARE) if is_enough else MARGIN * max(distances)
        return cls(means, components, float(limit))

    def distances(self, features: np.ndarray, answers: np.ndarray) -> np.ndarray:
        """Each row's distance from its answer's components, as a multiple of the limit."""
        distances = np.empty(len(features))
        for number in np.unique(answers):
            centred = features[answers == number] - self.means[number]
            distances[answers == number] = _distances(centred, self.components[number])
        return distances / max(self.limit, 1e-6)


def _distances(centred: np.ndarray, components: np.ndarray) -> np.ndarray:
    return np.linalg.norm(centred - centred @ components.T @ components, axis=1)


def _leading(centred: np.ndarray, count: int, random: np.random.Generator) -> np.ndarray:
    """By subspace iteration, which takes a tenth of the time of an exact solution."""
    basis = random.standard_normal((centred.shape[1], count), np.float32)
    for _ in range(4 if count else 0):
        basis = np.linalg.qr(centred.T @ (centred @ basis))[0]
    return basis.T
