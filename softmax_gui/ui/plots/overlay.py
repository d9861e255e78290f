"""Other runs' curves behind the current one. They rarely change, so they are painted once."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF
from PySide6.QtWidgets import QGraphicsItem

from ..widgets.legend import Entry
from .polyline import ViewItem, polygon_of


class Overlay(ViewItem):
    def __init__(self, view: pg.ViewBox) -> None:
        super().__init__(view)
        self.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
        self.looks: list[Entry] = []
        self.heights = np.empty(0)
        self._lines: list[tuple[QPolygonF, QPen]] = []

    def set_runs(self, runs: list[tuple[Entry, list[np.ndarray]]]) -> None:
        """Each with its look, and the points of its batches, their trend and its test curve."""
        self.looks, self._lines = [look for look, _ in runs], []
        for layer, (opacity, width) in enumerate(((0.1, 1), (0.5, 1), (1, 1.6))):
            for look, lines in runs:
                colour = QColor(look.colour)
                colour.setAlphaF(opacity)
                pen = QPen(colour, width, look.style if opacity == 1 else Qt.PenStyle.SolidLine)
                pen.setCosmetic(True)
                self._lines.append((polygon_of(lines[layer]), pen))
        self.heights = np.concatenate([[], *(each[:, 1] for _, lines in runs for each in lines)])
        self.setVisible(bool(runs))
        self.update()

    def paint(self, painter: QPainter, *_: object) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for polygon, pen in self._lines:
            painter.setPen(pen)
            painter.drawPolyline(polygon)
