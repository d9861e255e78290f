"""A pyqtgraph plot in the app's style, with zoom and a read-out by mouse or keyboard."""

import html
import math
from collections.abc import Iterator
from contextlib import contextmanager

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QFontMetrics, QImage, QKeyEvent, QMouseEvent, QPixmap, QTransform
from PySide6.QtWidgets import QGraphicsItem, QGraphicsPixmapItem

from ...core import analysis
from ..theme import theme

SIDES = ("bottom", "left")
END_ROOM = 20  # pixels for the half of a label that lies beyond the end of its axis
ZOOM_KEYS: dict[int, float] = {Qt.Key.Key_Plus: 0.7, Qt.Key.Key_Equal: 0.7, Qt.Key.Key_Minus: 1.4}
PAN_KEYS: dict[int, float] = {Qt.Key.Key_Left: -0.1, Qt.Key.Key_Right: 0.1}


def round_up(value: float, steps: tuple[float, ...] = (1, 1.5, 2, 2.5, 3, 4, 6, 8, 10)) -> float:
    """Axes grow in round steps, since redrawing them on every frame is slow and restless."""
    power = 10.0 ** math.floor(math.log10(value))
    return next(step * power for step in steps if step * power >= value * 0.999999)


def percent_tick(share: float) -> str:
    return f"{100 * share:.4g} %"


def show_stretched(item: QGraphicsPixmapItem, image: QImage, area: QRectF) -> None:
    """`area` is in the data's units."""
    item.setPixmap(QPixmap.fromImage(image))
    scale = area.width() / image.width(), area.height() / image.height()
    item.setTransform(QTransform(scale[0], 0, 0, scale[1], area.left(), area.top()))


class Axis(pg.AxisItem):  # type: ignore[misc]
    spacing = analysis.LINEAR  # pyqtgraph has taken the name `scale`

    def set_spacing(self, scale: analysis.Scale) -> None:
        self.spacing, self.picture = scale, None
        self.update()

    def boundingRect(self) -> QRectF:
        """With room for the labels at both ends, which pyqtgraph would leave out."""
        return super().boundingRect().adjusted(-END_ROOM, -12, END_ROOM, 12)

    def tickSpacing(self, low: float, high: float, pixels: float) -> list[tuple[float, float]]:
        wanted = abs(high - low) / max(2.5, pixels / (64 if self.orientation == "bottom" else 36))
        return [(round_up(wanted, (1, 2, 2.5, 5, 10)), 0)] if wanted else []

    def tickValues(self, low: float, high: float, pixels: float) -> list[tuple[float, list[float]]]:
        scale, metrics = self.spacing, QFontMetrics(self.style["tickFont"])
        pixel = abs(high - low) / max(pixels, 1)
        reaches: dict[float, float] = {}  # how far each place's label reaches to either side
        for value in scale.ticks:
            if low <= (place := scale.place(value)) <= high:
                width = metrics.horizontalAdvance(self.text_of(value)) + metrics.height()
                reach = pixel * (width if self.orientation == "bottom" else metrics.height()) / 2
                if all(abs(place - other) > reach + its for other, its in reaches.items()):
                    reaches[place] = reach
        if len(reaches) > 2:
            return [(pixel, list(reaches))]
        # Zoomed in this far, any scale is nearly linear.
        levels = super().tickValues(scale.value(low), scale.value(high), pixels)
        return [(pixel, [scale.place(each) for each in values]) for _, values in levels]

    def tickStrings(self, ticks: list[float], scale: float, spacing: float) -> list[str]:
        return [self.text_of(round(self.spacing.value(tick), 12) + 0.0) for tick in ticks]

    def text_of(self, value: float) -> str:
        return f"{value / 1e6:g}M" if 1e6 <= value < 1e9 else f"{value:,g}"


class Plot(pg.PlotWidget):  # type: ignore[misc]
    hovered = Signal(object)  # a point in the data's units, or None
    zoomed = Signal()
    fit_requested = Signal()

    def __init__(self, name: str) -> None:
        super().__init__(enableMenu=False, axisItems={side: Axis(side) for side in SIDES})
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMinimumSize(160, 96)
        self.view = self.getViewBox()
        self.view.disableAutoRange()  # ranging on every frame would halve the training speed
        self.view.sigRangeChangedManually.connect(lambda _: self.zoomed.emit())
        self.hideButtons()
        self.getPlotItem().layout.setContentsMargins(0, 8, END_ROOM, 0)
        self.axes = [self.getAxis(side) for side in SIDES]
        for axis in self.axes:
            axis.setStyle(maxTickLevel=0, tickLength=0, tickAlpha=255)
            axis.setZValue(-1000)
            for item in (axis, axis.label):
                item.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
        self.restyle()

    def restyle(self) -> None:
        self.setBackground(theme().surface)
        font = self.font()
        font.setPointSizeF(font.pointSizeF() * 0.9)
        for axis in self.axes:
            axis.setPen(theme().line)
            axis.setTickPen(theme().line)
            axis.setTextPen(theme().muted)
            axis.setTickFont(font)
            axis.label.setFont(font)
        line = self.fontMetrics().height()
        self.axes[0].setHeight(2 * line - 2 if self.axes[0].labelText else line + 4)
        title = line if self.axes[1].labelText else 0
        self.axes[1].setWidth(self.fontMetrics().horizontalAdvance("100 %") + 4 + title)

    def set_title(self, axis: int, title: str) -> None:
        self.axes[axis].enableAutoSIPrefix(False)
        self.axes[axis].setLabel(html.escape(title))
        # Titles hang outside their axes.
        left = 4 * bool(self.axes[1].labelText)
        self.getPlotItem().layout.setContentsMargins(left, 8, END_ROOM, 4)
        self.restyle()

    @contextmanager
    def uncached(self) -> Iterator[None]:
        """For exports, which would otherwise get the cached items as coarse bitmaps."""
        modes = {item: item.cacheMode() for item in self.scene().items()}
        for item in modes:
            item.setCacheMode(QGraphicsItem.CacheMode.NoCache)
        try:
            yield
        finally:
            for item, mode in modes.items():
                item.setCacheMode(mode)

    def show_range(self, axis: int, low: float, high: float) -> None:
        if self.view.viewRange()[axis] != [low, high]:
            self.view.setRange(**{("xRange", "yRange")[axis]: (low, high)}, padding=0)

    def point_at(self, position: QPointF) -> QPointF:
        return self.view.mapSceneToView(self.mapToScene(position.toPoint()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        self.hovered.emit(self.point_at(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        super().leaveEvent(event)
        self.hovered.emit(None)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.fit_requested.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ZOOM_KEYS:
            self.view.scaleBy(x=ZOOM_KEYS[event.key()])
            self.zoomed.emit()
        elif event.key() in PAN_KEYS:
            self.view.translateBy(x=PAN_KEYS[event.key()] * self.view.viewRect().width())
            self.zoomed.emit()
        elif event.key() == Qt.Key.Key_0:
            self.fit_requested.emit()
        else:
            event.ignore()
