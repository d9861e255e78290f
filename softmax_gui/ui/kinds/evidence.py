"""The parts of an answer's lead over another class."""

import numpy as np
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from ...core import analysis, runs, tr
from ..theme import GAP, class_colour, theme
from ..widgets.layout import column
from ..widgets.text import Line, elided
from .attempt import Attempt, ShownInput

MOST_BARS = 5


class Evidence(QWidget):
    """It lays out `total`, on which the log-odds are written."""

    def __init__(self) -> None:
        super().__init__()
        self.key = Line(role="caption", least_zoom=0.85)
        self.total = Line(role="caption", least_zoom=0.8)

    def display(self, attempt: Attempt, shown: ShownInput, why: analysis.Explanation) -> None:
        raise NotImplementedError


def is_centred(model: runs.Model) -> bool:
    """If so, the bias is the log-odds of the average input."""
    return bool(np.any(model.feature_map.scaler.offset))


class EvidenceBars(Evidence):
    def __init__(self) -> None:
        super().__init__()
        self.baseline, self.bars = Line(role="caption", least_zoom=0.85), SignedBars(tr("Evidence"))
        figures = column(self.bars, self.total, None, spacing=4)
        self.setLayout(column(self.key, self.baseline, (figures, 1), spacing=2))

    def display(self, attempt: Attempt, shown: ShownInput, why: analysis.Explanation) -> None:
        model = attempt.model
        answer, other = model.classes[why.answer], model.classes[why.rival]
        self.key.setText(tr("Right favours {answer}, left {other}.", answer=answer, other=other))
        self.baseline.setText(
            tr("A value counts by its distance from average.")
            if is_centred(model)
            else tr("A value counts by its distance from zero.")
        )
        (names, parts) = model.feature_map.parts
        start = tr("all at average") if is_centred(model) else tr("bias")
        self.bars.colours = class_colour(why.rival), class_colour(why.answer)
        self.bars.display([(start, why.bias), *_largest(names, np.bincount(parts, why.parts))])


def _largest(names: list[str], amounts: np.ndarray) -> list[tuple[str, float]]:
    """The rest are added up, so that the bars still make the whole."""
    ranked = np.argsort(-np.abs(amounts), kind="stable")
    if len(names) <= MOST_BARS:
        return [
            (names[n], amounts[n].item())
            for n in (ranked if len(names) == MOST_BARS else np.sort(ranked))
        ]
    top, rest = np.split(ranked, [MOST_BARS - 1])
    others = tr("{count:,} others", count=len(rest)), float(amounts[rest].sum())
    return [*((names[n], amounts[n].item()) for n in top), others]


class SignedBars(QWidget):
    """Named amounts as bars to the left and right of zero."""

    def __init__(self, name: str) -> None:
        super().__init__(accessibleName=name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.amounts: list[tuple[str, float]] = []
        self.colours = QColor(), QColor()  # of the bars to the left, and to the right

    def display(self, amounts: list[tuple[str, float]]) -> None:
        resized, self.amounts = len(amounts) != len(self.amounts), amounts
        if resized:
            self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(100, len(self.amounts) * (self.fontMetrics().height() + 2))

    def paintEvent(self, event: QPaintEvent) -> None:
        metrics, align, colours = self.fontMetrics(), Qt.AlignmentFlag, theme()
        line, figure = metrics.height() + 2, metrics.horizontalAdvance("+00.00")
        names = self.width() * 9 // 20
        reach = (self.width() - names - figure - 2 * GAP) / 2
        limit = max([1, *(abs(amount) for _, amount in self.amounts)])
        with QPainter(self) as painter:
            for place, (name, amount) in enumerate(self.amounts):
                area, zero = QRectF(0, place * line, self.width(), line), names + GAP + reach
                bar = QRectF(zero, area.y() + 3, reach * amount / limit, line - 6)
                painter.fillRect(bar.normalized(), self.colours[amount > 0])
                painter.fillRect(QRectF(zero, area.y(), 1, line), QColor(colours.border))
                painter.setPen(colours.text)
                painter.drawText(area, align.AlignVCenter, elided(name, self, names))
                painter.drawText(area, align.AlignVCenter | align.AlignRight, _signed(amount))


def _signed(amount: float) -> str:
    if abs(amount) < 100:
        return f"{amount:+z.2f}"
    return f"{amount:+z.0f}" if abs(amount) < 1e5 else f"{amount:+.0e}"
