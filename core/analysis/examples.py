"""Training examples to show: those most like an input, and some of each class."""

import numpy as np

from ..support.matrices import in_blocks, squared_distances
from ..training.prepare import TrainingData

MOST_EXAMPLES, MOST_IN_ALL = 300, 5000


def most_similar(data: TrainingData, features: np.ndarray, count: int) -> np.ndarray:
    """Their row numbers in the data set, nearest first."""
    index = data.train.index[data.is_own(data.train.index)]
    blocks = map(data.train.x, in_blocks(index, data.train.cells_a_row // 4 + 1))
    distances = np.concatenate([squared_distances(x, features) for x in blocks])
    return index[np.argsort(distances, kind="stable")[:count]]


def examples_by_class(data: TrainingData) -> list[np.ndarray]:
    """For each class, some of its training inputs."""
    index, count = data.train.index[data.is_own(data.train.index)], len(data.dataset.classes)
    labels, most = data.dataset.labels[index], min(MOST_EXAMPLES, MOST_IN_ALL // count)
    return [data.dataset.inputs[index[labels == number][:most]] for number in range(count)]
