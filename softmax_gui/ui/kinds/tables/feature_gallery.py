"""Each feature of two columns as a small picture of itself, beside its weights."""

import itertools
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from ....core import analysis, features, runs, tr
from ....state.commands.controller import Controller
from ...theme import GAP, class_colour, colour_limit, diverging_colours, icon, theme
from ...widgets.layout import grid_cells
from ...widgets.pictures import to_image
from ...widgets.text import elided, plain
from .input import table_of

SIDE = 32  # of a picture, in its own pixels
MOST_CAPTIONED, MOST_BARS = 20, 6


class FeatureTile(QAbstractButton):
    """It is checked if the model has the feature."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, checkable=True)
        self.image, self.is_captioned = QImage(), True
        self.weights: np.ndarray | None = None  # one for each class, as shares of the largest
        self.term = self.figure = ""

    def nextCheckState(self) -> None:
        """The model decides it, and not the click."""

    def paintEvent(self, event: QPaintEvent) -> None:
        line, colours = self.fontMetrics().height() * self.is_captioned, theme()
        side = max(4, min(self.width() * 0.66, self.height() - line))
        picture = QRectF(0, line, side, side)
        with QPainter(self) as painter:
            if line:
                self._paint_caption(painter, QRectF(0, 0, self.width(), line))
            painter.setOpacity(1 if self.isChecked() else 0.3)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(picture, self.image)
            painter.setOpacity(1)
            if self.weights is not None:
                width = min(self.width() - side - 2, side / 2)
                self._paint_bars(painter, QRectF(side + 2, line, width, side), self.weights)
            if self.hasFocus():
                painter.setPen(colours.text)
                painter.drawRect(self.rect().adjusted(0, 0, -1, -1))

    def _paint_caption(self, painter: QPainter, area: QRectF) -> None:
        if self.term:
            box = QRectF(0.5, area.center().y() - 6, 11, 11)
            painter.setPen(theme().muted)
            painter.setBrush(QColor(theme().accent if self.isChecked() else theme().surface))
            painter.drawRect(box)
            if self.isChecked():
                icon("check").paint(painter, box.toRect())
            painter.setBrush(Qt.BrushStyle.NoBrush)
            area.setLeft(15)
        painter.setPen(theme().text)
        text = f"{self.text()}  {self.figure}"
        fits = self.fontMetrics().horizontalAdvance(text) <= area.width()
        painter.drawText(area, text if fits else elided(self.text(), self, area.width()))

    def _paint_bars(self, painter: QPainter, area: QRectF, weights: np.ndarray) -> None:
        width, zero = area.width() / len(weights), area.center().y()
        painter.fillRect(QRectF(area.x(), zero, area.width(), 1), QColor(theme().border))
        for number, share in enumerate(weights.tolist()):
            bar = QRectF(area.x() + number * width, zero, 0.8 * width, -share * area.height() / 2)
            painter.fillRect(bar.normalized(), class_colour(number))


class FeatureGallery(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__(accessibleName=tr("Features and their weights"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._controller = controller
        self.tiles: list[FeatureTile] = []
        self._pictures: list[analysis.tables.FeaturePicture] = []
        self._made_for: object = None

    def display(self, run: runs.Run) -> None:
        """The pictures cover the sheet of points if there is one, and else the columns' ranges."""
        model, sheet = run.model, run.kind.sheet
        if (model.feature_map, theme()) != self._made_for:
            self._made_for = model.feature_map, theme()
            ranges = [(each.low, each.high) for each in table_of(run).columns]
            self._show_pictures(model.feature_map, np.array(ranges) if sheet is None else sheet.T)
        limit = max(colour_limit(model.weights), 1)
        for tile, picture in zip(self.tiles, self._pictures, strict=False):
            tile.weights, tile.figure, tip = None, "", tr("Click to add this feature.")
            if picture.feature is not None:
                weights = model.weights[:MOST_BARS, picture.feature]
                tile.weights = weights / limit
                tile.figure = f"{weights[1]:+z.1f}" if len(weights) == 2 else ""
                listed = ", ".join(map("{} {:+z.2f}".format, model.classes, weights, strict=False))
                tip = tr("Weights of {name}: {weights}", name=picture.name, weights=listed)
            tile.setToolTip(plain(tip))
            tile.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_tiles()

    def _show_pictures(self, feature_map: features.FeatureMap, ranges: np.ndarray) -> None:
        xs, ys = (np.linspace(low, high, SIDE) for low, high in ranges)
        self._pictures = analysis.tables.feature_pictures(feature_map, xs, ys)
        while len(self.tiles) < len(self._pictures):
            self.tiles.append(tile := FeatureTile(self))
            tile.clicked.connect(partial(self._toggle, tile))
        for tile, picture in itertools.zip_longest(self.tiles, self._pictures):
            tile.setVisible(bool(picture))
            if picture:
                tile.setText(picture.name)
                tile.setAccessibleName(picture.name)
                tile.setChecked(picture.feature is not None)
                tile.setFocusPolicy(
                    Qt.FocusPolicy.TabFocus if picture.term else Qt.FocusPolicy.NoFocus
                )
                tile.term, tile.is_captioned = picture.term, len(self._pictures) <= MOST_CAPTIONED
                colours = diverging_colours(picture.values, colour_limit(picture.values))
                tile.image = to_image(colours)
        self._place_tiles()

    def _place_tiles(self) -> None:
        count = len(self._pictures)
        gap, shape = (GAP, 1.15) if count <= MOST_CAPTIONED else (2, 1.5)
        cells = grid_cells(count, QRectF(self.rect()), shape, gap)
        for tile, cell in zip(self.tiles, cells, strict=False):
            tile.setGeometry(cell.toRect())

    def _toggle(self, tile: FeatureTile, *_: object) -> None:
        """Adds a product of the two columns to the features, or takes it away."""
        if tile.term:
            settings = self._controller.state.settings.values
            has_terms = settings.features == "polynomial"
            terms = set(features.tables.chosen_terms(settings.terms) if has_terms else ()) ^ {
                tile.term
            }
            method = "polynomial" if terms else "linear"
            self._controller.settings.change_and_train(
                {"features": method, "terms": ",".join(sorted(terms))}
            )
