"""Weights by the names of their features, grouped by part with the most important first."""

import math
import time
from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit

from ...core import analysis, runs, tr
from ...state.commands.controller import Controller
from ..panel import Panel
from ..theme import colour_ramp, theme
from ..widgets.class_weights import LEAST_LIMIT
from ..widgets.heat_table import HeatTable
from ..widgets.layout import named, row


class WeightTable(Panel):
    chosen = Signal(int)  # a class
    interval_ms = 100

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.table = HeatTable(tr("Weights"))
        self.table.name_share = 0.5
        self.table.chosen.connect(self._choose)
        self.search = named(
            QLineEdit(placeholderText=tr("Search"), clearButtonEnabled=True),
            tr("Search the features"),
        )
        self.search.setFixedWidth(16 * self.fontMetrics().averageCharWidth())
        self.search.textChanged.connect(self.redraw)
        # If set, it gives names and the logarithms of odds ratios, to show in place of the weights.
        self.odds_of: Callable[[runs.Model], tuple[list[str], np.ndarray]] | None = None
        self._groups: list[analysis.Group] = []
        self._ranked_at = -math.inf
        self.setLayout(row(self.table))

    def rebuild(self, run: runs.Run) -> None:
        self._groups, self._ranked_at = [], -math.inf
        self.search.clear()
        self.table.set_labels([], [])

    def refresh(self) -> None:
        run, data = self.state.current.run, self.state.current.data
        if not run:
            return
        # Rows that changed places ten times a second could not be read.
        if not self.state.current.running or time.monotonic() > self._ranked_at + 1:
            self._ranked_at, rows = time.monotonic(), data.train if data else None
            self.compute(
                run.latest, partial(analysis.groups_by_importance, run.model, rows), self._take
            )
        self.redraw()

    def _take(self, groups: list[analysis.Group]) -> None:
        self._groups = groups
        self.redraw()

    def redraw(self) -> None:
        if not self._groups or not (run := self.state.current.run):
            return
        model, as_odds, wanted = run.model, bool(self.odds_of), self.search.text().casefold()
        names, values = (
            self.odds_of(model)
            if self.odds_of
            else (model.feature_map.feature_names, model.weights.T)
        )
        order, importances = list[int](), dict[int, float]()
        for group in self._groups:
            if found := [each for each in group.features if wanted in names[each].casefold()]:
                importances[len(order)] = group.importance
                order += found
        labels, values = [names[each] for each in order], values[order]
        if as_odds:
            headings = [
                tr("{name} against {first}", name=name, first=model.classes[0])
                for name in model.classes[1:]
            ]
        else:
            headings, values = list(model.classes), np.vstack([values, model.bias])
            labels.append(tr("bias"))
        self.table.grey_zeros = run.settings.l1 > 0 and not as_odds
        self.table.set_labels(
            labels, [*headings, tr("importance")], 0 if as_odds else len(headings)
        )
        shades, text = self.table.number_cells(values, LEAST_LIMIT, 3)
        sizes = np.array([importances.get(row, 0) for row in range(len(labels))])
        ramp = colour_ramp((theme().surface, theme().batches))
        bars = ramp.take((254 * sizes / (sizes.max(initial=0) or 1)).astype(int))

        def cell_text(row: int, column: int) -> str:
            if column == len(headings):
                return f"{importances[row]:.2f}" if row in importances else ""
            return (
                f"× {math.exp(min(values[row, column], 700)):.3g}" if as_odds else text(row, column)
            )

        self.table.group_starts = set(importances) if len(importances) < len(order) else set()
        self.table.set_cells(np.column_stack([shades, bars]), cell_text)

    def _choose(self, _: int, column: int) -> None:
        if (run := self.state.current.run) and (number := column + bool(self.odds_of)) < len(
            run.data.classes
        ):
            self.chosen.emit(number)
