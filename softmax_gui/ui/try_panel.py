""" "Try it": a drawing or a form, and the model's answer to it."""

import numpy as np
from PySide6.QtCore import Qt

from ..control.controller import Controller
from ..core import ImagePipeline, Run, TablePipeline, draw_strokes
from .form import Form
from .pad import Pad
from .panel import Panel
from .probability_bars import ProbabilityBars
from .theme import GAP
from .thumbnail import Thumbnail
from .widgets import Line, card, column, holder, label, percent, row, scrolling, to_image, tool


class TryPanel(Panel):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.pad = Pad()
        self.pad.drawn.connect(self._take_drawing)
        self.form: Form | None = None
        self.form_area = scrolling(holder(row()))
        self.form_area.hide()
        self.undo = tool("Undo", "Undo the last stroke (Ctrl+Z)", self.pad.undo, "undo")
        self.clear = tool("Clear", "Clear the pad (Ctrl+Backspace)", self.pad.clear, "erase")
        self.clear.setObjectName("clearPad")
        self.example = tool("Fill from a test example", "", self._take_example, "shuffle")
        self.answer = Line(role="answer")
        self.answer.setObjectName("prediction")
        self.answer.setAccessibleName("Prediction")
        self.verdict = Line(role="muted")
        self.seen = Thumbnail("What the model gets", 56)
        self.bars = ProbabilityBars()
        self.range_note = label(role="warning", wrap=True)
        self.range_note.hide()
        self._drawing: np.ndarray | None = None
        self._examples_taken = 0
        heading = row(
            label("Try it", "heading"), None, self.example, self.undo, self.clear, spacing=0
        )
        answer = row((column(self.answer, self.verdict, spacing=0), 1), self.seen)
        inputs = (self.pad, 1), (self.form_area, 1)
        self.setLayout(
            row(card(column(heading, *inputs, self.range_note, answer, self.bars, margin=12)))
        )
        controller.probe_changed.connect(self._show_probe)

    def rebuild(self, run: Run) -> None:
        pipeline, data = run.pipeline, self.controller.data
        for each in (self.pad, self.undo, self.clear, self.seen):
            each.setVisible(isinstance(pipeline, ImagePipeline))
        self.form_area.setVisible(isinstance(pipeline, TablePipeline))
        self.form = None
        if isinstance(pipeline, TablePipeline):
            self.form = Form(pipeline.columns)
            self.form.edited.connect(self.controller.set_probe)
            self.form_area.setWidget(self.form)
        text = (
            f"Fill from a {run.data.scored_on.lower()} {data.dataset.noun if data else 'example'}"
        )
        self.example.setEnabled(data is not None)
        self.example.setText(text)
        self.example.setToolTip(text)
        self.example.setAccessibleName(text)
        style = Qt.ToolButtonStyle
        self.example.setToolButtonStyle(
            style.ToolButtonTextOnly if self.form else style.ToolButtonIconOnly
        )
        self.bars.set_classes(run.data.classes)
        self.setMinimumWidth(self.fontMetrics().averageCharWidth() * 38 + 3 * GAP)
        if self.form and self.controller.probe is None:
            self.controller.set_probe(self.form.values)
        else:
            self._show_probe()

    def refresh(self) -> None:
        run, probe = self.controller.run, self.controller.probe
        probabilities = None
        if not run or not run.batches:
            answer, verdict = "", "Press Train first."
        elif probe is None:
            answer, verdict = "", "The answer appears here."
        else:
            probabilities = run.model.probabilities(probe[None])[0]
            answer, verdict = run.data.classes[probabilities.argmax()], percent(probabilities.max())
            if (truth := self.controller.probe_label) is not None:
                verdict += f", labelled {run.data.classes[truth]}"
        self.answer.setText(answer)
        self.verdict.setText(verdict)
        self.bars.display(probabilities)

    def _show_probe(self) -> None:
        probe = self.controller.probe
        if self.form and probe is not None:
            self.form.show_values(probe)
        elif not self.form:
            picture = None if probe is None else to_image(probe)
            self.seen.display(picture)
            if probe is not self._drawing:
                self._drawing = None
                self.pad.show_picture(picture)
            elif probe is None:
                self.pad.show_picture(None)
        self.range_note.setText(self.form.range_note() if self.form else "")
        self.range_note.setVisible(bool(self.range_note.text()))
        self.refresh()

    def _take_drawing(self) -> None:
        if not self.form:
            self._drawing = draw_strokes(self.pad.stroke_arrays()) if self.pad.strokes else None
            self.controller.set_probe(self._drawing)

    def _take_example(self) -> None:
        if data := self.controller.data:
            self._examples_taken += 1
            number = np.random.default_rng(self._examples_taken).choice(data.scored.index)
            self.controller.try_example(int(number))
