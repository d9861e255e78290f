"""Other runs' curves behind the current one. They rarely change, so they are painted once."""

import numpy as np
import pyqtgraph as pg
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

    def set_runs(self, runs: list[tuple[Entry, np.ndarray, np.ndarray]]) -> None:
        """Each with its look, and the points of its training trend and of its test curve."""
        self.looks, self._lines = [look for look, _, _ in runs], []
        for look, trend, test in runs:
            faint = QColor(look.colour)
            faint.setAlphaF(0.45)
            pens = QPen(faint, 1), QPen(QColor(look.colour), 1.6, look.style)
            for points, pen in zip((trend, test), pens, strict=True):
                pen.setCosmetic(True)
                self._lines.append((polygon_of(points), pen))
        self.heights = np.concatenate([[], *(points[:, 1] for _, *both in runs for points in both)])
        self.setVisible(bool(runs))
        self.update()

    def paint(self, painter: QPainter, *_: object) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for polygon, pen in self._lines:
            painter.setPen(pen)
            painter.drawPolyline(polygon)
