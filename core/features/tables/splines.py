"""Cubic B-splines of each column of numbers, which let the model learn a smooth curve for it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from ...support.translation import tr_later
from ..onnx_builder import Graph
from ..scaler import Scaler
from .expansion import Expansion, OwnFeatures, check_count

KNOTS = 5  # evenly spaced over the column's range; there are two more splines than knots
RANGE_PERCENTILES = 1, 99  # so that a few outliers do not take most of the knots
CENTRES = np.arange(-1, KNOTS + 1)  # of the splines, counted in knots


@dataclass(frozen=True, eq=False)
class Splines(Expansion):
    """As scikit-learn's SplineTransformer gives them, constant beyond the range."""

    standardiser: Scaler
    features: np.ndarray  # those that get splines
    low: np.ndarray  # for each, standardised: its first knot, and the distance between knots
    step: np.ndarray

    tag, label = "splines", tr_later("Splines")

    @classmethod
    def fit(cls, sample: OwnFeatures, terms: str) -> Self:
        low, high = np.percentile(sample.z, RANGE_PERCENTILES, axis=0)
        has_middle = ((sample.z > low) & (sample.z < high)).any(axis=0)
        features = np.flatnonzero(sample.is_number & has_middle)
        check_count(len(features) * len(CENTRES), cls.tag)
        step = (high - low) / (KNOTS - 1)
        return cls(sample.standardiser, features, low[features], step[features])

    def expand(self, z: np.ndarray) -> np.ndarray:
        place = ((z[:, self.features] - self.low) / self.step).clip(0, KNOTS - 1)
        distance = np.abs(place[:, :, None] - CENTRES).reshape(len(z), len(self.inputs))
        outer, inner = np.maximum(2 - distance, 0), np.maximum(1 - distance, 0)
        return (outer * outer * outer - 4 * inner * inner * inner) / 6

    def onnx_expand(self, z: str, graph: Graph) -> str:
        def cubed_rest(limit: float) -> str:
            rest = graph.apply("Max", graph.add("Sub", graph.constant(limit), distance), 0.0)
            return graph.add("Mul", graph.add("Mul", rest, rest), rest)

        features, low, step = (
            each.repeat(len(CENTRES)) for each in (self.features, self.low, self.step)
        )
        place = graph.apply("Div", graph.apply("Sub", graph.columns(z, features), low), step)
        place = graph.apply("Clip", place, 0.0, KNOTS - 1.0)
        distance = graph.add("Abs", graph.apply("Sub", place, np.resize(CENTRES, len(features))))
        difference = graph.add("Sub", cubed_rest(2.0), graph.apply("Mul", cubed_rest(1.0), 4.0))
        return graph.apply("Div", difference, 6.0)

    @cached_property
    def inputs(self) -> list[tuple[int, ...]]:
        return [(each,) for each in self.features.repeat(len(CENTRES)).tolist()]

    def names(self, own: list[str]) -> list[str]:
        return [f"{own[each]} spline {n + 2}" for each in self.features for n in CENTRES]

    def formulas(self, z: list[str]) -> list[str]:
        return [
            f"B(clip(({z[each]} {-low:+.12g})/{step:.12g}, 0, {KNOTS - 1}) {-centre:+d})"
            for each, low, step in zip(self.features, self.low, self.step, strict=True)
            for centre in CENTRES
        ]
