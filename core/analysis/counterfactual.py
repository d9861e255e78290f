"""The smallest change of an input that makes the model give another answer.

A change is measured by its Euclidean length: in grey levels for a picture, and in each column's
range for a row.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from ..features.images.image_features import ImageFeatures
from ..features.tables.fitted_column import UNSEEN
from ..runs.model import Model

MARGINS = (0.05, 0.2, 1)  # by which the new answer's logit must lead. Rounding may undo the first.
CATEGORY_COST = 0.25  # a switch of category counts as half of a column's range
MOST_SWITCHES, ROUNDS, TRIES = 6, 8, 1000
STEP = 0.002  # for slopes, as a share of a column's range


@dataclass(frozen=True, eq=False)
class Change:
    """A change of a table's row, or of a picture's unscaled features."""

    model: Model
    before: np.ndarray
    after: np.ndarray

    def at(self, share: float) -> np.ndarray:
        """Part of the way. Categories switch one after another."""
        values = self.before + share * (self.after - self.before)
        if not (columns := self.model.feature_map.columns):
            return np.rint(values).astype(np.uint8)
        switched = [n for n in self.places if columns[n].codes]
        for turn, number in enumerate(switched, 1):
            is_done = share >= turn / (len(switched) + 1)
            values[number] = (self.after if is_done else self.before)[number]
        return values

    @property
    def places(self) -> list[int]:
        """The places of the values that change."""
        return np.flatnonzero(np.abs(self.after - self.before) > 0).tolist()

    def probabilities(self, share: float) -> np.ndarray:
        """What the model answers part of the way through the change."""
        model, values = self.model, self.at(share)[None]
        if model.feature_map.columns:
            return model.probabilities(values)[0]
        return model.classify(model.feature_map.scaler.apply(values))[0]


def smallest_change(model: Model, values: np.ndarray, target: int) -> Change | None:
    """None if no valid input was found that gets this answer."""
    if isinstance(model.feature_map, ImageFeatures):
        x = model.feature_map.extract(values[None])[0].astype(float)
        change = _of_picture(model.deciding, x, target)
    else:
        change = _RowSearch(model.deciding, values, target).best()
    return change and replace(change, model=model)


def _of_picture(model: Model, x: np.ndarray, target: int) -> Change | None:
    weights, bias = model.feature_map.scaler.folded_into(model.weights, model.bias)
    for margin in MARGINS:
        shift = _shortest(255 * weights, weights @ x + bias, target, margin, -x / 255, 1 - x / 255)
        change = Change(model, x, x + 255 * shift)
        if change.probabilities(1).argmax() == target:
            return change
    return None


def _shortest(
    slopes: np.ndarray,
    logits: np.ndarray,
    target: int,
    margin: float,
    low: np.ndarray,
    high: np.ndarray,
) -> np.ndarray:
    """The shortest d from low to high, for which the target leads in logits + slopes · d.

    It is found through the dual problem, which has one unknown for each other class.
    """
    from scipy.optimize import minimize  # slow to import

    gains = np.delete(slopes[target] - slopes, target, axis=0)
    needed = np.delete(logits - logits[target] + margin, target)
    sizes = np.linalg.norm(gains, axis=1) + 1e-12
    gains, needed = gains / sizes[:, None], needed / sizes

    def dual(multipliers: np.ndarray) -> tuple[float, np.ndarray]:
        shift = (multipliers @ gains).clip(low, high)
        excess = gains @ shift - needed
        return multipliers @ excess - shift @ shift / 2, excess

    limits, options = [(0, 1e4)] * len(needed), {"ftol": 1e-14, "gtol": 1e-8, "maxiter": 300}
    found = minimize(dual, np.zeros(len(needed)), jac=True, bounds=limits, options=options)
    return (found.x @ gains).clip(low, high)


class _RowSearch:
    """It is exact for linear features and numbers. Otherwise it keeps the best that it finds."""

    def __init__(self, model: Model, row: np.ndarray, target: int) -> None:
        self._model, self._row, self._target = model, row, target
        columns = model.feature_map.columns
        self._free = [
            n
            for n, each in enumerate(columns)
            if each.kind == "number" and each.high > each.low and not each.is_gap(row[n])
        ]
        low, high = np.reshape([(columns[n].low, columns[n].high) for n in self._free], (-1, 2)).T
        self._spans, now = high - low, row[self._free]
        # A value that is outside its range may stay there.
        self._low = np.minimum(low - now, 0) / self._spans
        self._high = np.maximum(high - now, 0) / self._spans

    def best(self) -> Change | None:
        row, found, least = self._row, None, math.inf
        for switches in range(MOST_SWITCHES + 1):
            for shift in self._shifts(row):
                if (cost := switches * CATEGORY_COST + shift @ shift) < least:
                    found, least = self._moved(row, shift[None])[0], cost
            if least <= (switches + 1) * CATEGORY_COST or not len(others := self._switched(row)):
                break
            row = others[self._leads(others).argmax()]
        return None if found is None else Change(self._model, self._row, found)

    def _shifts(self, row: np.ndarray) -> Iterator[np.ndarray]:
        """Changes of the numbers that give the answer."""
        starts, is_linear = [np.zeros(len(self._free))], self._model.feature_map.kind == "linear"
        if not is_linear:  # the slopes here may lead nowhere, as in the middle of a ring
            random = np.random.default_rng(0)
            tries = random.uniform(self._low, self._high, (TRIES, len(self._free)))
            tries = tries[self._leads(self._moved(row, tries)) > 0]
            starts += sorted(tries, key=np.linalg.norm)[:1]
        for shift in starts:
            for _ in range(2 if is_linear else ROUNDS):
                if self._leads(self._moved(row, shift[None]))[0] > 0:
                    yield shift
                if self._free:
                    shift = self._improved(row, shift)

    def _improved(self, row: np.ndarray, shift: np.ndarray) -> np.ndarray:
        """The solution for the slopes at this shift."""
        probes = shift + STEP * np.eye(len(shift) + 1, len(shift))
        logits = self._logits(self._moved(row, probes))  # the last is at the shift itself
        here, slopes = logits[-1], (logits[:-1] - logits[-1]).T / STEP
        return _shortest(
            slopes, here - slopes @ shift, self._target, MARGINS[0], self._low, self._high
        )

    def _moved(self, row: np.ndarray, shifts: np.ndarray) -> np.ndarray:
        rows = np.tile(row, (len(shifts), 1))
        rows[:, self._free] += shifts * self._spans
        return rows

    def _switched(self, row: np.ndarray) -> np.ndarray:
        """The rows with one more category switched."""
        options = [
            (number, code)
            for number, column in enumerate(self._model.feature_map.columns)
            for code in column.codes
            if code not in (row[number], UNSEEN) and row[number] == self._row[number]
        ]
        rows = np.tile(row, (len(options), 1))
        for each, (number, code) in zip(rows, options, strict=True):
            each[number] = code
        return rows

    def _logits(self, rows: np.ndarray) -> np.ndarray:
        return self._model.logits(self._model.feature_map.transform(rows))

    def _leads(self, rows: np.ndarray) -> np.ndarray:
        logits = self._logits(rows)
        return logits[:, self._target] - np.delete(logits, self._target, axis=1).max(axis=1)
