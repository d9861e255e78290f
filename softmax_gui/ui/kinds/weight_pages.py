"""What the Weights view shows of a kind: all the weights, and how one class's score is made."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QToolButton, QWidget

from ...core import runs, tr
from ...state.commands.controller import Controller
from ..widgets.bar_table import BarColumn, BarTable
from ..widgets.controls import tool
from ..widgets.layout import holder, row
from ..widgets.text import percent
from .attempt import ShownInput
from .weight_table import WeightTable

MOST_WITHOUT_SEARCH = 10  # features
MOST_PRODUCTS = 8


class WeightPages(QObject):
    opened = Signal(int)  # a class, whose score is to be shown
    changed = Signal()  # they need to be displayed again
    pointed = Signal(str)  # what is under the pointer

    overview: QWidget
    score: QWidget
    tools: list[QWidget]

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller.state)

    def rebuild(self, run: runs.Run) -> None:
        """Called when the data, its features or the theme have changed."""

    def display(self, run: runs.Run, own: ShownInput | None, averages: list[ShownInput]) -> str:
        """Draws the overview, with the user's input if there is one. Returns how to read it."""
        raise NotImplementedError

    def display_score(self, model: runs.Model, number: int, shown: ShownInput) -> None:
        raise NotImplementedError

    def offer_tools(self, run: runs.Run, page: QWidget) -> None:
        """Shows those that go with the page on display, which may be the view's own."""


def flat_tool(
    text: str, tip: str, action: Callable[[], object], is_switch: bool = True
) -> QToolButton:
    """No higher than the sentence beside it."""
    widget = tool(text, tip, action)
    widget.setCheckable(is_switch)
    widget.setStyleSheet("padding-top: 0; padding-bottom: 0; min-height: 0")
    return widget


class ListedWeights(WeightPages):
    score: BarTable

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.listed, self.score = WeightTable(controller), BarTable(tr("How the score is made"))
        self.listed.chosen.connect(self.opened)
        self.listed.search.setStyleSheet("padding-top: 0; padding-bottom: 0")
        self.beside = row((self.listed, 1), spacing=16)
        self.overview, self.tools = holder(self.beside), [self.listed.search]
        self.overview.setFocusProxy(self.listed.table)

    def display(self, run: runs.Run, own: ShownInput | None, averages: list[ShownInput]) -> str:
        return tr("Orange: a larger value favours that class. Click a cell for the class’s score.")

    def offer_tools(self, run: runs.Run, page: QWidget) -> None:
        is_long = run.feature_map.width > MOST_WITHOUT_SEARCH
        self.listed.search.setVisible(page is self.overview and is_long)

    def display_score(self, model: runs.Model, number: int, shown: ShownInput) -> None:
        """The largest products, and the bias."""
        x, names = shown.x, model.feature_map.feature_names
        weights, products = model.weights[number], x * model.weights[number]
        ranked = np.argsort(-np.abs(products), kind="stable")
        top, rest = np.sort(ranked[:MOST_PRODUCTS]), ranked[MOST_PRODUCTS:]
        extras = (
            {tr("{count:,} others", count=len(rest)): products[rest].sum()} if len(rest) else {}
        )
        extras[tr("bias")] = model.bias[number]
        blank = np.full(len(extras), np.nan)
        total = tr(
            "Score {score:+.2f} → {probability}",
            score=model.logits(x[None])[0, number],
            probability=percent(model.classify(x[None])[0, number]),
        )
        self.score.display(
            [*(names[each] for each in top), *extras],
            [
                BarColumn(tr("Input, scaled"), np.append(x[top], blank), "+z.2f", 2),
                BarColumn(tr("× weight"), np.append(weights[top], blank), "+z.2f", 1),
                BarColumn(
                    tr("= product"), np.append(products[top], [*extras.values()]), "+z.2f", 1, total
                ),
            ],
        )
