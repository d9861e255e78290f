"""Our weights beside scikit-learn's solution to the same problem."""

from dataclasses import replace

import numpy as np

from ...control.controller import Controller
from ...core import ImagePipeline, Model, Reference, Run, Solution, TrainingData, judge
from ..widgets.controls import button, tool
from ..widgets.heat_table import HeatTable
from ..widgets.layout import column, holder, row
from ..widgets.text import Line, label, percent
from ..widgets.tiles import Tiles, colour_limit
from .view import View

FIT = "Fit the reference"
INVITATION = (
    "With L2, the loss has one lowest point. scikit-learn’s LogisticRegression can find it, "
    "on the same features, rows and penalty."
)


class ReferenceView(View):
    title = "Reference"
    placeholder = "scikit-learn’s solution can be fitted here once the data has loaded."
    needs_training = False
    rest_ms = 1000

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.fit = button(FIT, "It runs in the background", self._fit_or_cancel)
        self.status = label(role="muted")
        buttons = row(self.fit, self.status, None)
        self.offer = holder(column(None, label(INVITATION, wrap=True), buttons, None))
        self.summaries = Line(), Line()
        self.tiles = Tiles("Our weights"), Tiles("scikit-learn’s weights")
        self.table = HeatTable("Our weights beside scikit-learn’s")
        self.biases = tool(
            "Biases", "Show the biases, which scikit-learn calls intercepts", self._redraw
        )
        self.biases.setCheckable(True)
        self.caveat = label(role="warning", wrap=True)
        self._compared: tuple[Solution, Reference] | None = None
        ours, theirs = zip(self.summaries, self.tiles, strict=True)
        parts = row((ours[0], 1), self.biases), (ours[1], 1), theirs[0], (theirs[1], 1)
        self.comparison = holder(column(*parts, (self.table, 1), self.caveat, spacing=2))
        self.set_content(column(self.offer, self.comparison))

    def draw(self, run: Run, data: TrainingData) -> None:
        task, reference = self.controller.checker.task, self.controller.checker.reference
        self.offer.setVisible(not reference)
        self.comparison.setVisible(bool(reference))
        self.fit.setText("Cancel" if task.busy else FIT)
        self.status.setText(task.message if task.busy else "")
        if not reference:
            self._compared = None
            self.sentence.setText("How close is this run to the best possible weights?")
            return
        self.sentence.setText(
            "The closer the two penalised losses, the closer this run is to the optimum."
        )
        self.compute(
            (run.latest, reference),
            lambda: (judge(run.latest.parameters, data, run.settings), reference),
            self._take,
        )

    def rebuild(self, run: Run) -> None:
        self._compared = None

    def _take(self, compared: tuple[Solution, Reference]) -> None:
        self._compared = compared
        self._redraw()

    def _fit_or_cancel(self) -> None:
        checker = self.controller.checker
        if checker.task.busy:
            checker.task.cancel()
        else:
            checker.fit()

    def _redraw(self) -> None:
        if not self._compared or not (run := self.controller.run):
            return
        ours, reference = self._compared
        self.caveat.setText(reference.caveat)
        self.caveat.setVisible(bool(reference.caveat))
        solutions = {"Ours": ours, "scikit-learn": reference.solution}
        for line, (name, each) in zip(self.summaries, solutions.items(), strict=True):
            accuracy = f"{run.data.scored_on.lower()} accuracy {percent(each.scored.accuracy)}"
            line.setText(f"{name}: penalised loss {each.penalised_loss:.5f}, {accuracy}")
        self._show([replace(run.model, parameters=each.parameters) for each in solutions.values()])

    def _show(self, models: list[Model]) -> None:
        pipeline, classes = models[0].pipeline, models[0].classes
        as_pictures = isinstance(pipeline, ImagePipeline) and not self.biases.isChecked()
        self.biases.setVisible(isinstance(pipeline, ImagePipeline))
        self.table.setVisible(not as_pictures)
        for tiles in self.tiles:
            tiles.setVisible(as_pictures)
        if not isinstance(pipeline, ImagePipeline):
            grids = [np.vstack([each.weights.T, each.bias]) for each in models]
            headings = [heading for name in classes for heading in (name, "reference")]
            self.table.set_labels([*pipeline.feature_names, "bias"], headings)
            self.table.set_numbers(np.stack(grids, axis=2).reshape(len(grids[0]), -1), 1)
        elif as_pictures:
            limit = max(colour_limit(each.weights) for each in models)
            for tiles, model in zip(self.tiles, models, strict=True):
                tiles.display(model.weights, classes, pipeline, limit)
        else:
            self.table.set_labels(["ours", "scikit-learn"], classes, len(classes))
            self.table.set_numbers(np.array([each.bias for each in models]), 1)
