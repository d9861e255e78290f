"""A plot of shaded regions, examples, and one point that can be dragged."""

from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPixmap, QTransform
from PySide6.QtWidgets import QGraphicsItem, QGraphicsPixmapItem

from ...core import tr
from ..theme import CLASS_COLOURS, class_colour, theme
from ..widgets.keys import ARROWS
from ..widgets.pictures import to_image
from ..widgets.text import shortened
from .plot import Plot

KEY_STEPS = 50  # across the plot
MOST_LABELS, LEAST_LABELLED_SHARE = 12, 0.01


class RegionPlot(Plot):
    dragged = Signal(float, float)

    def __init__(self) -> None:
        super().__init__(tr("Decision regions"))
        self.view.setMouseEnabled(False, False)
        self.shading = QGraphicsPixmapItem()
        self.shading.setTransformationMode(Qt.TransformationMode.SmoothTransformation)
        self.train, self.test = pg.ScatterPlotItem(size=6), pg.ScatterPlotItem(size=9, symbol="t1")
        self.point = pg.ScatterPlotItem(size=16, symbol="+")
        for item in (self.shading, self.train, self.test, self.point):
            self.view.addItem(item, ignoreBounds=True)
        for item in (self.train, self.test):
            item.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
        self.labels = [pg.TextItem(anchor=(0.5, 0.5)) for _ in range(MOST_LABELS)]
        for item in self.labels:
            self.view.addItem(item, ignoreBounds=True)
        self.point.setZValue(1)
        self.area = QRectF(0, 0, 1, 1)

    def show_examples(self, parts: list[tuple[np.ndarray, np.ndarray]]) -> None:
        """Takes points and labels, of the training rows and then the test rows."""
        self.restyle()
        brushes = np.array([pg.mkBrush(colour) for colour in CLASS_COLOURS])
        outlines = pg.mkPen(theme().surface, width=0.6), pg.mkPen(theme().text, width=0.8)
        items = self.train, self.test
        for item, (points, labels), pen in zip(items, parts, outlines, strict=True):
            item.setData(*points.T, brush=list(brushes[labels % len(brushes)]), pen=pen)
        points = np.concatenate([points for points, _ in parts])
        low, high = points.min(axis=0), points.max(axis=0)
        margin = 0.07 * np.where(high > low, high - low, 1)
        self.area = QRectF(QPointF(*(low - margin)), QPointF(*(high + margin)))
        self.view.setRange(self.area, padding=0)
        self.shading.setPixmap(QPixmap())
        for item in self.labels:
            item.hide()

    def grid(self, columns: int, rows: int) -> tuple[np.ndarray, np.ndarray]:
        xs = self.area.left() + (np.arange(columns) + 0.5) / columns * self.area.width()
        return xs, self.area.top() + (np.arange(rows) + 0.5) / rows * self.area.height()

    def show_regions(
        self, winners: np.ndarray, confidence: np.ndarray, names: Sequence[str]
    ) -> None:
        classes = len(names)
        colours = np.array([class_colour(n).rgb() & 0xFFFFFF for n in range(classes)], np.uint32)
        lead = np.nan_to_num((confidence - 1 / classes) / (1 - 1 / classes)).clip(0, 1)
        pixels = (22 + 85 * lead**2).astype(np.uint32) << 24 | colours[winners]
        is_border = np.zeros(winners.shape, bool)
        is_border[1:, 1:] = (winners[1:, 1:] != winners[:-1, 1:]) | (
            winners[1:, 1:] != winners[1:, :-1]
        )
        pixels[is_border] = 150 << 24 | QColor(theme().text).rgb() & 0xFFFFFF
        image = to_image(pixels)
        self._label_regions(winners, names)
        self.shading.setPixmap(QPixmap.fromImage(image))
        area = self.area
        scale = area.width() / image.width(), area.height() / image.height()
        self.shading.setTransform(QTransform(scale[0], 0, 0, scale[1], area.left(), area.top()))

    def _label_regions(self, winners: np.ndarray, names: Sequence[str]) -> None:
        xs, ys = self.grid(*winners.shape[::-1])
        sizes, fill = np.bincount(winners.ravel()), QColor(theme().surface)
        fill.setAlphaF(0.8)
        largest = [n for n in np.argsort(-sizes) if sizes[n] > LEAST_LABELLED_SHARE * winners.size]
        for place, item in enumerate(self.labels):
            item.setVisible(place < len(largest))
            if place < len(largest):
                rows, columns = np.nonzero(winners == largest[place])
                # The cell nearest its centre, which may itself lie outside a region in pieces.
                cell = np.hypot(rows - rows.mean(), columns - columns.mean()).argmin()
                item.fill = pg.mkBrush(fill)
                item.setText(shortened(names[largest[place]], 20), theme().text)
                item.setPos(xs[columns[cell]], ys[rows[cell]])

    def show_point(self, points: np.ndarray) -> None:
        self.point.setData(*points.T, brush=QColor(theme().text), pen=pg.mkPen(theme().surface))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            at = self.point_at(event.position())
            self._drag_to(at.x(), at.y())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """The scene never saw the press."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ARROWS or not len(self.point.data):
            event.ignore()
            return
        ((x,), (y,)), (right, down) = self.point.getData(), ARROWS[event.key()]
        step = self.area.size() / KEY_STEPS
        self._drag_to(x + right * step.width(), y - down * step.height())

    def _drag_to(self, x: float, y: float) -> None:
        x = min(max(x, self.area.left()), self.area.right())
        y = min(max(y, self.area.top()), self.area.bottom())
        self.dragged.emit(x, y)
