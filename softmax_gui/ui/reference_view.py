"""Our weights beside scikit-learn's solution to the same problem."""

from dataclasses import replace

import numpy as np

from ..control.controller import Controller
from ..core import ImagePipeline, Reference, Run, Solution, TrainingData, judge
from .heat_table import HeatTable
from .tiles import Tiles, colour_limit
from .view import View
from .widgets import Line, button, column, holder, label, percent, row, tool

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
        checker = controller.checker
        self.fit = button("Fit the reference", "Runs in the background", checker.fit)
        self.cancel = button("Cancel", "Stop fitting", checker.task.cancel)
        self.status = label(role="muted")
        self.offer = holder(
            column(
                None,
                label(INVITATION, wrap=True),
                row(self.fit, self.cancel, self.status, None),
                None,
            )
        )
        self.summaries = Line(), Line()
        self.tiles = Tiles("Our weights"), Tiles("scikit-learn’s weights")
        self.table = HeatTable("Our weights beside scikit-learn’s", letters=7)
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
        self.fit.setVisible(not task.busy)
        self.cancel.setVisible(task.busy)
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

    def _redraw(self) -> None:
        if not self._compared or not (run := self.controller.run):
            return
        ours, reference = self._compared
        self.caveat.setText(reference.caveat)
        self.caveat.setVisible(bool(reference.caveat))
        solutions, rows = (ours, reference.solution), run.data.scored_on.lower()
        for line, name, each in zip(
            self.summaries, ("Ours", "scikit-learn"), solutions, strict=True
        ):
            line.setText(
                f"{name}: penalised loss {each.penalised_loss:.5f}, "
                f"{rows} accuracy {percent(each.scored.accuracy)}"
            )
        models, pipeline = (
            [replace(run.model, parameters=each.parameters) for each in solutions],
            run.pipeline,
        )
        as_pictures = isinstance(pipeline, ImagePipeline) and not self.biases.isChecked()
        self.biases.setVisible(isinstance(pipeline, ImagePipeline))
        self.table.setVisible(not as_pictures)
        for tiles in self.tiles:
            tiles.setVisible(as_pictures)
        classes = run.data.classes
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
