"""The weights, and how they turn the current input into scores and probabilities."""

from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QStackedLayout

from ....core import analysis, runs, tr, tr_later, tr_n, training
from ....state.commands.controller import Controller
from ...kinds.attempt import ShownInput
from ...kinds.presenter import Presenter, presenter_for
from ...kinds.weight_pages import WeightPages, flat_tool
from ...plots.figures import save_weights
from ...widgets.layout import LayoutSlot, OnDemand, put_in_tab_order
from ...widgets.softmax_steps import SoftmaxSteps
from .view import View

ZEROS = tr_later("L1 has set {zeros:,} of {total:,} weights to exactly zero. They are grey.")
SUM_OF_INPUT = tr_later("How your input scores for {name}. Orange adds, and blue subtracts.")
SUM_OF_AVERAGE = tr_later("How an average {name} scores. Orange adds, and blue subtracts.")
SOFTMAX_OF_INPUT = tr_later("Softmax turns your input’s scores into probabilities.")
SOFTMAX_OF_AVERAGE = tr_later("Softmax turns the scores of an average {name} into probabilities.")


class WeightsView(View):
    title = tr_later("Weights")
    figure_name = tr_later("Weights")
    placeholder = tr_later("The weights appear here once the data has loaded.")

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller, controller.state.input.changed)
        self._how_to_read = ""
        self._drawn: object = None
        self._averages: list[ShownInput] = []
        self._opened: int | None = None  # the class whose score is spelled out
        self._pages_of = OnDemand(self._make_pages)
        self.softmax = SoftmaxSteps()
        self.back = flat_tool(
            tr("Back"), tr("Show all the weights (Esc)"), partial(self._open, None), is_switch=False
        )
        self.to_softmax = flat_tool(
            tr("Softmax"), tr("See how the scores become probabilities and a loss"), self._redraw
        )
        self._displays = QStackedLayout()
        self._displays.addWidget(self.softmax)
        self._tools = LayoutSlot(
            self.set_content(self._displays, self.back, self.to_softmax), self.sentence
        )
        self.sentence.setMinimumHeight(self.to_softmax.sizeHint().height())

    @property
    def pages(self) -> WeightPages:
        return self._pages_of[presenter_for(self.state.kind).weights]

    def show_softmax(self, is_shown: bool) -> None:
        self._opened = None
        self.to_softmax.setChecked(is_shown)
        self._redraw()

    def save_figure(self, path: Path) -> None:
        if run := self.state.current.run:
            title = tr_n(
                "Weights for {name}, after {count:,} batch",
                "Weights for {name}, after {count:,} batches",
                run.batches,
                name=run.data.title,
            )
            save_weights(run.model, presenter_for(run.kind).painter(run.feature_map), title, path)

    def rebuild(self, run: runs.Run) -> None:
        self._drawn, self._opened, self._averages = None, None, []
        self._tools.display(*self.pages.tools)
        self.pages.rebuild(run)

    def refresh(self) -> None:
        if not (run := self.state.current.run):
            return
        presenter = presenter_for(run.kind)
        ready = self.state.input.ready
        data = self.state.current.data
        if presenter.placeholder and self.state.is_waiting_for_edits:
            self.show_instead(tr(presenter.placeholder))
            return
        if data and run.feature_map.typical_input is None:  # otherwise there is always an input
            self.compute(data, partial(_class_averages, presenter, data), self._take_averages)
        # Pictures look better smooth, but numbers must keep in step with those under Try it.
        self.interval_ms = View.interval_ms // (1 if ready.encoded else 2)
        if self.state.input.is_pending:
            return  # what is shown stays for a moment, or the view would flicker
        if (drawn := (run.latest, ready.encoded, ready.digit)) != self._drawn:
            self._drawn, digit = drawn, slice(ready.digit, ready.digit + 1)
            self.show_content()
            self._display(run, presenter.shown(ready.encoded, digit) if ready.encoded else None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.back.isVisible():
            self._open(None)
        else:
            event.ignore()

    def _make_pages(self, make: type[WeightPages]) -> WeightPages:
        pages = make(self.controller)
        pages.opened.connect(self._open)
        pages.changed.connect(self._redraw)
        pages.pointed.connect(lambda text: self.sentence.setText(text or self._how_to_read))
        for each in (pages.overview, pages.score):
            self._displays.addWidget(each)
        put_in_tab_order(pages.overview, after=self.to_softmax)
        return pages

    def _take_averages(self, averages: list[ShownInput]) -> None:
        self._averages = averages
        self._redraw()

    def _display(self, run: runs.Run, own: ShownInput | None) -> None:
        model, pages, number = run.model, self.pages, self._opened or 0
        page, sentence = pages.overview, pages.display(run, own, self._averages)
        shown = own or (self._averages[number] if self._averages else None)
        if run.settings.l1:
            sentence = tr(ZEROS, zeros=(model.weights == 0).sum(), total=model.weights.size)
        if shown and self.to_softmax.isChecked():
            page = self.softmax
            sentence = tr(
                SOFTMAX_OF_INPUT if own else SOFTMAX_OF_AVERAGE, name=model.classes[number]
            )
            scores, label = model.logits(shown.x[None])[0], self.state.input.ready.label
            guess = int(scores.argmax()) if own else number
            self.softmax.display(model.classes, scores, guess if label is None else label)
        elif shown and self._opened is not None:
            page = pages.score
            sentence = tr(SUM_OF_INPUT if own else SUM_OF_AVERAGE, name=model.classes[number])
            pages.display_score(model, number, shown)
        self._displays.setCurrentWidget(page)
        self.back.setVisible(page is not pages.overview)
        self.to_softmax.setVisible(bool(shown) and (run.batches > 0 or page is self.softmax))
        pages.offer_tools(run, page)
        if sentence != self._how_to_read:
            self._how_to_read = sentence
            self.sentence.setText(sentence)

    def _open(self, number: int | None) -> None:
        self._opened = number
        self.to_softmax.setChecked(False)
        self._redraw()
        (self.pages.overview if number is None else self.back).setFocus()

    def _redraw(self) -> None:
        self._drawn = None
        self.follow_now()


def _class_averages(presenter: Presenter, data: training.TrainingData) -> list[ShownInput]:
    feature_map = data.feature_map
    return [
        presenter.shown(feature_map.encode(each), slice(None))
        if len(each)
        else ShownInput(np.zeros(feature_map.width))
        for each in analysis.examples_by_class(data)
    ]
