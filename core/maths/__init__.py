"""The model and how it learns: layers, the objective, optimizers, schedules and metrics."""

from .layers import split_parameters
from .metrics import Score, cross_entropy, wilson_interval
from .optimizers import OPTIMIZERS
