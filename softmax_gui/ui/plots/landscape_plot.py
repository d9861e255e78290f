"""Contours of the objective, with the paths of runs on them."""

import itertools

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QGraphicsItem, QGraphicsPixmapItem

from ...core import analysis, tr
from ..theme import colour_ramp, theme
from ..widgets.pictures import to_image
from .lines import Polyline, contours
from .plot import Plot, show_stretched

LEVELS = 14
FLOOR = 0.004  # the lowest contour's height, as a share of the highest


class LandscapePlot(Plot):
    def __init__(self) -> None:
        super().__init__(tr("Loss landscape"))
        self.view.setMouseEnabled(False, False)
        self.shading = QGraphicsPixmapItem()
        self.shading.setTransformationMode(Qt.TransformationMode.SmoothTransformation)
        self.contours = pg.PlotCurveItem(antialias=True)
        self.contours.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
        self.marks = pg.ScatterPlotItem()
        self.paths: list[Polyline] = []
        self.names = [pg.TextItem(), pg.TextItem()]
        for item in (self.shading, self.contours, self.marks, *self.names):
            self.view.addItem(item, ignoreBounds=True)
        for item in (self.marks, *self.names):
            item.setZValue(1)

    @property
    def shape_of_view(self) -> float:
        return float(np.clip(self.view.width() / max(self.view.height(), 1), 0.3, 5))

    def show_landscape(self, landscape: analysis.Landscape) -> None:
        self.restyle()
        xs, ys, colours = landscape.xs, landscape.ys, theme()
        above = landscape.values - landscape.values.min()
        # Logarithmic, so that the bottom of the valley gets contours too.
        floor = 1 if landscape.lowest is None else FLOOR
        heights = np.log1p(above / (floor * above.max() or 1)) / np.log1p(1 / floor)
        ramp = colour_ramp((colours.surface, colours.batches))
        image = to_image(ramp.take((254 * heights).astype(int), mode="clip"))
        area = QRectF(QPointF(xs[0], ys[0]), QPointF(xs[-1], ys[-1]))
        show_stretched(self.shading, image, area)
        lines = contours(xs, ys, heights, np.arange(1, LEVELS) / LEVELS)
        self.contours.setData(*lines.T, connect="finite", pen=pg.mkPen(colours.faint))
        self.view.setRange(area, padding=0)

    def show_paths(
        self, paths: list[tuple[np.ndarray, QColor | str]], goal: np.ndarray | None, goal_name: str
    ) -> None:
        """Each path is points × 2, with its colour. The last is the run on display."""
        while len(self.paths) < len(paths):
            self.paths.append(Polyline(self.view, bold=True))
        for line, path in itertools.zip_longest(self.paths, paths):
            line.set_points(*(path[0] if path else np.empty((0, 2))).T)
            line.set_colour(path[1] if path else theme().text)
        start, text = paths[-1][0][0], theme().text
        star = {"pos": goal, "brush": theme().test, "pen": text, "size": 17, "symbol": "star"}
        spots = [
            {"pos": start, "brush": theme().surface, "pen": text, "size": 8},
            *([] if goal is None else [star]),
            *({"pos": xy[-1], "brush": colour, "pen": text, "size": 9} for xy, colour in paths),
        ]
        self.marks.setData(spots)
        for item, name, at in zip(self.names, (tr("start"), goal_name), (start, goal), strict=True):
            item.setVisible(at is not None)
            if at is not None:
                item.setText(name, text)
                item.setPos(*at)
                self._keep_inside(item, at, is_above=at[1] >= paths[-1][0][-1, 1])

    def _keep_inside(self, name: pg.TextItem, at: np.ndarray, is_above: bool) -> None:
        """A name stands on the side away from the path's end, unless the plot ends there."""
        low, high = np.transpose(self.view.viewRange())
        across, up = (at - low) / (high - low)
        line = 1.2 * name.boundingRect().height() / max(self.view.height(), 1)
        is_above = up < line or (is_above and up < 1 - line)
        name.setAnchor((across, 1.2 if is_above else -0.2))
