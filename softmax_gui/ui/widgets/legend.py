"""A plot's legend, outside it where it hides no data."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from ...core import runs, tr, training
from ..theme import GAP, theme
from .text import plain

SWATCH = 12
# From Paul Tol's colour-blind-safe schemes: those that show on both light and dark.
# Runs that follow each other are often compared, so neighbours are far apart in hue.
COLOURS = ("#009988", "#ee3377", "#999933", "#33bbee", "#cc6677", "#228833", "#aa4499")
STYLES = (Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine)


class Entry(NamedTuple):
    text: str
    colour: QColor | str
    thickness: float = 2
    style: Qt.PenStyle = Qt.PenStyle.SolidLine


class Legend(QWidget):
    def __init__(self, most_lines: int = 1) -> None:
        super().__init__()
        self._most_lines = most_lines
        self.entries: list[Entry] = []
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def set_entries(self, entries: list[Entry]) -> None:
        if entries != self.entries:
            self.entries = entries
            self.setAccessibleName(
                tr("Legend: {names}", names=", ".join(entry.text for entry in entries))
            )
            self.setToolTip(plain("\n".join(entry.text for entry in entries)))
            self.updateGeometry()
            self.update()

    def sizeHint(self) -> QSize:
        line = self.fontMetrics().height()
        return QSize(
            100, max(line, min(legend_height(self.entries, self), self._most_lines * line))
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.updateGeometry()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_legend(painter, self.entries, QRectF(self.rect()))


def legend_height(entries: list[Entry], widget: QWidget) -> int:
    """At the widget's width, and in its font."""
    scrap = QImage(1, 1, QImage.Format.Format_RGB32)
    with QPainter(scrap) as painter:
        painter.setFont(widget.font())
        return int(paint_legend(painter, entries, QRectF(widget.rect()))) if entries else 0


def paint_legend(painter: QPainter, entries: list[Entry], area: QRectF) -> float:
    """Flows the entries through the area, and returns the height that they took."""
    font = painter.font()
    font.setPointSizeF(font.pointSizeF() * 0.9)
    painter.setFont(font)
    metrics, at = painter.fontMetrics(), area.topLeft()
    height = metrics.height() + 2
    for entry in entries:
        width = SWATCH + 4 + metrics.horizontalAdvance(entry.text)
        if at.x() > area.left() and at.x() + width > area.right():
            at = QPointF(area.left(), at.y() + height)
        pen = QPen(QColor(entry.colour), entry.thickness, entry.style, Qt.PenCapStyle.FlatCap)
        painter.setPen(pen)
        painter.drawLine(at + QPointF(0, height / 2), at + QPointF(SWATCH, height / 2))
        painter.setPen(theme().muted)
        text_area = QRectF(at.x() + SWATCH + 4, at.y(), width, height)
        painter.drawText(text_area, Qt.AlignmentFlag.AlignVCenter, entry.text)
        at += QPointF(width + GAP, 0)
    return at.y() + height - area.top()


def look_of(run: runs.Run) -> Entry:
    """A run keeps one look in the list and on the plots."""
    turn, colour = divmod(run.label.number, len(COLOURS))
    return Entry(run.label.title, COLOURS[colour], 2, STYLES[turn % len(STYLES)])


def look_beside(run: runs.Run, current: runs.Run) -> Entry:
    """A run without a name of its own goes by what sets it apart."""
    apart = training.describe(run.first_settings.differences(current.first_settings))
    text = run.label.name or f"{run.label.title}: {apart}".removesuffix(": ")
    return look_of(run)._replace(text=text)
