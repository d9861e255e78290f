"""Softmax regression in NumPy, with its data and its runs. Nothing here imports Qt.

Programs may rely on what the manual describes. The rooms are for the app, and
docs/architecture.md says what is in each.
"""

from typing import TYPE_CHECKING

from . import (
    analysis,
    data,
    export,
    features,
    lessons,
    maths,
    readers,
    runs,
    storage,
    support,
    training,
)
from .analysis.sweeps import best_of, sweep
from .maths.layers import Linear, Softmax
from .storage.run_file import load_model
from .support.errors import UserError
from .support.translation import tr, tr_later, tr_n

if TYPE_CHECKING:
    from .estimator import SoftmaxClassifier


def __getattr__(name: str) -> object:
    if name == "SoftmaxClassifier":  # on first use, because scikit-learn is slow to import
        from .estimator import SoftmaxClassifier

        return SoftmaxClassifier
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
