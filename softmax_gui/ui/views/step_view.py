"""One real update, stage by stage, beside the source that computes it."""

import inspect
import textwrap
from collections.abc import Callable
from dataclasses import replace
from functools import cache

import numpy as np
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QPlainTextEdit, QStackedLayout, QTabBar, QWidget

from ...control.controller import Controller
from ...core import (
    OPTIMIZERS,
    Run,
    Step,
    TablePipeline,
    TrainingData,
    follow_step,
)
from ..widgets.class_weights import ClassWeights
from ..widgets.heat_table import HeatTable
from ..widgets.layout import column, named, row
from ..widgets.text import label
from ..widgets.tiles import Tiles, colour_limit
from .step_stages import STAGES, Stage
from .view import View

MOST_ROWS, MOST_PICTURES = 200, 18


@cache
def _source_of(function: Callable[..., object]) -> str:
    return textwrap.dedent(inspect.getsource(function)).rstrip()


class StepView(View):
    title = "One step"
    placeholder = "One update appears here, stage by stage, once the data has loaded."
    needs_training = False
    rest_ms = 300

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.step: Step | None = None
        self.stages = named(QTabBar(drawBase=False, expanding=False), "Stage of the update")
        for name in STAGES:
            self.stages.addTab(name)
        self.stages.currentChanged.connect(self._show_stage)
        self.numbers, self.pictures = HeatTable("Numbers for each row"), Tiles("The batch")
        self.pictures.class_colours = False
        self.weights = ClassWeights("Numbers for each weight")
        self._displays = QStackedLayout()
        for each in (self.numbers, self.pictures, self.weights):
            self._displays.addWidget(each)
        self.formula = label(role="heading", wrap=True)
        self.shapes = label(role="caption", wrap=True)
        self.source = named(QPlainTextEdit(readOnly=True, tabChangesFocus=True), "Source code")
        self.source.setObjectName("source")
        self.source.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        words = column(self.formula, self.shapes, (self.source, 1), spacing=2)
        body = row((self._displays, 4), (words, 3), spacing=12)
        self.set_content(column(self.stages, (body, 1), spacing=4))

    def rebuild(self, run: Run) -> None:
        self.step = None

    def draw(self, run: Run, data: TrainingData) -> None:
        self.compute(run.latest, lambda: follow_step(run, data), self._take)

    def _take(self, step: Step) -> None:
        self.step = step
        self._show_stage()

    def _show_stage(self) -> None:
        if not (step := self.step) or not (run := self.controller.run):
            return
        is_next = step.number > run.batches
        which = (
            "next one: press Step to make it" if is_next else "last one: rewind for an earlier one"
        )
        self.sentence.setText(
            f"Follow update {step.number:,} from left to right. It is the {which}."
        )
        stage = STAGES[self.stages.tabText(self.stages.currentIndex())]
        self._explain(stage, step, run)
        self._displays.setCurrentWidget(self._display(stage, step, run))

    def _explain(self, stage: Stage, step: Step, run: Run) -> None:
        (n, d), k = step.x.shape, len(run.data.classes)
        formula = stage.formula.format(n=n, l2=step.settings.l2, rate=step.rate)
        if step.settings.balance and stage.field == "errors":
            formula += ", times the class’s weight"
        self.formula.setText(formula)
        shapes = stage.shapes.format(n=n, d=d, k=k)
        if getattr(step, stage.field).ndim == 1 and isinstance(run.pipeline, TablePipeline):
            shapes += ", shown transposed"
        self.shapes.setText(shapes)
        source = _source_of(stage.source or OPTIMIZERS[step.settings.optimizer].step)
        if source != self.source.toPlainText():
            self.source.setPlainText(source)

    def _display(self, stage: Stage, step: Step, run: Run) -> QWidget:
        """Shows the stage's values in the widget that suits them, and returns it."""
        values, classes = np.nan_to_num(getattr(step, stage.field)), run.data.classes
        if values.ndim == 1:
            before = replace(run.model, parameters=step.before)
            limit = 0 if stage.field == "gradient" else colour_limit(before.weights)
            self.weights.display(replace(run.model, parameters=values), limit, decimals=4)
            return self.weights
        truths = tuple(classes[each] for each in step.labels[:MOST_ROWS])
        if stage.field != "x":
            self.numbers.set_labels(truths, classes, len(classes))
        elif isinstance(run.pipeline, TablePipeline):
            self.numbers.set_labels(truths, run.pipeline.feature_names)
        else:
            self.pictures.display(values[:MOST_PICTURES], truths, run.pipeline)
            return self.pictures
        self.numbers.set_numbers(values[:MOST_ROWS], 1, decimals=4 if values.shape[1] < 6 else 2)
        return self.numbers
