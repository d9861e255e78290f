"""How tables are shown."""

import numpy as np
from PySide6.QtGui import QImage

from ....core import analysis, tr
from ...widgets.text import shortened
from ..attempt import Attempt
from ..presenter import Presenter
from .input import RowInput
from .plane_controls import TablePlanes
from .weights import TableWeights

MOST_LINES = 4  # about a change


class TablePresenter(Presenter):
    input = RowInput
    weights = TableWeights
    plane = TablePlanes

    def smallest_change(self, attempt: Attempt, target: int) -> analysis.Change | None:
        return analysis.tables.smallest_row_change(attempt.model, attempt.encoded.inputs[0], target)

    def describe_change(
        self, change: analysis.tables.RowChange, values: np.ndarray
    ) -> tuple[str, list[QImage]]:
        return "\n".join(_lines(change, values)), []


def _lines(change: analysis.tables.RowChange, values: np.ndarray) -> list[str]:
    columns = change.columns

    def size(number: int) -> float:
        moved, column = abs(change.after[number] - change.before[number]), columns[number]
        return 1 if column.codes else moved / (column.high - column.low)

    def line(number: int) -> str:
        column = columns[number]
        names = dict(zip(column.codes, column.categories or (), strict=True))
        old, new = (
            names.get(each[number], f"{each[number]:.4g}") for each in (change.before, values)
        )
        return f"{shortened(column.name, 22)}: {shortened(old, 14)} → {shortened(new, 14)}"

    places = sorted(change.places, key=size, reverse=True)
    if len(places) <= MOST_LINES:
        return list(map(line, places))
    rest = tr("{count:,} other columns change by less.", count=len(places) - MOST_LINES + 1)
    return [*map(line, places[: MOST_LINES - 1]), rest]


PRESENTER = TablePresenter
