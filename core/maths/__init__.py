"""The model and how it learns: layers, the objective, optimizers, schedules and metrics."""

from .layers import split_parameters
from .metrics import Score, loss_and_accuracy
from .optimizers import OPTIMIZERS

__all__ = ["OPTIMIZERS", "Score", "loss_and_accuracy", "split_parameters"]
