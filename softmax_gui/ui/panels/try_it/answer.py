"""The model's answer to what is being tried, and the way to correct it."""

import heapq
from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from ....core import analysis, runs, tr, tr_later
from ...kinds.attempt import Attempt
from ...theme import GAP, class_colour, theme
from ...widgets.controls import menu_tool, tool
from ...widgets.layout import LayoutSlot, column, holder, row
from ...widgets.text import Line, elided, label, percent, without_mnemonic

WHY_SURE = tr_later(
    "Softmax must share 100 % among the classes that it knows, so it can still be sure."
)
MOST_COLUMNS, MOST_ROWS = 12, 5


class ProbabilityBars(QWidget):
    """Upright for short names such as digits. Otherwise in rows, of the likeliest if many."""

    def __init__(self) -> None:
        super().__init__(accessibleName=tr("Probabilities"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.classes: tuple[str, ...] = ()
        self.probabilities: np.ndarray | None = None
        self._upright = True

    def set_classes(self, classes: tuple[str, ...]) -> None:
        self.classes, self.probabilities = classes, None
        self._upright = 3 < len(classes) <= MOST_COLUMNS and max(map(len, classes)) <= 2
        self.updateGeometry()

    def display(self, probabilities: np.ndarray | None) -> None:
        self.probabilities = probabilities
        self.update()

    def sizeHint(self) -> QSize:
        line = self.fontMetrics().height() + 4
        return QSize(100, line * (4 if self._upright else min(len(self.classes), MOST_ROWS)))

    def paintEvent(self, event: QPaintEvent) -> None:
        known = self.probabilities is not None
        shares = np.zeros(len(self.classes)) if self.probabilities is None else self.probabilities
        with QPainter(self) as painter:
            if self._upright:
                self._paint_columns(painter, shares, known)
            else:
                self._paint_rows(painter, shares, known)

    def _paint_columns(self, painter: QPainter, shares: np.ndarray, known: bool) -> None:
        line, centre = self.fontMetrics().height(), Qt.AlignmentFlag.AlignCenter
        width, height = (self.width() + 4) / max(len(shares), 1), self.height() - 2 * line
        small = self.font()
        small.setPointSizeF(small.pointSizeF() * 0.8)
        for number, share in enumerate(shares):
            track = QRectF(round(number * width), line, round(width) - 4, height)
            painter.fillRect(track, QColor(theme().window))
            bar = track.adjusted(0, min(height * (1 - share), height - 2), 0, 0)
            painter.fillRect(bar, class_colour(number))
            below = QRectF(track.x(), track.bottom(), track.width(), line)
            painter.setFont(self.font())
            painter.setPen(theme().text)
            painter.drawText(below, centre, self.classes[number])
            if known:
                above = QRectF(track.x() - 2, 0, width, line)
                painter.setFont(small)
                painter.setPen(theme().text if share >= 0.005 else theme().muted)
                painter.drawText(above, centre, f"{100 * share:.0f}")

    def _paint_rows(self, painter: QPainter, shares: np.ndarray, known: bool) -> None:
        metrics, align = self.fontMetrics(), Qt.AlignmentFlag
        shown = np.arange(len(shares))
        if len(shares) > MOST_ROWS:
            shown = np.argsort(-shares, kind="stable")[:MOST_ROWS]
        line, figure = metrics.height() + 4, metrics.horizontalAdvance("100.0 %")
        longest = max(map(metrics.horizontalAdvance, heapq.nlargest(5, self.classes, key=len))) + 2
        names = min(longest, self.width() * 2 // 5)
        for place, number in enumerate(map(int, shown)):
            area = QRectF(0, place * line, self.width(), line)
            track = area.adjusted(names + GAP, 4, -figure - GAP, -4)
            painter.fillRect(track, QColor(theme().window))
            track.setWidth(max(2, track.width() * shares[number]))
            painter.fillRect(track, class_colour(number))
            painter.setPen(theme().text)
            painter.drawText(area, align.AlignVCenter, elided(self.classes[number], self, names))
            share = percent(shares[number]) if known else ""
            painter.drawText(area, align.AlignVCenter | align.AlignRight, share)


class Answer(QWidget):
    taught = Signal(int)  # the class that the user says is right

    def __init__(self, train: Callable[[], None]) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.name = Line(role="answer", least_zoom=0.45)
        self.name.setObjectName("prediction")
        self.name.setAccessibleName(tr("Prediction"))
        self.verdict = Line(role="muted", least_zoom=0.7)
        self.teach = menu_tool(
            tr("Teach…"), tr("Wrong? Pick the right class, and the model learns it")
        )
        self.train = tool(tr("Train now"), tr("Train the model, and keep this input"), train)
        self.train.hide()
        self.bars = ProbabilityBars()
        self.unlike = label(role="alert", wrap=True)
        self.doubt = holder(
            column(self.unlike, label(tr(WHY_SURE), "caption", wrap=True), None, spacing=2)
        )
        self.doubt.hide()
        self.name.setProperty("familiar", True)
        self._subject: object = None
        self._is_teachable = False
        words = column(row(self.train, (self.name, 1), self.teach), self.verdict, spacing=0)
        self._line = row((words, 1))
        self._preview = LayoutSlot(self._line)
        self.setLayout(column(self.doubt, self._line, self.bars, spacing=4))

    def show_preview(self, preview: QWidget | None) -> None:
        self._preview.display(preview)
        if preview:
            self._line.addStrut(preview.sizeHint().height())  # also while it makes room

    def rebuild(self, run: runs.Run, doubt: str) -> bool:
        """Returns whether the last answer is of other classes, and has been cleared."""
        self.unlike.setText(doubt)
        self.bars.setMinimumHeight(4 * (self.fontMetrics().height() + 4) * bool(doubt))
        if (subject := (run.kind, run.data.classes)) == self._subject:
            return False
        self._subject, self._is_teachable, menu = subject, run.kind.is_teachable, self.teach.menu()
        self.bars.set_classes(run.data.classes)
        self.show_instead("")
        menu.clear()
        for number, name in enumerate(run.data.classes):
            key = "&" * (len(name) == 1 and name.isalnum())  # so that typing a digit picks it
            text = tr("This is {name}", name=key + without_mnemonic(name))
            menu.addAction(text, partial(self.taught.emit, number))
        return True

    def display(self, attempt: Attempt, can_teach: bool, is_finished: bool) -> None:
        """A drawing that is not finished is unfamiliar as a rule, and then that is not said."""
        self.name.setText(attempt.text)
        self.name.setProperty("familiar", not attempt.strange)
        is_doubted = is_finished and attempt.given.digit in attempt.strange
        self.verdict.setText(_verdict(attempt, is_doubted))
        self._show_doubt(is_doubted and bool(self.unlike.text()))
        self.bars.display(attempt.probabilities)
        self.teach.setEnabled(can_teach)

    def offer_training(self, is_offered: bool) -> None:
        self.train.setVisible(is_offered)
        self.teach.setVisible(self._is_teachable and bool(self.name.text()))

    def show_instead(self, text: str) -> None:
        self.name.setText("")
        self.name.setProperty("familiar", True)
        self._show_doubt(False)
        self.verdict.setText(text)
        self.bars.display(None)
        self.teach.setEnabled(False)

    def _show_doubt(self, is_shown: bool) -> None:
        """It has the height of the bars, so that the pad keeps its size."""
        if is_shown:
            self.doubt.setFixedHeight(max(self.bars.sizeHint().height(), self.bars.minimumHeight()))
        self.doubt.setVisible(is_shown)
        self.bars.setVisible(not is_shown)


def _verdict(attempt: Attempt, is_doubted: bool) -> str:
    shares, classes = attempt.probabilities, attempt.model.classes
    best, second = attempt.ranked
    chance = percent(shares[best])
    if is_doubted:
        return tr("Nearest class: {chance}", chance=chance)
    if attempt.given.written:
        return tr("The {name}: {chance}", name=classes[best], chance=chance)
    if attempt.label is not None and attempt.given.is_edited:
        return tr("{chance}. It was: {name}", chance=chance, name=classes[attempt.label])
    if target := attempt.model.feature_map.layout.target:
        chance = tr(
            "{percent} that {target} is {name}", percent=chance, target=target, name=classes[best]
        )
    if attempt.label is not None:
        return tr("{chance}. True class: {name}", chance=chance, name=classes[attempt.label])
    if attempt.model.threshold != 0.5:
        needed = attempt.model.threshold if best else 1 - attempt.model.threshold
        return tr(
            "{chance}; it needs {needed}", chance=percent(shares[best]), needed=percent(needed)
        )
    if shares[best] < analysis.NEAR_TIE_ODDS * shares[second]:
        return tr("{chance}, a near tie with {name}", chance=chance, name=classes[second])
    return chance
