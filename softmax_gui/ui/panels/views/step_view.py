"""One real update, stage by stage, beside the source that computes it."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedLayout, QTabBar, QWidget

from ....core import analysis, features, maths, runs, tr, tr_later, training
from ....state.commands.controller import Controller
from ...theme import colour_limit
from ...widgets.class_weights import ClassWeights
from ...widgets.heat_table import HeatTable
from ...widgets.layout import column, named, row
from ...widgets.source_code import SourceCode
from ...widgets.text import label
from ...widgets.tiles import Tiles
from .step_stages import STAGES, Stage
from .view import View

MOST_ROWS, MOST_PICTURES = 200, 8


class StepView(View):
    title = tr_later("One step")
    placeholder = tr_later("One update appears here, stage by stage, once the data has loaded.")
    needs_training = False
    interval_ms = 300

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.step: analysis.Step | None = None
        self.stages = named(QTabBar(drawBase=False, expanding=False), tr("Stage of the update"))
        for stage in STAGES:
            self.stages.addTab(tr(stage.title))
        self.stages.currentChanged.connect(self._show_stage)
        self.numbers, self.pictures = HeatTable(tr("Numbers for each row")), Tiles(tr("The batch"))
        self.pictures.class_colours = False
        self.weights = ClassWeights(tr("Numbers for each weight"))
        self._displays = QStackedLayout()
        for each in (self.numbers, self.pictures, self.weights):
            self._displays.addWidget(each)
        self.formula = label(role="heading", wrap=True)
        self.shapes = label(role="caption", wrap=True)
        self.formula.setTextFormat(Qt.TextFormat.RichText)  # it never holds a user's text
        self.source = SourceCode()
        words = column(self.formula, self.shapes, (self.source, 1), spacing=2)
        body = row((self._displays, 4), (words, 3), spacing=12)
        self.set_content(column(self.stages, (body, 1), spacing=4))

    def rebuild(self, run: runs.Run) -> None:
        self.step = None

    def draw(self, run: runs.Run, data: training.TrainingData) -> None:
        self.compute(run.latest, lambda: analysis.follow_step(run, data), self._take)

    def _take(self, step: analysis.Step) -> None:
        self.step = step
        self._show_stage()

    def _show_stage(self) -> None:
        if not (step := self.step):
            return
        sentence = (
            tr_later("Follow update {number:,} from left to right. Rewind for any other.")
            if step.is_past
            else tr_later(
                "Follow update {number:,}, the next one, from left to right. Press Step to make it."
            )
        )
        self.sentence.setText(tr(sentence, number=step.number))
        stage = STAGES[self.stages.currentIndex()]
        self._explain(stage, step)
        self._displays.setCurrentWidget(self._display(stage, step))

    def _explain(self, stage: Stage, step: analysis.Step) -> None:
        (n, d), k = step.x.shape, len(step.model.classes)
        loss = step.losses[:, 1].mean(dtype=float)
        formula = tr(stage.formula, n=n, l2=step.settings.l2, rate=step.rate, loss=loss)
        if step.settings.balance and stage.field == "errors":
            formula = tr("{formula}, times the class’s weight", formula=formula)
        if step.settings.l1 and stage.field == "after":
            formula = tr("{formula}; then L1 moves <i>W</i> towards 0", formula=formula)
        self.formula.setText(
            f'<span style="font-family: serif; font-weight: normal"><big>{formula}</big></span>'
        )
        shapes = tr(stage.shapes, n=n, d=d, k=k)
        if getattr(step, stage.field).ndim == 1 and step.model.feature_map.columns:
            shapes = tr("{shapes}, shown transposed", shapes=shapes)
        self.shapes.setText(shapes)
        self.source.display(stage.source or maths.OPTIMIZERS[step.settings.optimizer].step)

    def _display(self, stage: Stage, step: analysis.Step) -> QWidget:
        """Shows the stage's values in the widget that suits them, and returns it."""
        values, model = np.nan_to_num(getattr(step, stage.field)), step.model
        if values.ndim == 1:
            limit = 0 if stage.field == "gradient" else colour_limit(model.weights)
            self.weights.display(replace(model, parameters=values), limit, decimals=4)
            return self.weights
        truths = tuple(model.classes[each] for each in step.labels[:MOST_ROWS])
        if stage.field == "losses":
            self.numbers.set_labels(truths, (tr("P[true class]"), tr("−ln P[true class]")))
        elif stage.field != "x":
            self.numbers.set_labels(truths, model.classes, len(model.classes))
        elif isinstance(model.feature_map, features.ImageFeatures):
            self.pictures.display(values[:MOST_PICTURES], truths, model.feature_map)
            return self.pictures
        else:
            self.numbers.set_labels(truths, model.feature_map.feature_names)
        self.numbers.set_numbers(values[:MOST_ROWS], 1, decimals=4 if values.shape[1] < 6 else 2)
        return self.numbers
