"""Features that are added to a table's own, so that a linear layer can draw curved boundaries."""

from abc import ABC, abstractmethod
from typing import ClassVar, NamedTuple, Self

import numpy as np

from ...support.errors import UserError
from ..onnx_builder import Graph
from ..scaler import Scaler

MOST_ADDED = 5000
MOST_SPREADS_IN = 1e6  # a standardised value is kept within this, so that its powers stay finite


class OwnFeatures(NamedTuple):
    """Some training rows' own features, to fit an expansion on."""

    standardiser: Scaler  # it leaves features that are 0 or 1 as they are
    z: np.ndarray  # rows × features, standardised
    is_number: np.ndarray  # these two have one entry for each feature
    columns: np.ndarray


class Expansion(ABC):
    """A subclass is a frozen dataclass, and a run file stores its fields."""

    standardiser: Scaler

    tag: ClassVar[str]  # its value of the setting `features`, and its type in a run file
    label: ClassVar[str]
    __match_args__: ClassVar[tuple[str, ...]]  # the names of its fields

    @classmethod
    @abstractmethod
    def fit(cls, sample: OwnFeatures, terms: str) -> Self: ...

    @abstractmethod
    def expand(self, z: np.ndarray) -> np.ndarray:
        """The added features (rows × added), from the standardised ones."""

    @abstractmethod
    def onnx_expand(self, z: str, graph: Graph) -> str:
        """The same as ONNX nodes, in doubles."""

    @property
    @abstractmethod
    def inputs(self) -> list[tuple[int, ...]]:
        """For each added feature, the table's own that it is computed from."""

    @abstractmethod
    def names(self, own: list[str]) -> list[str]:
        """From the names of the table's own features."""

    @abstractmethod
    def formulas(self, z: list[str]) -> list[str]:
        """From the formulas of the standardised features."""

    def needs_standardising(self, is_number: np.ndarray) -> np.ndarray:
        """For each added feature. Those from 0 to 1 are left alone, as categories are."""
        return np.zeros(len(self.inputs), bool)

    def appended_to(self, own: np.ndarray) -> np.ndarray:
        z = self.standardiser.apply(own).clip(-MOST_SPREADS_IN, MOST_SPREADS_IN)
        return np.hstack([own, self.expand(z)])

    def onnx_appended_to(self, own: str, graph: Graph) -> str:
        scaler = self.standardiser
        z = graph.apply("Mul", graph.apply("Sub", own, scaler.offset), scaler.factor)
        z = graph.apply("Clip", z, -MOST_SPREADS_IN, MOST_SPREADS_IN)
        return graph.add("Concat", own, self.onnx_expand(z, graph), axis=1)

    def definitions(self, own: list[str]) -> list[str]:
        scaling = zip(own, self.standardiser.offset, self.standardiser.factor, strict=True)
        z = [f"(([{name}] {-offset:+.12g})*{factor:.12g})" for name, offset, factor in scaling]
        return list(map("{} = {}".format, self.names(own), self.formulas(z), strict=True))

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and all(
            np.array_equal(getattr(self, name), getattr(other, name))
            for name in type(self).__match_args__
        )


def check_count(count: int, kind: str) -> None:
    if count > MOST_ADDED:
        raise UserError(
            "The features “{kind}” would add {count:,} to this table, and the limit is "
            "{limit:,}. Leave some columns out, or use “rbf”.",
            kind=kind,
            count=count,
            limit=MOST_ADDED,
        )
