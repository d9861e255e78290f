"""Some training inputs of each class, to show what is typical of it."""

import numpy as np

from ..training.prepare import TrainingData

MOST_EXAMPLES, MOST_IN_ALL = 300, 5000


def examples_by_class(data: TrainingData) -> list[np.ndarray]:
    """For each class, some of its training inputs."""
    index, count = data.train.index[data.is_own(data.train.index)], len(data.dataset.classes)
    labels, most = data.dataset.labels[index], min(MOST_EXAMPLES, MOST_IN_ALL // count)
    return [data.dataset.inputs[index[labels == number][:most]] for number in range(count)]
