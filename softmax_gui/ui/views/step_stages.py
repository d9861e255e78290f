"""The stages of one update: what each shows, its formula, and the code that computes it."""

from collections.abc import Callable
from typing import NamedTuple

from ...core import Linear, Softmax, Trainer, split_parameters


class Stage(NamedTuple):
    field: str  # of a Step
    formula: str
    shapes: str
    source: Callable[..., object] | None  # None is the optimizer in use


STAGES = {
    "Batch": Stage(
        field="x",
        formula="X, the next rows of the shuffle",
        shapes="X: {n} × {d}",
        source=Trainer.differentiate,
    ),
    "Weights": Stage(
        field="before",
        formula="W and b, before the update",
        shapes="W: {k} × {d},  b: {k}",
        source=split_parameters,
    ),
    "Logits": Stage(
        field="logits",
        formula="Z = XWᵀ + b",
        shapes="({n} × {d})({d} × {k}) → {n} × {k}",
        source=Linear.forward,
    ),
    "Softmax": Stage(
        field="probabilities",
        formula="P = exp(Z) / Σ exp(Z)",
        shapes="P: {n} × {k}; each row adds up to 1",
        source=Softmax.forward,
    ),
    "P − Y": Stage(
        field="errors",
        formula="P − Y, and G = (P − Y) / {n}",
        shapes="Y: {n} × {k}, with 1 at the true class",
        source=Softmax.backward,
    ),
    "Gradient": Stage(
        field="gradient",
        formula="dW = GᵀX + {l2:g}·W,  db = ΣG",
        shapes="({k} × {n})({n} × {d}) → {k} × {d}",
        source=Linear.backward,
    ),
    "Update": Stage(
        field="after",
        formula="W ← W − step, at rate {rate:.4g}",
        shapes="W: {k} × {d},  b: {k}",
        source=None,
    ),
}
