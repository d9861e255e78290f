"""The training examples that are most like an input, as the model gets them."""

import numpy as np

from ..support.speed.blocks import in_blocks
from ..training.prepare import TrainingData


def most_similar(data: TrainingData, features: np.ndarray, count: int) -> np.ndarray:
    """Their row numbers in the data set, nearest first."""
    index, distances = data.train.index[data.is_own(data.train.index)], []
    for block in in_blocks(index, data.train.width // 4 + 1):
        differences = data.train.x(block)
        differences -= features
        distances.append(np.einsum("ij,ij->i", differences, differences))
    return index[np.argsort(np.concatenate(distances), kind="stable")[:count]]
