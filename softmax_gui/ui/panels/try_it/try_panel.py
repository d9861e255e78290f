"""Where the user tries the model. The kind of input supplies the controls."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout

from ....core import runs, tr
from ....state.commands.controller import Controller
from ...kinds.attempt import Attempt
from ...kinds.input_controls import InputControls
from ...kinds.presenter import presenter_for
from ...panel import Panel
from ...theme import GAP
from ...widgets.controls import tool
from ...widgets.layout import LayoutSlot, OnDemand, card, column, put_in_tab_order, row
from ...widgets.text import label
from .answer import Answer
from .questions import Questions


class TryPanel(Panel):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._controls_of = OnDemand(self._make_controls)
        self.example = tool(
            tr("Fill from a test example"), "", controller.input.try_random_example, "shuffle"
        )
        self.answer, self.questions = Answer(controller.training.train), Questions(controller)
        self.answer.taught.connect(controller.teaching.teach)
        heading = row(label(tr("Try it"), "heading"), None, self.example, spacing=0)
        self._answer_and_sketch = row((self.answer, 2))
        layout = column(heading, self._answer_and_sketch, self.questions, margin=12, spacing=4)
        self.setLayout(row(card(layout)))
        self._tools, self._parts = LayoutSlot(heading), LayoutSlot(layout, after=heading)
        self._sketch = LayoutSlot(self._answer_and_sketch)
        self._show_controls()
        self.state.input.given_changed.connect(self._show_input)
        self.state.input.changed.connect(self.follow_now)

    @property
    def controls(self) -> InputControls:
        return self._controls_of[presenter_for(self.state.kind).input]

    def rebuild(self, run: runs.Run) -> None:
        controls = self._show_controls()
        controls.rebuild(run)
        for widget in reversed([*controls.tools, *(each for each, _ in controls.parts)]):
            put_in_tab_order(widget, after=self.example)
        if self.answer.rebuild(run, controls.doubt):
            self.questions.display(None)
        self.questions.why.rebuild(run.data.classes, presenter_for(self.state.kind))
        text = (
            tr("Fill from a test example")
            if run.data.test_rows
            else tr("Fill from a training example")
        )
        self.example.setEnabled(self.state.current.data is not None)
        for show in (self.example.setText, self.example.setToolTip, self.example.setAccessibleName):
            show(text)
        styles = Qt.ToolButtonStyle
        self.example.setToolButtonStyle(
            styles.ToolButtonIconOnly if controls.tools else styles.ToolButtonTextOnly
        )
        self.setMinimumWidth(self.fontMetrics().averageCharWidth() * 34 + 3 * GAP)

    def refresh(self) -> None:
        run, ready, attempt = self.state.current.run, self.state.input.ready, None
        self.controls.show_input(self.state.input.given)
        if not run or not run.batches:
            self.answer.show_instead(tr("Not trained yet."))
        elif ready.encoded:
            attempt = Attempt.of(run.model, ready, ready.encoded)
            self.answer.display(attempt, self.state.can_teach, not self.controls.is_unfinished)
        elif self.state.input.is_pending:
            return  # the last answer stays for a moment, or the panel would flicker
        else:
            self.answer.show_instead(tr("No input yet."))
        self.answer.offer_training(
            bool(run and not run.batches and ready.encoded and self.state.current.data)
        )
        self.questions.display(attempt)
        self.controls.show_attempt(attempt)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.controls.fit_width(self.width() - 3 * GAP)
        is_tall, ways = self.height() > 50 * self.fontMetrics().height(), QBoxLayout.Direction
        self._answer_and_sketch.setDirection(ways.TopToBottom if is_tall else ways.LeftToRight)
        self._answer_and_sketch.setStretch(0, 0 if is_tall else 2)

    def _make_controls(self, make: type[InputControls]) -> InputControls:
        controls = make(self.controller)
        controls.finished.connect(self.follow_now)
        return controls

    def _show_controls(self) -> InputControls:
        controls = self.controls
        self._tools.display(*controls.tools)
        self._parts.display(*controls.parts)
        self._sketch.display(controls.sketch and (controls.sketch, 1))
        self.answer.show_preview(controls.preview)
        controls.fit_width(self.width() - 3 * GAP)
        return controls

    def _show_input(self) -> None:
        if self.is_built:
            self.controls.show_input(self.state.input.given)
