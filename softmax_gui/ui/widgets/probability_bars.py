"""Each class's probability, as a bar in the class's colour."""

import numpy as np
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from ...core import tr
from ..theme import GAP, class_colour, theme
from .text import elided, percent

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
        longest = metrics.horizontalAdvance(max(self.classes, key=len)) + 2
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
