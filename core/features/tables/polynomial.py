"""Products of a table's features: all pairs, or chosen terms of two columns."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from ...support.errors import UserError
from ...support.translation import tr_later
from ..onnx_builder import Graph
from ..scaler import Scaler
from .expansion import Expansion, OwnFeatures, check_count

TERMS = ("xx", "xy", "yy", "xxx", "xxy", "xyy", "yyy")
USUAL_TERMS = TERMS[:3]
NO_FACTOR = -1
POWERS = {1: "", 2: "²", 3: "³"}


def chosen_terms(text: str) -> list[str]:
    """In the order of TERMS."""
    words = {"".join(sorted(word)) for word in text.replace(",", " ").split()}
    if not words <= set(TERMS):
        raise UserError(
            "Terms must be some of {terms}, not {text!r}.", terms=",".join(TERMS), text=text
        )
    return [term for term in TERMS if term in (words or USUAL_TERMS)]


@dataclass(frozen=True, eq=False)
class Polynomial(Expansion):
    standardiser: Scaler
    factors: np.ndarray  # terms × 3: the features that are multiplied, and then NO_FACTOR

    tag, label = "polynomial", tr_later("Polynomial")

    @classmethod
    def fit(cls, sample: OwnFeatures, terms: str) -> Self:
        columns, numbers = sample.columns, np.flatnonzero(sample.is_number)
        if terms:
            if len(numbers) != 2:
                raise UserError("Terms can be chosen only for two columns of numbers.")
            return cls.of_terms(sample.standardiser, numbers, chosen_terms(terms))
        # Two categories of one column never meet, and a category is its own square.
        pairs = (len(columns) ** 2 - np.square(np.bincount(columns)).sum()) // 2
        check_count(int(pairs) + len(numbers), cls.tag)
        first, second = np.nonzero((columns[:, None] < columns) | np.diag(sample.is_number))
        factors = np.column_stack([first, second, np.full_like(first, NO_FACTOR)])
        return cls(sample.standardiser, factors)

    @classmethod
    def of_terms(cls, standardiser: Scaler, numbers: np.ndarray, terms: Sequence[str]) -> Self:
        """`numbers` holds the places of x and y among the features."""
        place = {"x": numbers[0], "y": numbers[1], " ": NO_FACTOR}
        return cls(standardiser, np.array([[place[each] for each in f"{t:3}"] for t in terms]))

    def expand(self, z: np.ndarray) -> np.ndarray:
        padded = np.column_stack([z, np.ones(len(z))])  # NO_FACTOR picks the ones
        first, second, third = (padded[:, each] for each in self.factors.T)
        return first * second * third

    def onnx_expand(self, z: str, graph: Graph) -> str:
        padded = graph.add("Pad", z, graph.constant([0, 0, 0, 1], np.int64), graph.constant(1.0))
        first, second, third = (graph.columns(padded, each) for each in self.factors.T)
        return graph.add("Mul", graph.add("Mul", first, second), third)

    @cached_property
    def inputs(self) -> list[tuple[int, ...]]:
        return [tuple(n for n in term if n != NO_FACTOR) for term in self.factors.tolist()]

    def names(self, own: list[str]) -> list[str]:
        return [
            "·".join(own[n] + POWERS[power] for n, power in Counter(term).items())
            for term in self.inputs
        ]

    def formulas(self, z: list[str]) -> list[str]:
        return ["*".join(z[n] for n in term) for term in self.inputs]

    def needs_standardising(self, is_number: np.ndarray) -> np.ndarray:
        return np.append(is_number, True)[self.factors].all(axis=1)
