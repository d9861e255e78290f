"""What a table's features, and the model's use of them, look like along the columns."""

from typing import NamedTuple

import numpy as np

from ...features.feature_map import FeatureMap
from ...features.scaler import NO_SCALING
from ...features.tables.polynomial import TERMS, Polynomial
from ...features.tables.table_features import TableFeatures
from ...runs.model import Model

CURVE_POINTS = 60
MOST_CURVES = 12


class FeaturePicture(NamedTuple):
    name: str
    values: np.ndarray  # on a grid over the two columns, the highest y first
    feature: int | None  # its place among the model's features, unless it is only offered
    term: str = ""  # if it can be switched on and off


class ColumnCurve(NamedTuple):
    name: str
    values: np.ndarray
    scores: np.ndarray  # values × classes: what the column adds to each class's score


def feature_pictures(
    feature_map: FeatureMap, xs: np.ndarray, ys: np.ndarray
) -> list[FeaturePicture]:
    """A picture of each of a plane's features, and of each polynomial term on offer."""
    assert isinstance(feature_map, TableFeatures)
    inputs, shape = np.stack(np.meshgrid(xs, ys[::-1]), axis=-1).reshape(-1, 2), (len(ys), len(xs))
    values, names = feature_map.transform(inputs).T.reshape(-1, *shape), feature_map.feature_names
    pictures = list(map(FeaturePicture, names, values, range(len(names)), strict=True))
    if feature_map.method not in ("linear", "polynomial"):
        return pictures

    own = len(feature_map.own_names)
    numbers = np.flatnonzero(np.isnan(feature_map.encoding.equals))
    offered = Polynomial.of_terms(NO_SCALING, numbers, TERMS)
    expansion = feature_map.expansion
    standardiser = expansion.standardiser if expansion else feature_map.scaler
    products = offered.expand(standardiser.apply(feature_map.unscaled(inputs)[:, :own]))
    used = expansion.inputs if expansion else []
    places = {term: own + place for place, term in enumerate(used)}
    terms = zip(offered.names(names), products.T, offered.inputs, TERMS, strict=True)
    return pictures[:own] + [
        FeaturePicture(name, each.reshape(shape), places.get(factors), term)
        for name, each, factors, term in terms
    ]


def column_curves(model: Model) -> list[ColumnCurve]:
    """For the columns of numbers, or for those that matter most. Each is 0 at its median."""
    feature_map, curves = model.feature_map, []
    assert isinstance(feature_map, TableFeatures)
    typical = feature_map.typical_input
    sizes = feature_map.by_column(np.abs(model.weights).sum(axis=0))
    numbers = [n for n, column in enumerate(feature_map.columns) if column.kind == "number"]
    for number in sorted(sorted(numbers, key=lambda n: -sizes[n])[:MOST_CURVES]):
        column, inputs = feature_map.columns[number], np.tile(typical, (CURVE_POINTS + 1, 1))
        inputs[1:, number] = np.linspace(column.low, column.high, CURVE_POINTS)
        logits = model.logits(feature_map.transform(inputs))
        curves.append(ColumnCurve(column.name, inputs[1:, number], logits[1:] - logits[0]))
    return curves
