"""This run beside scikit-learn's solution to the same problem."""

from dataclasses import replace

import numpy as np

from ....core import analysis, runs, tr, tr_later
from ....state.commands.controller import Controller
from ...kinds.presenter import presenter_for
from ...panel import Panel
from ...theme import colour_limit
from ...widgets.controls import tool
from ...widgets.heat_table import HeatTable
from ...widgets.layout import column, holder, row
from ...widgets.text import label, percent
from ...widgets.tiles import Tiles


class Comparison(Panel):
    """It shows the figures. `weights` is a widget of its own, for a place with more room."""

    interval_ms = 1000

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller, controller.state.reference.changed)
        self.figures = label(role="caption", wrap=True)
        self.caveat = label(role="warning", wrap=True)
        self.setLayout(column(self.figures, self.caveat, spacing=2))
        self.tiles = Tiles(tr("This run’s weights")), Tiles(tr("The optimum’s weights"))
        self.table = HeatTable(tr("This run’s weights beside the optimum’s"))
        self.biases = tool(
            tr("Biases"), tr("Show the biases, which scikit-learn calls intercepts"), self._redraw
        )
        self.biases.setCheckable(True)
        ours, theirs = (
            column(label(each.accessibleName(), "caption"), (each, 1), spacing=0)
            for each in self.tiles
        )
        self._pictures = holder(column((ours, 1), (theirs, 1), spacing=2))
        self.weights = holder(row((self._pictures, 1), (self.table, 1), column(self.biases, None)))
        self._compared: tuple[analysis.Solution, analysis.Reference] | None = None

    def refresh(self) -> None:
        run, data, task = self.state.current.run, self.state.current.data, self.state.reference
        reference = task.result
        self.caveat.setVisible(bool(reference and reference.caveat))
        if not (run and data and reference):
            self._compared = None
            self.figures.setText(task.message if task.busy else "")
            return
        self.caveat.setText(reference.caveat)
        self.compute(
            (run.latest, reference),
            lambda: (analysis.evaluate(run.latest.parameters, data, run.settings), reference),
            self._take,
        )

    def _take(self, compared: tuple[analysis.Solution, analysis.Reference]) -> None:
        if compared[1] is self.state.reference.result:
            self._compared = compared
            self._redraw()

    def _redraw(self) -> None:
        if not self._compared or not (run := self.state.current.run):
            return
        ours, theirs = self._compared[0], self._compared[1].solution
        accuracies = (
            tr_later("Test accuracy {ours}; optimum {theirs}")
            if run.data.test_rows
            else tr_later("Training accuracy {ours}; optimum {theirs}")
        )
        lines = (
            tr("Objective here: {value:.5f}", value=ours.penalised_loss),
            tr("At the optimum: {value:.5f}", value=theirs.penalised_loss),
            tr(
                accuracies,
                ours=percent(ours.scored.accuracy),
                theirs=percent(theirs.scored.accuracy),
            ),
        )
        self.figures.setText("\n".join(lines))
        for each in (*self.tiles, self.table):
            each.grey_zeros = run.settings.l1 > 0
        self._show([replace(run.model, parameters=each.parameters) for each in (ours, theirs)])

    def _show(self, models: list[runs.Model]) -> None:
        feature_map, classes = models[0].feature_map, models[0].classes
        painter = presenter_for(self.state.kind).painter(feature_map)
        as_pictures = bool(painter) and not self.biases.isChecked()
        self.biases.setVisible(bool(painter))
        self.table.setVisible(not as_pictures)
        self._pictures.setVisible(as_pictures)
        if not painter:
            grids = [np.vstack([each.weights.T, each.bias]) for each in models]
            headings = [heading for name in classes for heading in (name, tr("optimum"))]
            self.table.set_labels([*feature_map.feature_names, tr("bias")], headings)
            self.table.set_numbers(np.stack(grids, axis=2).reshape(len(grids[0]), -1), 1)
        elif as_pictures:
            limit = max(colour_limit(each.weights) for each in models)
            for tiles, model in zip(self.tiles, models, strict=True):
                tiles.display(model.weights, classes, painter, limit)
        else:
            self.table.set_labels([tr("this run"), tr("optimum")], classes, len(classes))
            self.table.set_numbers(np.array([each.bias for each in models]), 1)
