"""A line on a plot that is cheap enough to redraw on every frame."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF, QTransform

# Qt strokes wide smooth lines ten times slower than hairlines, so three hairlines stand in for one.
BOLD_SHIFTS = ((-0.4, -0.4), (0.4, 0.0), (0.0, 0.5))


class Polyline(pg.GraphicsObject):  # type: ignore[misc]
    def __init__(self, view: pg.ViewBox, bold: bool = False) -> None:
        super().__init__()
        self.bold = bold
        self.points = np.empty((0, 2))
        self._polygon, self._pen, self._bounds = QPolygonF(), QPen(), QRectF()
        self._view = view
        self.hide()
        view.addItem(self, ignoreBounds=True)
        view.sigRangeChanged.connect(self._cover_view)
        self._cover_view()

    def set_colour(self, colour: QColor | str, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> None:
        self._pen = QPen(QColor(colour), 1, style)
        self._pen.setCosmetic(True)
        self.update()

    def set_points(self, x: np.ndarray, y: np.ndarray) -> None:
        if not len(x) and not len(self.points):
            return
        self._polygon = pg.functions.create_qpolygonf(len(x))
        self.points = np.column_stack([x, y])
        if len(x):
            pg.functions.ndarray_from_qpolygonf(self._polygon)[:] = self.points
        self.setVisible(len(x) > 0)
        self.update()

    def boundingRect(self) -> QRectF:
        return self._bounds

    def paint(self, painter: QPainter, option: object, widget: object = None) -> None:
        # One pixel wide on the screen, where that is quick, and one point wide in an export.
        self._pen.setWidthF(0 if widget else painter.device().devicePixelRatioF())
        painter.setPen(self._pen)
        if not self.bold:
            painter.drawPolyline(self._polygon)
            return
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        to_screen = painter.transform()
        for shift in BOLD_SHIFTS:
            painter.setTransform(to_screen * QTransform.fromTranslate(*shift))
            painter.drawPolyline(self._polygon)

    def _cover_view(self, *_: object) -> None:
        self.prepareGeometryChange()
        self._bounds = self._view.viewRect()
