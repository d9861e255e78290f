"""The stages of one update: what each shows, its formula, and the code that computes it."""

from collections.abc import Callable
from typing import NamedTuple

from ....core import Linear, Softmax, maths, tr_later, training


class Stage(NamedTuple):
    """Its texts go through `tr` when they are shown."""

    field: str  # of a Step
    title: str
    formula: str
    shapes: str
    source: Callable[..., object] | None  # None is the optimizer in use


STAGES = (
    Stage(
        field="x",
        title=tr_later("Batch"),
        formula=tr_later("X, the next rows of the shuffle"),
        shapes="X: {n} × {d}",
        source=training.Trainer.differentiate,
    ),
    Stage(
        field="before",
        title=tr_later("Weights"),
        formula=tr_later("W and b, before the update"),
        shapes="W: {k} × {d},  b: {k}",
        source=maths.split_parameters,
    ),
    Stage(
        field="logits",
        title=tr_later("Logits"),
        formula="Z = XWᵀ + b",
        shapes="({n} × {d})({d} × {k}) → {n} × {k}",
        source=Linear.forward,
    ),
    Stage(
        field="probabilities",
        title=tr_later("Softmax"),
        formula="P = exp(Z) / Σ exp(Z)",
        shapes=tr_later("P: {n} × {k}; each row adds up to 1"),
        source=Softmax.forward,
    ),
    Stage(
        field="errors",
        title="P − Y",
        formula=tr_later("P − Y, and G = (P − Y) / {n}"),
        shapes=tr_later("Y: {n} × {k}, with 1 at the true class"),
        source=Softmax.backward,
    ),
    Stage(
        field="gradient",
        title=tr_later("Gradient"),
        formula="dW = GᵀX + {l2:g}·W,  db = ΣG",
        shapes="({k} × {n})({n} × {d}) → {k} × {d}",
        source=Linear.backward,
    ),
    Stage(
        field="after",
        title=tr_later("Update"),
        formula=tr_later("W ← W − step, at rate {rate:.4g}"),
        shapes="W: {k} × {d},  b: {k}",
        source=None,
    ),
)
