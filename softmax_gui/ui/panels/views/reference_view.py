"""Our weights beside scikit-learn's solution to the same problem."""

from dataclasses import replace

import numpy as np

from ....core import analysis, features, runs, tr, tr_later, training
from ....state.commands.controller import Controller
from ...widgets.controls import button, tool
from ...widgets.heat_table import HeatTable
from ...widgets.layout import column, holder, row
from ...widgets.text import Line, label, percent
from ...widgets.tiles import Tiles, colour_limit
from .view import View

FIT = tr_later("Fit the reference")
INVITATION = tr_later(
    "With L2, the loss has one lowest point. scikit-learn’s LogisticRegression can find it, "
    "on the same features, rows and penalty."
)


class ReferenceView(View):
    title = tr_later("Reference")
    placeholder = tr_later("scikit-learn’s solution can be fitted here once the data has loaded.")
    needs_training = False
    interval_ms = 1000

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller, controller.state.reference.changed)
        self.fit = button(tr(FIT), tr("It runs in the background"), self._fit_or_cancel)
        self.status = label(role="muted")
        buttons = row(self.fit, self.status, None)
        self.offer = holder(column(None, label(tr(INVITATION), wrap=True), buttons, None))
        self.summaries = Line(), Line()
        self.tiles = Tiles(tr("Our weights")), Tiles(tr("scikit-learn’s weights"))
        self.table = HeatTable(tr("Our weights beside scikit-learn’s"))
        self.biases = tool(
            tr("Biases"), tr("Show the biases, which scikit-learn calls intercepts"), self._redraw
        )
        self.biases.setCheckable(True)
        self.caveat = label(role="warning", wrap=True)
        self._compared: tuple[analysis.Solution, analysis.Reference] | None = None
        ours, theirs = zip(self.summaries, self.tiles, strict=True)
        parts = row((ours[0], 1), self.biases), (ours[1], 1), theirs[0], (theirs[1], 1)
        self.comparison = holder(column(*parts, (self.table, 1), self.caveat, spacing=2))
        self.set_content(column(self.offer, self.comparison))

    def draw(self, run: runs.Run, data: training.TrainingData) -> None:
        task, reference = self.state.reference, self.state.reference.result
        self.offer.setVisible(not reference)
        self.comparison.setVisible(bool(reference))
        self.fit.setText(tr("Cancel") if task.busy else tr(FIT))
        self.status.setText(task.message if task.busy else "")
        if not reference:
            self._compared = None
            self.sentence.setText(tr("How close is this run to the best possible weights?"))
            return
        self.sentence.setText(
            tr("The closer the two penalised losses, the closer this run is to the optimum.")
        )
        self.compute(
            (run.latest, reference),
            lambda: (analysis.evaluate(run.latest.parameters, data, run.settings), reference),
            self._take,
        )

    def rebuild(self, run: runs.Run) -> None:
        self._compared = None

    def _take(self, compared: tuple[analysis.Solution, analysis.Reference]) -> None:
        self._compared = compared
        self._redraw()

    def _fit_or_cancel(self) -> None:
        if self.state.reference.busy:
            self.controller.analysis.cancel_reference()
        else:
            self.controller.analysis.fit_reference()

    def _redraw(self) -> None:
        if not self._compared or not (run := self.state.current.run):
            return
        ours, reference = self._compared
        self.caveat.setText(reference.caveat)
        self.caveat.setVisible(bool(reference.caveat))
        solutions = {tr("Ours"): ours, "scikit-learn": reference.solution}
        summary = (
            tr_later("{name}: penalised loss {loss:.5f}, test accuracy {accuracy}")
            if run.data.test_rows
            else tr_later("{name}: penalised loss {loss:.5f}, training accuracy {accuracy}")
        )
        for line, (name, each) in zip(self.summaries, solutions.items(), strict=True):
            line.setText(
                tr(
                    summary,
                    name=name,
                    loss=each.penalised_loss,
                    accuracy=percent(each.scored.accuracy),
                )
            )
        self._show([replace(run.model, parameters=each.parameters) for each in solutions.values()])

    def _show(self, models: list[runs.Model]) -> None:
        feature_map, classes = models[0].feature_map, models[0].classes
        has_pictures = isinstance(feature_map, features.ImageFeatures)
        as_pictures = has_pictures and not self.biases.isChecked()
        self.biases.setVisible(has_pictures)
        self.table.setVisible(not as_pictures)
        for tiles in self.tiles:
            tiles.setVisible(as_pictures)
        if not isinstance(feature_map, features.ImageFeatures):
            grids = [np.vstack([each.weights.T, each.bias]) for each in models]
            headings = [heading for name in classes for heading in (name, tr("reference"))]
            self.table.set_labels([*feature_map.feature_names, tr("bias")], headings)
            self.table.set_numbers(np.stack(grids, axis=2).reshape(len(grids[0]), -1), 1)
        elif as_pictures:
            limit = max(colour_limit(each.weights) for each in models)
            for tiles, model in zip(self.tiles, models, strict=True):
                tiles.display(model.weights, classes, feature_map, limit)
        else:
            self.table.set_labels([tr("Ours"), "scikit-learn"], classes, len(classes))
            self.table.set_numbers(np.array([each.bias for each in models]), 1)
