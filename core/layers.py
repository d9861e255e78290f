"""Softmax regression as two layers.

For a batch X (n × features) with one-hot labels Y (n × classes), training minimises

    mean(logsumexp(Z) − Z[true class]) + l2/2 · ‖W‖²,    where Z = XWᵀ + b.

Each layer keeps what `forward` saw, because `backward` needs it. Any float type works.
"""

from functools import lru_cache

import numpy as np

from .blas import aligned_empty, gt_times_x, x_times_wt


@lru_cache(maxsize=16)
def ones(count: int, dtype: np.dtype) -> np.ndarray:
    """A product with these is a sum, and on a small matrix it takes half the time of `sum`."""
    return np.ones(count, dtype)


def split_parameters(parameters: np.ndarray, classes: int) -> tuple[np.ndarray, np.ndarray]:
    """Views of W (classes × features) and b (classes) in one flat vector.

    Keeping them together lets an optimizer update both with one operation.
    """
    return parameters[:-classes].reshape(classes, -1), parameters[-classes:]


class Linear:
    """One weighted sum of the features for each class."""

    def __init__(self, parameters: np.ndarray, classes: int) -> None:
        self.parameters = parameters
        self.gradient = aligned_empty(parameters.shape, parameters.dtype)
        self.weights, self.bias = split_parameters(parameters, classes)
        self.weight_gradient, self.bias_gradient = split_parameters(self.gradient, classes)

    def forward(self, x: np.ndarray) -> np.ndarray:
        """Z = XWᵀ + b"""
        self.x = x
        logits = x_times_wt(x, self.weights)
        logits += self.bias
        return logits

    def backward(self, g: np.ndarray, l2: float) -> np.ndarray:
        """dW = GᵀX + l2·W,  db = ΣG"""
        gt_times_x(g, self.x, out=self.weight_gradient)
        ones(len(g), g.dtype).dot(g, out=self.bias_gradient)
        if l2:
            self.weight_gradient += l2 * self.weights
        return self.gradient


class Softmax:
    """Turns logits into probabilities, and differentiates their cross-entropy."""

    def forward(self, logits: np.ndarray) -> np.ndarray:
        """P = exp(Z) / Σ exp(Z), row by row"""
        # Less its row's maximum, exp cannot overflow.
        p = logits - np.maximum.reduce(logits, axis=1, keepdims=True)
        np.exp(p, out=p)
        p /= p.dot(ones(p.shape[1], p.dtype))[:, None]
        self.probabilities = p
        return p

    def backward(self, y: np.ndarray) -> np.ndarray:
        """G = (P − Y) / n"""
        g = self.probabilities - y
        g /= len(g)
        return g


def loss_and_accuracy(logits: np.ndarray, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Mean cross-entropy and share of right answers for logits (… × n × classes), labels (… × n).

    Leading axes are kept, so one call scores a whole stack of batches.
    """
    shifted = logits - logits.max(axis=-1, keepdims=True)
    true_class = np.take_along_axis(shifted, labels[..., None], axis=-1)[..., 0]
    losses = np.log(np.exp(shifted).sum(axis=-1)) - true_class
    # The best class is now at zero. A tie between k classes earns 1/k, as a coin toss would.
    right = (true_class == 0) / (shifted == 0).sum(axis=-1, dtype=np.int16)
    return losses.mean(axis=-1), right.mean(axis=-1, dtype=np.float64)
