"""One real update, stage by stage, beside the source that computes it."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedLayout, QTabBar, QWidget

from ....core import Linear, Softmax, analysis, maths, runs, support, tr, tr_later, training
from ....state.commands.controller import Controller
from ...kinds.presenter import presenter_for
from ...theme import colour_limit
from ...widgets.class_weights import ClassWeights
from ...widgets.heat_table import HeatTable
from ...widgets.layout import column, named, row
from ...widgets.source_code import SourceCode
from ...widgets.text import label
from ...widgets.tiles import FeaturePainter, Tiles
from .view import View

MOST_ROWS, MOST_PICTURES, MOST_SPARSE_COLUMNS = 200, 8, 200


class Stage(NamedTuple):
    """Its texts go through `tr` when they are shown. The formula is HTML."""

    field: str  # of an Update
    title: str
    formula: str
    shapes: str
    source: Callable[..., object] | None  # None is the optimizer in use


STAGES = (
    Stage(
        field="x",
        title=tr_later("Batch"),
        formula=tr_later("<i>X</i>, the next rows of the shuffle"),
        shapes="X: {n} × {d}",
        source=training.Trainer.differentiate,
    ),
    Stage(
        field="before",
        title=tr_later("Weights"),
        formula=tr_later("<i>W</i> and <i>b</i>, before the update"),
        shapes="W: {k} × {d},  b: {k}",
        source=maths.split_parameters,
    ),
    Stage(
        field="logits",
        title=tr_later("Logits"),
        formula="<i>Z</i> = <i>XW</i><sup>T</sup> + <i>b</i>",
        shapes="({n} × {d})({d} × {k}) → {n} × {k}",
        source=Linear.forward,
    ),
    Stage(
        field="probabilities",
        title=tr_later("Softmax"),
        formula="<i>P<sub>ik</sub></i> = exp(<i>Z<sub>ik</sub></i>) / Σ<i><sub>j</sub></i> "
        "exp(<i>Z<sub>ij</sub></i>)",
        shapes=tr_later("P: {n} × {k}; each row adds up to 1"),
        source=Softmax.forward,
    ),
    Stage(
        field="losses",
        title=tr_later("Loss"),
        formula="<i>L</i> = −Σ<i><sub>i</sub></i> ln <i>P<sub>i,y</sub></i> / {n} = {loss:.3f}",
        shapes=tr_later("The cross-entropy, where y is each row’s true class"),
        source=maths.cross_entropy,
    ),
    Stage(
        field="errors",
        title="P − Y",
        formula="<i>G</i> = (<i>P</i> − <i>Y</i>) / {n}",
        shapes=tr_later("Y: {n} × {k}, with 1 at the true class"),
        source=Softmax.backward,
    ),
    Stage(
        field="gradient",
        title=tr_later("Gradient"),
        formula="∂<i>L</i>/∂<i>W</i> = <i>G</i><sup>T</sup><i>X</i> + {l2:g} <i>W</i>, &nbsp; "
        "∂<i>L</i>/∂<i>b</i> = Σ<i>G</i>",
        shapes="({k} × {n})({n} × {d}) → {k} × {d}",
        source=Linear.backward,
    ),
    Stage(
        field="after",
        title=tr_later("Update"),
        formula=tr_later("<i>W</i> ← <i>W</i> − step, at rate {rate:.4g}"),
        shapes="W: {k} × {d},  b: {k}",
        source=None,
    ),
)


class StepView(View):
    title = tr_later("One step")
    placeholder = tr_later("One update appears here, stage by stage, once the data has loaded.")
    needs_training = False
    interval_ms = 300

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.step: analysis.Update | None = None
        self._painter: FeaturePainter | None = None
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
        self.step, self._painter = None, presenter_for(run.kind).painter(run.feature_map)

    def draw(self, run: runs.Run, data: training.TrainingData) -> None:
        self.compute(run.latest, lambda: analysis.follow_update(run, data), self._take)

    def _take(self, step: analysis.Update) -> None:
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

    def _explain(self, stage: Stage, step: analysis.Update) -> None:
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
        if getattr(step, stage.field).ndim == 1 and not self._painter:
            shapes = tr("{shapes}, shown transposed", shapes=shapes)
        self.shapes.setText(shapes)
        self.source.display(stage.source or maths.OPTIMIZERS[step.settings.optimizer].step)

    def _display(self, stage: Stage, step: analysis.Update) -> QWidget:
        """Shows the stage's values in the widget that suits them, and returns it."""
        model, truths = step.model, tuple(step.model.classes[n] for n in step.labels[:MOST_ROWS])
        if stage.field == "x" and self._painter:
            self.pictures.display(support.dense(step.x[:MOST_PICTURES]), truths, self._painter)
            return self.pictures
        if stage.field == "x":
            x, names = step.x[:MOST_ROWS], model.feature_map.feature_names
            columns = support.filled_columns(x, MOST_SPARSE_COLUMNS)
            values = support.dense(x[:, columns])
            self.numbers.set_labels(truths, [names[each] for each in columns])
        else:
            values = np.nan_to_num(getattr(step, stage.field))
        if values.ndim == 1:
            limit = 0 if stage.field == "gradient" else colour_limit(model.weights)
            self.weights.display(
                replace(model, parameters=values), self._painter, limit, decimals=4
            )
            return self.weights
        if stage.field == "losses":
            self.numbers.set_labels(truths, (tr("P[true class]"), tr("−ln P[true class]")))
        elif stage.field != "x":
            self.numbers.set_labels(truths, model.classes, len(model.classes))
        self.numbers.set_numbers(values[:MOST_ROWS], 1, decimals=4 if values.shape[1] < 6 else 2)
        return self.numbers
