"""A line on a plot that is cheap enough to redraw on every frame."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF, QTransform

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
