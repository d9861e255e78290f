"""A pyqtgraph plot in the app's style, with zoom and a read-out by mouse or keyboard."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QGraphicsItem

from ..theme import theme

SIDES = ("bottom", "left")
ZOOM_KEYS: dict[int, float] = {Qt.Key.Key_Plus: 0.7, Qt.Key.Key_Equal: 0.7, Qt.Key.Key_Minus: 1.4}
PAN_KEYS: dict[int, float] = {Qt.Key.Key_Left: -0.1, Qt.Key.Key_Right: 0.1}


def round_up(value: float, steps: tuple[float, ...] = (1, 1.5, 2, 2.5, 3, 4, 6, 8, 10)) -> float:
    """Axes grow in round steps, since redrawing them on every frame is slow and restless."""
    power = 10.0 ** math.floor(math.log10(value))
    return next(step * power for step in steps if step * power >= value * 0.999999)


class Axis(pg.AxisItem):  # type: ignore[misc]
    def boundingRect(self) -> QRectF:
        """With room for the labels at both ends, which pyqtgraph would leave out."""
        return super().boundingRect().adjusted(-16, -12, 16, 12)

    def tickSpacing(self, low: float, high: float, pixels: float) -> list[tuple[float, float]]:
        wanted = abs(high - low) / max(2.5, pixels / (64 if self.orientation == "bottom" else 36))
        return [(round_up(wanted, (1, 2, 2.5, 5, 10)), 0)] if wanted else []

    def tickStrings(self, ticks: list[float], scale: float, spacing: float) -> list[str]:
        return [self.text_of(tick) for tick in ticks]

    def logTickValues(self, low: float, high: float, *_: object) -> list[tuple[float, list[int]]]:
        step = math.ceil((high - low) / 6)
        return [(step, list(range(math.ceil(low), math.floor(high) + 1, step)))]

    def text_of(self, value: float) -> str:
        value = 10.0**value if self.logMode else round(value, 12) + 0.0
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
        self.getPlotItem().layout.setContentsMargins(0, 8, 16, 0)
        self.axes = [self.getAxis(side) for side in SIDES]
        for axis in self.axes:
            axis.setStyle(maxTickLevel=0, tickLength=0, tickAlpha=255)
            axis.setZValue(-1000)
            axis.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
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
        self.axes[0].setHeight(self.fontMetrics().height() + 4)
        self.axes[1].setWidth(self.fontMetrics().horizontalAdvance("100 %") + 4)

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
