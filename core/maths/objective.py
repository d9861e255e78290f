"""What training minimises:

    mean(class weight · cross-entropy) + l2/2 · ‖W‖²

A row's cross-entropy is −log P[true class]. Biases are not penalised.
"""

from dataclasses import dataclass

import numpy as np

from .layers import Linear, Softmax
from .metrics import loss_and_accuracy


@dataclass(frozen=True, eq=False)
class Objective:
    l2: float = 0
    class_weights: np.ndarray | None = None  # one a class, averaging 1 over the training rows

    def value(self, logits: np.ndarray, labels: np.ndarray, weights: np.ndarray) -> float:
        """For logits (n × classes), class numbers (n) and W (classes × features)."""
        losses, _ = loss_and_accuracy(logits[:, None], labels[:, None])  # each row by itself
        if self.class_weights is not None:
            losses = losses * self.class_weights[labels]
        return float(losses.mean() + self.l2 / 2 * np.square(weights, dtype=np.float64).sum())

    def gradient(self, linear: Linear, softmax: Softmax, y: np.ndarray) -> np.ndarray:
        """dW and db in one vector, for the batch that the layers saw last and its one-hot Y."""
        g = softmax.backward(y)
        if self.class_weights is not None:
            g *= y.dot(self.class_weights)[:, None]
        return linear.backward(g, self.l2)
