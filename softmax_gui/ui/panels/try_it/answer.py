"""The model's answer to what is being tried, and the way to correct it."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from ....core import analysis, features, tr
from ...widgets.controls import menu_tool, tool
from ...widgets.feature_picture import FEATURE_DESCRIPTIONS
from ...widgets.layout import column, holder, row
from ...widgets.probability_bars import ProbabilityBars
from ...widgets.text import Line, label, percent, without_mnemonic
from ...widgets.thumbnail import Thumbnail
from .attempt import Attempt


class Answer(QWidget):
    taught = Signal(int)  # the class that the user says is right

    def __init__(self, train: Callable[[], None]) -> None:
        super().__init__()
        self.name = Line(role="answer")
        self.name.setObjectName("prediction")
        self.name.setAccessibleName(tr("Prediction"))
        self.verdict = Line(role="muted")
        self.teach = menu_tool(
            tr("Teach…"), tr("Wrong? Pick the right class, and the model learns it")
        )
        self.train = tool(tr("Train now"), tr("Train the model, and keep this input"), train)
        self.train.hide()
        self.given = Thumbnail(tr("The input, at the size of the training pictures"), 44)
        self.seen = Thumbnail(tr("What the model gets"), 44)
        given, seen = (
            column(row(None, picture, None), label(text, "caption"), spacing=0)
            for picture, text in ((self.given, tr("As given")), (self.seen, tr("Model gets")))
        )
        self._pictures = holder(row(given, label("→", "muted"), seen, spacing=0))
        self.bars = ProbabilityBars()
        words = column(row(self.train, (self.name, 1), self.teach), self.verdict, spacing=0)
        self.setLayout(column(row((words, 1), self._pictures), self.bars, spacing=4))

    def rebuild(self, classes: tuple[str, ...], pictures: features.ImageFeatures | None) -> None:
        self._pictures.setVisible(bool(pictures))
        self.bars.set_classes(classes)
        menu = self.teach.menu()
        menu.clear()
        for number, name in enumerate(classes):
            key = "&" * (len(name) == 1 and name.isalnum())  # so that typing a digit picks it
            text = tr("This is {name}", name=key + without_mnemonic(name))
            menu.addAction(text, partial(self.taught.emit, number))
        if pictures:
            description = tr(FEATURE_DESCRIPTIONS[pictures.kind])
            self.seen.setToolTip(tr("What the model gets. {features}.", features=description))

    def display(self, attempt: Attempt, can_teach: bool) -> None:
        self.name.setText(attempt.model.classes[attempt.probabilities.argmax()])
        self.verdict.setText(_verdict(attempt))
        self.bars.display(attempt.probabilities)
        self.teach.setEnabled(can_teach)

    def offer_training(self, is_offered: bool) -> None:
        self.train.setVisible(is_offered)
        self.teach.setVisible(not is_offered and not self._pictures.isHidden())

    def show_instead(self, text: str) -> None:
        self.name.setText("")
        self.verdict.setText(text)
        self.bars.display(None)
        self.teach.setEnabled(False)


def _verdict(attempt: Attempt) -> str:
    shares, classes, target = (
        attempt.probabilities,
        attempt.model.classes,
        attempt.model.feature_map.layout.target,
    )
    best, second = np.argsort(-shares, kind="stable")[:2]
    chance = percent(shares[best])
    if target:
        chance = tr(
            "{percent} that {target} is {name}", percent=chance, target=target, name=classes[best]
        )
    if attempt.label is not None:
        return tr("{chance}. True class: {name}", chance=chance, name=classes[attempt.label])
    if shares[best] < analysis.NEAR_TIE_ODDS * shares[second]:
        return tr("{chance}, a near tie with {name}", chance=chance, name=classes[second])
    return chance
