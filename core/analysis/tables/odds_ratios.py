"""By how much each of a table's features multiplies the odds."""

import math

import numpy as np

from ...features.tables.fitted_column import FittedColumn
from ...features.tables.table_features import TableFeatures
from ...runs.model import Model
from ...support.translation import tr


def odds_ratios(model: Model) -> tuple[list[str], np.ndarray]:
    """For linear features: a name for each, and the logarithms (features × classes but the first).

    Each is by how much the odds of a class against the first are multiplied: for a round step of a
    number, or for a category in place of the commonest.
    """
    assert isinstance(model.feature_map, TableFeatures)
    unscaled, _ = model.feature_map.scaler.folded_into(model.weights, model.bias)
    logs, names = (unscaled[1:] - unscaled[0]).T, list[str]()
    for column in model.feature_map.columns:
        own, start = column.features, len(names)
        shifts = logs[start : start + len(own)].copy()
        for place, feature in enumerate(own):
            if math.isnan(feature.equals):
                step = _round_step(column)
                logs[start + place] *= step
                names.append(tr("{name}, per {step:,g}", name=feature.name, step=step))
            elif feature.part == "gap":
                names.append(feature.name)
            else:
                alike = [n for n, each in enumerate(own) if each.part == feature.part]
                base = next((n for n in alike if own[n].equals == column.typical), alike[0])
                logs[start + place] -= shifts[base]
                names.append(
                    tr("{name} (baseline)", name=feature.name) if place == base else feature.name
                )
    return names, logs


def _round_step(column: FittedColumn) -> float:
    """A power of ten that is a fair part of the range, and at least 1 for whole numbers."""
    if column.kind != "number":
        return 1
    step = 10.0 ** math.floor(math.log10((column.high - column.low) / 2 or 1))
    is_whole = not (column.low % 1 or column.high % 1 or column.typical % 1)
    return max(step, 1) if is_whole else step
