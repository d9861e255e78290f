"""The curve that the model has learnt for each column: what it adds to each class's score."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from ...core import analysis, runs, tr
from ..theme import GAP, class_colour, colour_limit, theme
from .grid import grid_cells
from .text import elided

MOST_CLASSES = 10


class ColumnCurves(QWidget):
    def __init__(self) -> None:
        super().__init__(accessibleName=tr("What each column adds to each class’s score"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.curves: list[analysis.ColumnCurve] = []

    def display(self, model: runs.Model) -> None:
        self.curves = analysis.column_curves(model)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        limit = max([1, *(colour_limit(each.scores) for each in self.curves)])
        cells = grid_cells(len(self.curves), QRectF(self.rect()), 1.3, 2 * GAP)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for curve, cell in zip(self.curves, cells, strict=True):
                self._paint_curve(painter, curve, cell, limit)

    def _paint_curve(
        self, painter: QPainter, curve: analysis.ColumnCurve, cell: QRectF, limit: float
    ) -> None:
        line, align, colours = self.fontMetrics().height(), Qt.AlignmentFlag, theme()
        area = cell.adjusted(0, line, 0, -line)
        painter.fillRect(area, QColor(colours.window))
        painter.fillRect(
            QRectF(area.x(), area.center().y(), area.width(), 1), QColor(colours.border)
        )
        painter.setPen(colours.text)
        painter.drawText(cell, align.AlignTop, elided(curve.name, self, cell.width()))
        painter.setPen(colours.muted)
        painter.drawText(cell, align.AlignBottom, f"{curve.values[0]:.4g}")
        painter.drawText(cell, align.AlignBottom | align.AlignRight, f"{curve.values[-1]:.4g}")
        painter.drawText(area, align.AlignTop | align.AlignHCenter, f"{limit:+.2g}")
        x = np.linspace(area.left(), area.right(), len(curve.values))
        for number, scores in enumerate(curve.scores.T[:MOST_CLASSES]):
            painter.setPen(QPen(class_colour(number), 2))
            y = area.center().y() - scores / limit * area.height() / 2
            painter.drawPolyline(list(map(QPointF, x, y, strict=True)))
