"""Lines on a square of shares, from 0 to 100 % both ways. A click picks a place."""

from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent

from ..theme import theme
from ..widgets.controls import ARROWS
from .lines import Polyline
from .plot import Plot, percent_tick

KEY_STEP = 0.02


class SharePlot(Plot):
    picked = Signal(float, float)

    def __init__(self, name: str, across: str, up: str) -> None:
        super().__init__(name)
        self.view.setMouseEnabled(False, False)
        self.showGrid(y=True, alpha=1.0)
        for axis, title in enumerate((across, up)):
            self.axes[axis].text_of = percent_tick
            self.set_title(axis, title)
            self.show_range(axis, -0.05, 1.06)  # with room for a dot at either end
        self.guide, self.dots = Polyline(self.view), pg.ScatterPlotItem()
        self.lines: list[Polyline] = []
        self.view.addItem(self.dots, ignoreBounds=True)
        self.dots.setZValue(1)
        self.place = np.array([0.5, 0.5])

    def show_lines(self, lines: Sequence[tuple[np.ndarray, np.ndarray, QColor | str]]) -> None:
        while len(self.lines) < len(lines):
            self.lines.append(Polyline(self.view, bold=True))
        for item in self.lines[len(lines) :]:
            item.set_points(np.empty(0), np.empty(0))
        for item, (x, y, colour) in zip(self.lines, lines, strict=False):
            item.set_colour(colour)
            item.set_points(x[np.isfinite(y)], y[np.isfinite(y)])

    def show_guide(self, x: Sequence[float], y: Sequence[float]) -> None:
        self.guide.set_colour(theme().muted, Qt.PenStyle.DashLine)
        self.guide.set_points(np.array(x), np.array(y))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            at = self.point_at(event.position())
            self._pick(np.array([at.x(), at.y()]))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """The scene never saw the press."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ARROWS:
            self._pick(self.place + np.multiply(ARROWS[event.key()], (KEY_STEP, -KEY_STEP)))
        else:
            event.ignore()

    def _pick(self, place: np.ndarray) -> None:
        self.place = place.clip(0, 1)
        self.picked.emit(*self.place.tolist())
