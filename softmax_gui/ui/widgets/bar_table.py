"""A calculation from left to right: named rows, and a column of numbers and bars for each step."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from ..theme import GAP, theme
from .text import elided

MOST_ZOOM = 2
SHORTEST_COLUMN = "0" * 12  # a number, and as much again for its bar
LEFT = Qt.AlignmentFlag.AlignVCenter
RIGHT = LEFT | Qt.AlignmentFlag.AlignRight


class BarColumn(NamedTuple):
    title: str
    values: np.ndarray  # NaN leaves a cell empty
    style: str  # as `format` takes it
    limit: float = 0  # the value of a full bar, unless one is larger
    footer: str = ""


class BarTable(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__(accessibleName=name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.names: Sequence[str] = ()
        self.columns: Sequence[BarColumn] = ()
        self._colours: Sequence[QColor] = ()

    def display(
        self, names: Sequence[str], columns: Sequence[BarColumn], colours: Sequence[QColor] = ()
    ) -> None:
        """Without a colour for each row, bars are coloured by their sign."""
        self.names, self.columns, self._colours = names, columns, colours
        self.setAccessibleDescription(", ".join(each.footer for each in columns if each.footer))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.names:
            return
        metrics, font = self.fontMetrics(), self.font()
        needs = [
            max(map(metrics.horizontalAdvance, (each.title, each.footer, SHORTEST_COLUMN)))
            for each in self.columns
        ]
        names = min(max(map(metrics.horizontalAdvance, self.names)), self.width() // 4)
        line, room = self.height() / (len(self.names) + 2), self.width() - 2 * GAP * len(needs)
        zoom = min(line / metrics.height(), 0.93 * room / (names + sum(needs)))
        # Text grows less than the room does, so that the bars gain too.
        zoom = max(min(zoom, 1), min(0.7 * zoom, MOST_ZOOM), 0.1)
        line = min(line, 3 * zoom * metrics.height())
        font.setPointSizeF(font.pointSizeF() * zoom)
        with QPainter(self) as painter:
            painter.setFont(font)
            painter.setPen(theme().text)
            longest = max(map(painter.fontMetrics().horizontalAdvance, self.names)) + 2
            left = min(longest, self.width() / 4)
            for row, name in enumerate(self.names, 1):
                painter.drawText(
                    QRectF(0, row * line, left, line), RIGHT, elided(name, painter, left)
                )
            stretch = (room - left) / sum(needs)
            for column, need in zip(self.columns, needs, strict=True):
                self._paint_column(painter, column, QRectF(left + 2 * GAP, 0, need * stretch, line))
                left += 2 * GAP + need * stretch

    def _paint_column(self, painter: QPainter, column: BarColumn, cell: QRectF) -> None:
        colours, known = theme(), np.nan_to_num(column.values)
        painter.setPen(colours.muted)
        painter.drawText(cell, LEFT, elided(column.title, painter, cell.width()))
        painter.setPen(colours.text)
        figure = painter.fontMetrics().horizontalAdvance("0.00e+00")
        # Signed numbers have their zero in the middle, so that it never moves.
        high, is_signed = max(np.abs(known).max(), column.limit) or 1, "+" in column.style
        reach = max(cell.width() - figure - GAP, 0) / (2 if is_signed else 1)
        zero = cell.x() + figure + GAP + reach * is_signed
        for row, value in enumerate(column.values.tolist()):
            cell.translate(0, cell.height())
            if np.isnan(value):
                continue
            text_area = QRectF(cell.x(), cell.y(), figure, cell.height())
            painter.drawText(
                text_area, RIGHT | Qt.TextFlag.TextDontClip, format(value, column.style)
            )
            by_sign = QColor(colours.diverging[3 if value > 0 else 1])
            bar = QRectF(
                zero, cell.y() + cell.height() / 6, reach * value / high, cell.height() / 1.5
            )
            painter.fillRect(bar.normalized(), self._colours[row] if self._colours else by_sign)
            painter.fillRect(QRectF(zero, cell.y(), 1, cell.height()), QColor(colours.border))
        cell.translate(0, cell.height())
        if column.footer:
            painter.fillRect(QRectF(cell.x(), cell.y(), cell.width(), 1), QColor(colours.border))
        painter.drawText(cell, LEFT, elided(column.footer, painter, cell.width()))
