"""The confusion matrix, with each class's precision and recall."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtGui import QColor

from .....core import analysis, runs, tr, tr_later
from ....theme import colour_ramp, theme
from ....widgets.heat_table import HeatTable
from ....widgets.layout import row
from .page import Listing, Page

MOST_WITH_INTERVALS = 3  # classes, beyond which the cells are too narrow


class ConfusionMatrix(HeatTable):
    def __init__(self) -> None:
        super().__init__(tr("Confusion matrix"), letters=4)

    def set_classes(self, classes: tuple[str, ...]) -> None:
        self.set_labels([*classes, tr("precision")], [*classes, tr("recall")], len(classes))

    def display(self, counts: np.ndarray, intervals: list[Any] | None = None) -> None:
        # Mistakes get a scale of their own, or they would vanish beside the right answers.
        wrong, colours = counts - np.diag(counts.diagonal()), theme()
        ramp = colour_ramp((colours.window, colours.diverging[3]))
        shades = ramp.take(254 * wrong // max(wrong.max(), 1))
        np.fill_diagonal(shades, QColor(colours.batches).rgba())
        shades = np.pad(shades, (0, 1), constant_values=QColor(colours.surface).rgba())
        shares = analysis.precision_and_recall(counts)
        if intervals and len(counts) <= MOST_WITH_INTERVALS:
            pairs = zip(shares, intervals, strict=True)
            texts = [list(map(analysis.with_interval, *pair, strict=True)) for pair in pairs]
        else:
            texts = [list(map(analysis.percent_text, each)) for each in shares]
        self.set_cells(shades, partial(_cell_text, counts, texts[0], texts[1]))


class ConfusionPage(Page):
    title = tr_later("Confusion")

    def __init__(self) -> None:
        super().__init__()
        self.matrix = ConfusionMatrix()
        self.matrix.selectionModel().currentChanged.connect(self.listed)
        self.sentence = tr("Rows are true classes, and columns are answers.")
        self.setLayout(row(self.matrix))

    def rebuild(self, run: runs.Run) -> None:
        super().rebuild(run)
        self.matrix.set_classes(self.classes)

    def display(self, results: analysis.Results, prepared: None) -> None:
        self.matrix.display(results.counts, results.intervals)

    def lister(self) -> Callable[[analysis.Results], Listing] | None:
        cell, classes = self.matrix.currentIndex(), self.classes
        truth, answer, margin = cell.row(), cell.column(), len(classes)
        if not cell.isValid() or truth == answer == margin:
            return None
        if answer == margin:
            caption, names = tr_later("Missed: {name} ({count:,})"), {"name": classes[truth]}
        elif truth == margin:
            caption = tr_later("Wrongly called {name} ({count:,})")
            names = {"name": classes[answer]}
        else:
            caption = tr_later("{truth} read as {answer} ({count:,})")
            names = {"truth": classes[truth], "answer": classes[answer]}

        def listing(results: analysis.Results) -> Listing:
            is_truth = ~results.is_right if truth == margin else results.rows.y == truth
            is_answer = ~results.is_right if answer == margin else results.answers == answer
            places = results.surest_mistakes_first(is_truth & is_answer)
            return Listing(tr(caption, count=len(places), **names), places, results.confidence)

        return listing


def _cell_text(
    counts: np.ndarray, precision: list[str], recall: list[str], row: int, column: int
) -> str:
    last = len(counts)
    if max(row, column) < last:
        return str(counts[row, column] or "")
    if row == column:
        return ""
    return recall[row] if column == last else precision[column]
