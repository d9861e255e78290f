"""Three questions about an answer, which share one place."""

from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QStackedLayout, QTabBar, QWidget

from ....core import analysis, runs, tr
from ....state.commands.controller import Controller
from ...kinds.attempt import Attempt
from ...kinds.presenter import presenter_for
from ...panel import Panel
from ...widgets.controls import Choice, Slider
from ...widgets.example_list import ExampleList
from ...widgets.layout import column, keeping_its_room, named, row
from ...widgets.pictures import Thumbnail
from ...widgets.text import Line, label, percent
from .why import Why

COUNT = 10
STEPS, SIDE = 40, 56


class Question(Panel):
    """A slower one, which is asked only while it is shown."""

    interval_ms = 400

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._attempt: Attempt | None = None
        # Why decides the height of their shared place.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def display(self, attempt: Attempt | None) -> None:
        self._attempt = attempt
        self.follow()

    def refresh(self) -> None:
        run, attempt = self.state.current.run, self._attempt
        if run and attempt and attempt.encoded.feature_map is run.feature_map:
            self.ask(attempt)

    def ask(self, attempt: Attempt) -> None:
        raise NotImplementedError


class Similar(Question):
    """The training examples that are most like the input."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.caption = Line(role="caption")
        self.examples = ExampleList(tr("Similar training examples"))
        self.examples.chosen.connect(controller.input.try_example)
        self.setLayout(column(self.caption, (self.examples, 1), spacing=2))

    def ask(self, attempt: Attempt) -> None:
        data, x = self.state.current.data, attempt.x
        self.examples.setVisible(bool(data))
        self.caption.setText(
            tr("The nearest training examples") if data else tr("This view needs the run’s data.")
        )
        if data:
            dataset = data.dataset

            def show(numbers: np.ndarray) -> None:
                captions = {n: dataset.classes[dataset.labels[n]] for n in numbers.tolist()}
                self.examples.display(dataset, captions, presenter_for(self.state.kind).thumbnail)

            self.compute(x.tobytes(), partial(analysis.most_similar, data, x, COUNT), show)


class MakeIt(Question):
    """The smallest change that gives another answer, on a slider."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.change: analysis.Change | None = None
        self._target: int | None = None  # the user's choice
        self.target = Choice(tr("The answer to reach"))
        self.target.chosen.connect(self._choose)
        self.slider = Slider(tr("From the input to the changed one"), STEPS)
        self.slider.setToolTip(self.slider.accessibleName())
        self.slider.setValue(STEPS)
        self.slider.valueChanged.connect(self._show)
        self.picture = Thumbnail(tr("The changed input"), SIDE, grows=True)
        self.difference = Thumbnail(
            tr("The change, magnified: orange adds, blue takes away"), SIDE, grows=True
        )
        self.verdict, self.details = Line(), label(role="caption", wrap=True)
        self.details.setAlignment(Qt.AlignmentFlag.AlignTop)
        words = column(self.verdict, (self.details, 1), spacing=0)
        body = row((self.picture, 2), (self.difference, 2), (words, 5), spacing=4)
        controls = row(label(tr("Make it")), (self.target, 1), (self.slider, 1))
        self.setLayout(column(controls, (body, 1), spacing=4))

    def rebuild(self, run: runs.Run) -> None:
        self.change = self._target = None
        self.target.set_options(dict(enumerate(run.data.classes)))
        for each in (self.picture, self.difference):
            each.setVisible(bool(presenter_for(run.kind).painter(run.feature_map)))

    def ask(self, attempt: Attempt) -> None:
        answer, runner_up = attempt.ranked
        target = runner_up if self._target in (None, answer) else self._target or 0
        self.target.select(target)
        subject = attempt.model.deciding.parameters.tobytes(), attempt.x.tobytes(), target
        work = partial(presenter_for(self.state.kind).smallest_change, attempt, target)
        self.compute(subject, work, self._take)

    def _choose(self, target: int) -> None:
        self._target = target
        self.follow_now()

    def _take(self, change: analysis.Change | None) -> None:
        self.change = change
        self.slider.setEnabled(bool(change))
        self._show()

    def _show(self) -> None:
        if not (change := self.change):
            self.verdict.setText("")
            self.details.setText(tr("No change within the valid range was found for this answer."))
            for each in (self.picture, self.difference):
                each.display(None)
            return
        share = self.slider.value() / STEPS
        shares, values = change.probabilities(share), change.at(share)
        name = change.model.classes[answer := int(change.model.answers(shares))]
        self.verdict.setText(
            tr("Answer: {name}, {chance}", name=name, chance=percent(shares[answer]))
        )
        text, images = presenter_for(self.state.kind).describe_change(change, values)
        self.details.setText(text)
        for each, image in zip((self.picture, self.difference), images, strict=False):
            each.display(image)


class Questions(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.why, self.make_it, self.similar = Why(), MakeIt(controller), Similar(controller)
        self.tabs = named(
            QTabBar(drawBase=False, expanding=False), tr("Questions about the answer")
        )
        self._pages = QStackedLayout()
        pages = {tr("Why"): self.why, tr("Change it"): self.make_it, tr("Similar"): self.similar}
        for title, page in pages.items():
            self.tabs.addTab(title)
            self._pages.addWidget(page)
        self.tabs.currentChanged.connect(self._open)
        keeping_its_room(self.tabs).hide()
        self.setLayout(column(self.tabs, (self._pages, 1), spacing=2))

    def display(self, attempt: Attempt | None) -> None:
        self.tabs.setVisible(attempt is not None)
        for page in (self.why, self.make_it, self.similar):
            page.display(attempt)
        self._open()

    def _open(self) -> None:
        self._pages.setCurrentIndex(0 if self.tabs.isHidden() else self.tabs.currentIndex())
