"""One real update, stage by stage, beside the source that computes it."""

import inspect
import textwrap
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QPlainTextEdit, QStackedLayout, QTabBar

from ..control.controller import Controller
from ..core import (
    OPTIMIZERS,
    ImagePipeline,
    Linear,
    Run,
    Softmax,
    Step,
    Trainer,
    TrainingData,
    follow_step,
    split_parameters,
)
from .class_weights import ClassWeights
from .heat_table import HeatTable
from .tiles import Tiles, colour_limit
from .view import View
from .widgets import column, label, named, row

MOST_ROWS, MOST_PICTURES = 200, 18


class Stage(NamedTuple):
    field: str  # of a Step
    formula: str
    shapes: str
    source: Callable[..., object] | None  # None is the optimizer in use


STAGES = {
    "Batch": Stage("x", "X, the next rows of the shuffle", "X: {n} × {d}", Trainer.differentiate),
    "Weights": Stage(
        "before", "W and b, before the update", "W: {k} × {d},  b: {k}", split_parameters
    ),
    "Logits": Stage("logits", "Z = XWᵀ + b", "({n} × {d})({d} × {k}) → {n} × {k}", Linear.forward),
    "Softmax": Stage(
        "probabilities",
        "P = exp(Z) / Σ exp(Z)",
        "P: {n} × {k}; each row adds up to 1",
        Softmax.forward,
    ),
    "P − Y": Stage(
        "errors",
        "P − Y is shown;  G = (P − Y) / {n}",
        "Y: {n} × {k}, with 1 at the true class",
        Softmax.backward,
    ),
    "Gradient": Stage(
        "gradient",
        "dW = GᵀX + {l2:g}·W,  db = ΣG",
        "({k} × {n})({n} × {d}) → {k} × {d}",
        Linear.backward,
    ),
    "Update": Stage("after", "W ← W − step, at rate {rate:.4g}", "W: {k} × {d},  b: {k}", None),
}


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
        self.numbers, self.pictures = (
            HeatTable("Numbers for each row", letters=7),
            Tiles("The batch"),
        )
        self.pictures.class_colours = False
        self.weights = ClassWeights("Numbers for each weight")
        self._displays = QStackedLayout()
        for each in (self.numbers, self.pictures, self.weights):
            self._displays.addWidget(each)
        self.formula, self.shapes = (
            label(role="heading", wrap=True),
            label(role="caption", wrap=True),
        )
        self.source = named(QPlainTextEdit(readOnly=True, tabChangesFocus=True), "Source code")
        self.source.setObjectName("source")
        self.source.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.source.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        words = column(self.formula, self.shapes, (self.source, 1), spacing=2)
        self.set_content(
            column(self.stages, (row((self._displays, 6), (words, 5), spacing=12), 1), spacing=4)
        )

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
        stage, classes = STAGES[self.stages.tabText(self.stages.currentIndex())], run.data.classes
        which = (
            "the next one: press Step to make it"
            if step.number > run.batches
            else "the last one: rewind for an earlier one"
        )
        self.sentence.setText(f"Follow update {step.number:,} from left to right. It is {which}.")
        facts = {
            "n": len(step.x),
            "d": step.x.shape[1],
            "k": len(classes),
            "l2": step.settings.l2,
            "rate": step.rate,
        }
        formula = stage.formula.format(**facts)
        weighted = step.settings.balance and stage.field == "errors"
        self.formula.setText(formula + (", times the class’s weight" if weighted else ""))
        is_turned = getattr(step, stage.field).ndim == 1 and not isinstance(
            run.pipeline, ImagePipeline
        )
        self.shapes.setText(stage.shapes.format(**facts) + ", shown transposed" * is_turned)
        source = _source_of(stage.source or OPTIMIZERS[step.settings.optimizer].step)
        if source != self.source.toPlainText():
            self.source.setPlainText(source)

        values = np.nan_to_num(getattr(step, stage.field))
        truths = tuple(classes[each] for each in step.labels[:MOST_ROWS])
        if values.ndim == 1:
            shared = (
                0
                if stage.field == "gradient"
                else colour_limit(replace(run.model, parameters=step.before).weights)
            )
            self.weights.display(replace(run.model, parameters=values), shared, decimals=4)
            self._displays.setCurrentWidget(self.weights)
        elif stage.field == "x" and isinstance(run.pipeline, ImagePipeline):
            self.pictures.display(values[:MOST_PICTURES], truths, run.pipeline)
            self._displays.setCurrentWidget(self.pictures)
        else:
            is_x = stage.field == "x" and not isinstance(run.pipeline, ImagePipeline)
            names = run.pipeline.feature_names if is_x else classes  # type: ignore[union-attr]
            self.numbers.set_labels(truths, names, 0 if is_x else len(classes))
            self.numbers.set_numbers(values[:MOST_ROWS], 1, decimals=4 if len(names) < 6 else 3)
            self._displays.setCurrentWidget(self.numbers)
