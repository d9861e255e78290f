"""The evidence for the answer and against it: a map on a picture, or bars for a form."""

from functools import partial

import numpy as np
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QLayout, QStackedLayout, QWidget

from ....core import analysis, features, tr, tr_later
from ...theme import class_colour, colour_limit
from ...widgets.controls import menu_tool
from ...widgets.feature_picture import signed_picture
from ...widgets.layout import column, holder, row
from ...widgets.shown_input import ShownInput
from ...widgets.signed_bars import SignedBars
from ...widgets.text import Line, shortened, without_mnemonic
from ...widgets.thumbnail import Thumbnail
from .attempt import Attempt

MOST_BARS = 5
MAP_SIDE = 84


class Why(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._attempt: Attempt | None = None
        self._pictures: features.ImageFeatures | None = None

        self._rival: int | None = None
        self.heading = Line(role="heading")
        self.rival = menu_tool(tr("Class to compare with"), tr("Choose the class to compare with"))
        self.map = Thumbnail(
            tr("Orange favours the answer, and blue the other class"), MAP_SIDE, grows=True
        )
        self.key, self.baseline = (Line(role="caption", least_zoom=0.85) for _ in range(2))
        self.totals = [Line(role="caption") for _ in range(3)]
        self.bars, self.sum = SignedBars(tr("Evidence")), Line(role="caption", least_zoom=0.8)
        figures = column(*self.totals, self.bars, self.sum, None, spacing=4)
        for each in self.totals:
            each.setMinimumWidth(25 * self.fontMetrics().averageCharWidth())
        heading = row((self.heading, 100), self.rival, None, spacing=0)

        self.body = holder(
            column(heading, self.key, self.baseline, (row(self.map, figures), 1), spacing=2)
        )
        # Stacked, so that the panel keeps its height and the pad never changes size under the pen.
        self._pages = QStackedLayout(self)
        self._pages.addWidget(QWidget())
        self._pages.addWidget(self.body)

    def rebuild(self, classes: tuple[str, ...], pictures: features.ImageFeatures | None) -> None:
        self._rival, self._pictures, menu = None, pictures, self.rival.menu()
        menu.clear()
        menu.addAction(
            tr("The true class, or else the runner-up"), partial(self._compare_with, None)
        )
        for number, name in enumerate(classes):
            menu.addAction(without_mnemonic(name), partial(self._compare_with, number))
        for each in (self.map, *self.totals):
            each.setVisible(bool(pictures))
        for part in (self.bars, self.baseline):
            part.setVisible(not pictures)
        for layout in self.findChildren(QLayout):  # Qt puts this off while the page is hidden
            layout.invalidate()
        self.body.updateGeometry()

    def display(self, attempt: Attempt | None) -> None:
        self._attempt = attempt
        self._pages.setCurrentIndex(attempt is not None)
        if not attempt:
            return
        model = attempt.model
        why = analysis.explain(
            model, attempt.input.x, attempt.label if self._rival is None else self._rival
        )
        answer, other = model.classes[why.answer], model.classes[why.rival]
        self.heading.setText(tr("Why {name}?", name=answer) if len(answer) <= 4 else tr("Why?"))
        self.heading.setMaximumWidth(self.heading.sizeHint().width() + 2)
        compared = tr("Compared with {name}", name=shortened(other, 10))
        self.rival.setText(without_mnemonic(compared) + " ▾")
        total = (
            tr_later("Near tie: {amount:+.2f}")
            if why.is_near_tie
            else tr_later("Log-odds: {amount:+.2f}")
            if abs(why.log_odds) > 4.5
            else tr_later("Log-odds: {amount:+.2f}, {odds:.2g} to 1")
        )
        self.sum.setText(tr(total, amount=why.log_odds, odds=np.exp(min(why.log_odds, 5))))

        # With centred features, the bias is the log-odds of the average input.
        is_centred = np.any(model.feature_map.scaler.offset)
        if self._pictures:
            key = (
                tr_later("Ink and blanks: orange for {answer}, blue for {other}.")
                if is_centred and self._pictures.ink
                else tr_later("Orange favours {answer}, blue {other}.")
            )
            self.key.setText(tr(key, answer=answer, other=other))
            self.map.display(_evidence_map(self._pictures, attempt.input, why.parts))
            for_answer, for_other, bias = self.totals
            for_answer.setText(
                tr(
                    "Orange, for {name}: {amount:+.2f}",
                    name=answer,
                    amount=why.parts.clip(min=0).sum(),
                )
            )
            for_other.setText(
                tr(
                    "Blue, for {name}: {amount:+.2f}",
                    name=other,
                    amount=why.parts.clip(max=0).sum(),
                )
            )
            start = (
                tr_later("Average picture: {amount:+.2f}")
                if is_centred
                else tr_later("Bias: {amount:+.2f}")
            )
            bias.setText(tr(start, amount=why.bias))
        else:
            amounts = [
                (features.source_name(model.feature_map, columns), amount)
                for columns, amount in features.by_source(model.feature_map, why.parts).items()
            ]
            start = tr("all at average") if is_centred else tr("bias")
            self.key.setText(
                tr("Right favours {answer}, left {other}.", answer=answer, other=other)
            )
            self.baseline.setText(
                tr("A value counts by its distance from average.")
                if is_centred
                else tr("A value counts by its distance from zero.")
            )
            self.bars.colours = class_colour(why.rival), class_colour(why.answer)
            self.bars.display([(start, why.bias), *_largest(amounts)])

    def _compare_with(self, rival: int | None) -> None:
        self._rival = rival
        self.display(self._attempt)


def _largest(amounts: list[tuple[str, float]]) -> list[tuple[str, float]]:
    """The rest are added up, so that the bars still make the whole."""
    if len(amounts) < MOST_BARS:
        return amounts
    ranked = sorted(amounts, key=lambda each: -abs(each[1]))
    top, rest = ranked[: MOST_BARS - 1], ranked[MOST_BARS - 1 :]
    others = tr("{count:,} others", count=len(rest)), sum(amount for _, amount in rest)
    return [*top, others if rest[1:] else rest[0]]


def _evidence_map(
    feature_map: features.ImageFeatures, encoded: ShownInput, parts: np.ndarray
) -> QImage:
    image = signed_picture(feature_map, parts, 0.7 * colour_limit(parts))
    if not encoded.outline:
        return image
    image = image.scaled(encoded.outline.size())
    with QPainter(image) as painter:
        painter.drawImage(image.rect(), encoded.outline)
    return image
