"""The smallest change of a row, by its Euclidean length in each column's range."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ...features.tables.fitted_column import UNSEEN, FittedColumn
from ...features.tables.table_features import TableFeatures
from ...runs.model import Model
from ..counterfactual import MARGINS, Change, shortest_shift

CATEGORY_COST = 0.25  # a switch of category counts as half of a column's range
MOST_SWITCHES, ROUNDS, TRIES = 6, 8, 1000
STEP = 0.002  # for slopes, as a share of a column's range


@dataclass(frozen=True, eq=False)
class RowChange(Change):
    columns: tuple[FittedColumn, ...]

    def at(self, share: float) -> np.ndarray:
        """Categories switch one after another."""
        values = self.before + share * (self.after - self.before)
        switched = [n for n in self.places if self.columns[n].codes]
        for turn, number in enumerate(switched, 1):
            is_done = share >= turn / (len(switched) + 1)
            values[number] = (self.after if is_done else self.before)[number]
        return values

    @property
    def places(self) -> list[int]:
        """Those of the values that change."""
        return np.flatnonzero(np.abs(self.after - self.before) > 0).tolist()

    def probabilities(self, share: float) -> np.ndarray:
        return self.model.probabilities(self.at(share)[None])[0]


def smallest_row_change(model: Model, row: np.ndarray, target: int) -> RowChange | None:
    """None if no valid row was found that gets this answer."""
    table = model.feature_map
    assert isinstance(table, TableFeatures)
    found = _RowSearch(model.deciding, table, row, target).best()
    return None if found is None else RowChange(model, row, found, table.columns)


class _RowSearch:
    """It is exact for linear features and numbers. Otherwise it keeps the best that it finds."""

    def __init__(self, model: Model, table: TableFeatures, row: np.ndarray, target: int) -> None:
        self._model, self._table, self._row, self._target = model, table, row, target
        columns = table.columns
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

    def best(self) -> np.ndarray | None:
        row, found, least = self._row, None, math.inf
        for switches in range(MOST_SWITCHES + 1):
            for shift in self._shifts(row):
                if (cost := switches * CATEGORY_COST + shift @ shift) < least:
                    found, least = self._moved(row, shift[None])[0], cost
            if least <= (switches + 1) * CATEGORY_COST or not len(others := self._switched(row)):
                break
            row = others[self._leads(others).argmax()]
        return found

    def _shifts(self, row: np.ndarray) -> Iterator[np.ndarray]:
        """Changes of the numbers that give the answer."""
        starts, is_linear = [np.zeros(len(self._free))], not self._table.expansion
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
        return shortest_shift(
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
            for number, column in enumerate(self._table.columns)
            for code in column.codes
            if code not in (row[number], UNSEEN) and row[number] == self._row[number]
        ]
        rows = np.tile(row, (len(options), 1))
        for each, (number, code) in zip(rows, options, strict=True):
            each[number] = code
        return rows

    def _logits(self, rows: np.ndarray) -> np.ndarray:
        return self._model.logits(self._table.transform(rows))

    def _leads(self, rows: np.ndarray) -> np.ndarray:
        logits = self._logits(rows)
        return logits[:, self._target] - np.delete(logits, self._target, axis=1).max(axis=1)
