"""Lines on a plot that are cheap enough to redraw on every frame, and contours."""

from typing import Any

import numpy as np
import pyqtgraph as pg
from contourpy import contour_generator
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF, QTransform
from PySide6.QtWidgets import QGraphicsItem

from ..widgets.legend import Entry

# Qt strokes wide smooth lines ten times slower than hairlines, so three hairlines stand in for one.
BOLD_SHIFTS = ((-0.4, -0.4), (0.4, 0.0), (0.0, 0.5))


def polygon_of(points: np.ndarray) -> QPolygonF:
    polygon = pg.functions.create_qpolygonf(len(points))
    if len(points):
        pg.functions.ndarray_from_qpolygonf(polygon)[:] = points
    return polygon


class ViewItem(pg.GraphicsObject):  # type: ignore[misc]
    """Covers the whole view, which spares working out its bounds."""

    def __init__(self, view: pg.ViewBox) -> None:
        super().__init__()
        self._view, self._bounds = view, view.viewRect()
        self.hide()
        view.addItem(self, ignoreBounds=True)
        view.sigRangeChanged.connect(self._cover_view)

    def boundingRect(self) -> QRectF:
        return self._bounds

    def _cover_view(self, *_: object) -> None:
        self.prepareGeometryChange()
        self._bounds = self._view.viewRect()


class Polyline(ViewItem):
    def __init__(self, view: pg.ViewBox, bold: bool = False) -> None:
        super().__init__(view)
        self.bold = bold
        self.points = np.empty((0, 2))
        self._polygon, self._pen = QPolygonF(), QPen()

    def set_colour(self, colour: QColor | str, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> None:
        self._pen = QPen(QColor(colour), 1, style)
        self._pen.setCosmetic(True)
        self.update()

    def set_points(self, x: np.ndarray, y: np.ndarray) -> None:
        if len(x) or len(self.points):
            self.points = np.column_stack([x, y])
            self._polygon = polygon_of(self.points)
            self.setVisible(len(x) > 0)
            self.update()

    def paint(self, painter: QPainter, option: object, widget: object = None) -> None:
        # One pixel wide on the screen, where that is quick, and one point wide in an export.
        ratio = painter.device().devicePixelRatioF()
        self._pen.setWidthF(0 if widget else ratio)
        painter.setPen(self._pen)
        if not self.bold:
            painter.drawPolyline(self._polygon)
            return
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        to_screen = painter.transform()
        for shift in BOLD_SHIFTS:
            painter.setTransform(to_screen * QTransform.fromTranslate(*shift))
            painter.drawPolyline(self._polygon)


def contours(xs: np.ndarray, ys: np.ndarray, values: np.ndarray, levels: np.ndarray) -> np.ndarray:
    """The points of all lines, with a row of NaN between two lines. `values` is ys × xs."""
    found: Any = contour_generator(xs, ys, values, line_type="ChunkCombinedNan").multi_lines(levels)
    lines = [points for ((points,),) in found if points is not None]
    return np.vstack([np.empty((0, 2)), *(np.vstack([each, [np.nan] * 2]) for each in lines)])


class Overlay(ViewItem):
    """Other runs' curves behind the current one. They rarely change, so are painted once."""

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
