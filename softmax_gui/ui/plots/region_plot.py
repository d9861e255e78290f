"""A plot of shaded regions, examples, and one point that can be dragged."""

import itertools
from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QKeyEvent, QMouseEvent, QPixmap
from PySide6.QtWidgets import QGraphicsItem, QGraphicsPixmapItem

from ...core import Softmax, tr
from ..theme import CLASS_COLOURS, class_colour, theme
from ..widgets.controls import ARROWS
from ..widgets.pictures import to_image, translucent
from ..widgets.text import shortened
from .lines import contours
from .plot import Plot, show_stretched

KEY_STEPS = 50  # across the plot
MOST_LABELS, LEAST_LABELLED_SHARE = 12, 0.01


class Shading(NamedTuple):
    """Decision regions as a picture with borders. It is made off the window's thread."""

    image: QImage
    borders: np.ndarray  # as `contours` gives them
    labels: list[tuple[int, float, float]]  # a class, and the place for its name

    @classmethod
    def of(cls, logits: np.ndarray, xs: np.ndarray, ys: np.ndarray) -> Self:
        """`logits` is classes × ys × xs."""
        classes, winners = len(logits), logits.argmax(axis=0)
        second, best = np.partition(logits, -2, axis=0)[-2:]
        confidence = Softmax().forward(logits.reshape(classes, -1).T).max(axis=1)
        lead = np.nan_to_num((confidence - 1 / classes) / (1 - 1 / classes)).clip(0, 1)
        colours = np.array([translucent(class_colour(n), 0) for n in range(classes)], np.uint32)
        opacity = (22 + 85 * lead**2).astype(np.uint32).reshape(winners.shape)

        sizes, borders, labels = np.bincount(winners.ravel()), [], []
        for number in np.flatnonzero(sizes).tolist():
            margin = logits[number] - np.where(winners == number, second, best)
            borders.append(contours(xs, ys, margin, np.zeros(1)))
        for number in np.sort(np.argsort(-sizes)[:MOST_LABELS]).tolist():
            if sizes[number] > LEAST_LABELLED_SHARE * winners.size:
                margin = np.where(winners == number, best - second, -1)
                rows, columns = np.nonzero(margin >= np.median(margin[margin >= 0]))
                # The sure cell nearest the centre, which may lie outside a region in pieces.
                cell = np.hypot(rows - rows.mean(), columns - columns.mean()).argmin()
                labels.append((number, xs[columns[cell]], ys[rows[cell]]))
        return cls(to_image(opacity << 24 | colours[winners]), np.vstack(borders), labels)


class RegionPlot(Plot):
    dragged = Signal(float, float)  # by the left button, from its press on
    pressed, released = Signal(), Signal()
    nudged = Signal(float, float)  # by an arrow key
    confirmed = Signal(float, float)  # by the space bar, at the point

    def __init__(self) -> None:
        super().__init__(tr("Decision regions"))
        self.view.setMouseEnabled(False, False)
        self.shading = QGraphicsPixmapItem()
        self.shading.setTransformationMode(Qt.TransformationMode.SmoothTransformation)
        self.train, self.test = pg.ScatterPlotItem(size=6), pg.ScatterPlotItem(size=9, symbol="t1")
        self.point = pg.ScatterPlotItem(size=16, symbol="+")
        self.borders = pg.PlotCurveItem(connect="finite", antialias=True)
        for item in (self.shading, self.borders, self.train, self.test, self.point):
            self.view.addItem(item, ignoreBounds=True)
        for item in (self.train, self.test):
            item.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
        self.labels = [pg.TextItem(anchor=(0.5, 0.5)) for _ in range(MOST_LABELS)]
        for item in self.labels:
            item.textItem.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
            self.view.addItem(item, ignoreBounds=True)
        for item in (self.train, self.test, self.point):  # so that no name hides one
            item.setZValue(1)
        self.area = QRectF(0, 0, 1, 1)
        self._looks_for: object = None

    def show_examples(self, parts: list[tuple[np.ndarray, np.ndarray]]) -> None:
        """Takes points and labels, of the training rows and then the test rows."""
        brushes = np.array([pg.mkBrush(colour) for colour in CLASS_COLOURS])
        outlines = pg.mkPen(theme().surface, width=0.6), pg.mkPen(theme().text, width=0.8)
        items = self.train, self.test
        # Many test rows must not hide the rows that the model has learnt.
        self.test.setOpacity(0.35 if len(parts[1][0]) > len(parts[0][0]) else 1)
        for item, (points, labels), pen in zip(items, parts, outlines, strict=True):
            item.setData(*points.T, brush=list(brushes[labels % len(brushes)]), pen=pen)

    def show_area(self, points: np.ndarray) -> None:
        """The area that holds these points. Regions stay for as long as it is the same."""
        low, high = points.min(axis=0), points.max(axis=0)
        margin = 0.07 * np.where(high > low, high - low, 1)
        self.area = QRectF(QPointF(*(low - margin)), QPointF(*(high + margin)))
        if (self.area, theme()) != self._looks_for:
            self._looks_for = self.area, theme()
            self.restyle()
            self.view.setRange(self.area, padding=0)
            self.clear_regions()

    def clear_regions(self) -> None:
        self.shading.setPixmap(QPixmap())
        self.borders.setData([], [], pen=pg.mkPen(theme().muted))
        fill = QColor(theme().surface)
        fill.setAlphaF(0.8)
        for item in self.labels:
            item.fill = pg.mkBrush(fill)
            item.setColor(theme().text)
            item.hide()

    def grid(self, columns: int, rows: int) -> tuple[np.ndarray, np.ndarray]:
        xs = self.area.left() + (np.arange(columns) + 0.5) / columns * self.area.width()
        return xs, self.area.top() + (np.arange(rows) + 0.5) / rows * self.area.height()

    def show_regions(self, shading: Shading, names: Sequence[str]) -> None:

        self.borders.setData(*shading.borders.T, connect="finite")
        show_stretched(self.shading, shading.image, self.area)
        for item, label in itertools.zip_longest(self.labels, shading.labels):
            item.setVisible(label is not None)
            if label:
                number, x, y = label
                item.setPlainText(shortened(names[number], 20))
                item.setPos(x, y)

    def show_point(self, points: np.ndarray) -> None:
        self.point.setData(*points.T, brush=QColor(theme().text), pen=pg.mkPen(theme().surface))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.pressed.emit()
            self.mouseMoveEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            at = self.point_at(event.position())
            self.dragged.emit(*self._inside(at.x(), at.y()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.released.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (*ARROWS, Qt.Key.Key_Space) or not len(self.point.data):
            event.ignore()
            return
        (x,), (y,) = self.point.getData()
        if event.key() in ARROWS:
            (right, down), step = ARROWS[event.key()], self.area.size() / KEY_STEPS
            self.nudged.emit(*self._inside(x + right * step.width(), y - down * step.height()))
        else:
            self.confirmed.emit(x, y)

    def _inside(self, x: float, y: float) -> tuple[float, float]:
        area = self.area
        return min(max(x, area.left()), area.right()), min(max(y, area.top()), area.bottom())
