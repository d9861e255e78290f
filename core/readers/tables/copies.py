"""Finds columns that repeat another, whose effect a model would share out among them."""

from collections import defaultdict

import numpy as np

from ...data.dataset import Column

SAMPLE_ROWS = 200
LEAST_ROWS = 50  # with fewer, two columns of yes and no can agree by chance
LEAST_OFF_MODE = 5  # as can two that are nearly constant


def copied_columns(inputs: np.ndarray, columns: dict[int, Column]) -> dict[int, int]:
    """By place: each that is an earlier one in other units or under other names, and that one."""
    copies, seen = {}, defaultdict[bytes, list[int]](list)
    sample = inputs[:: len(inputs) // SAMPLE_ROWS + 1]
    for place, column in columns.items() if len(inputs) >= LEAST_ROWS else ():
        if column.date_order:
            continue
        # Copies have their equal values in the same rows, and numbers are also in proportion.
        key = _shape(sample[:, place], column).round(3) + 0.0
        alike = seen[key.tobytes()]
        own = _shape(inputs[:, place], column) if alike else key
        for other in alike[:3]:
            is_same = np.allclose(own, _shape(inputs[:, other], columns[other]), 1e-6, 1e-6)
            if is_same and np.count_nonzero(own != np.median(own)) >= LEAST_OFF_MODE:
                copies[place] = other
                break
        else:
            alike.append(place)
    return copies


@np.errstate(all="ignore")
def _shape(values: np.ndarray, column: Column) -> np.ndarray:
    """Categories are numbered as they appear. Numbers are scaled to start with 0 and then 1."""
    if column.categories:
        _, firsts, places = np.unique(values, return_index=True, return_inverse=True)
        return firsts.argsort().argsort()[places].astype(float)
    known = values[~np.isnan(values)]
    steps = known - known[:1]
    scaled = (values - known[0]) / steps[np.argmax(steps != 0)] if steps.any() else 0 * values
    return np.nan_to_num(scaled, nan=np.pi)
