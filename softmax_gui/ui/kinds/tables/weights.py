"""A table's weights, with odds ratios, and pictures of the features that were added."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from ....core import analysis, runs, tr
from ....state.commands.controller import Controller
from ...theme import GAP, class_colour, colour_limit, theme
from ...widgets.layout import grid_cells
from ...widgets.text import elided
from ..attempt import ShownInput
from ..weight_pages import ListedWeights, flat_tool
from .feature_gallery import FeatureGallery
from .input import table_of

MOST_CLASSES = 10


class ColumnCurves(QWidget):
    def __init__(self) -> None:
        super().__init__(accessibleName=tr("What each column adds to each class’s score"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.curves: list[analysis.tables.ColumnCurve] = []

    def display(self, model: runs.Model) -> None:
        self.curves = analysis.tables.column_curves(model)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        limit = max([1, *(colour_limit(each.scores) for each in self.curves)])
        cells = grid_cells(len(self.curves), QRectF(self.rect()), 1.3, 2 * GAP)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for curve, cell in zip(self.curves, cells, strict=True):
                self._paint_curve(painter, curve, cell, limit)

    def _paint_curve(
        self, painter: QPainter, curve: analysis.tables.ColumnCurve, cell: QRectF, limit: float
    ) -> None:
        line, align, colours = self.fontMetrics().height(), Qt.AlignmentFlag, theme()
        area = cell.adjusted(0, line, 0, -line)
        painter.fillRect(area, QColor(colours.window))
        painter.fillRect(
            QRectF(area.x(), area.center().y(), area.width(), 1), QColor(colours.border)
        )
        painter.setPen(colours.text)
        painter.drawText(cell, align.AlignTop, elided(curve.name, self, cell.width()))
        painter.setPen(colours.muted)
        painter.drawText(cell, align.AlignBottom, f"{curve.values[0]:.4g}")
        painter.drawText(cell, align.AlignBottom | align.AlignRight, f"{curve.values[-1]:.4g}")
        painter.drawText(area, align.AlignTop | align.AlignHCenter, f"{limit:+.2g}")
        x = np.linspace(area.left(), area.right(), len(curve.values))
        for number, scores in enumerate(curve.scores.T[:MOST_CLASSES]):
            painter.setPen(QPen(class_colour(number), 2))
            y = area.center().y() - scores / limit * area.height() / 2
            painter.drawPolyline(list(map(QPointF, x, y, strict=True)))


class TableWeights(ListedWeights):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.odds = flat_tool(
            tr("Odds ratios"),
            tr("Show by how much each feature multiplies the odds"),
            self._follow_odds,
        )
        self.tools.append(self.odds)
        self.gallery, self.curves = FeatureGallery(controller), ColumnCurves()
        for each in (self.gallery, self.curves):
            self.beside.insertWidget(0, each, 1)

    def rebuild(self, run: runs.Run) -> None:
        self.odds.setChecked(False)
        self.listed.odds_of, has_curves = None, table_of(run).method == "splines"
        self.curves.setVisible(has_curves)
        self.gallery.setVisible(table_of(run).is_plane and not has_curves)

    def display(self, run: runs.Run, own: ShownInput | None, averages: list[ShownInput]) -> str:
        if not self.gallery.isHidden():
            self.gallery.display(run)
        if not self.curves.isHidden():
            self.curves.display(run.model)
        if caveat := run.feature_map.weights_caveat:
            return caveat
        if not self.curves.isHidden():
            return tr("Each curve is what a column’s value adds to a class’s score.")
        if self.odds.isChecked():
            return tr(
                "The odds of a class against the first are multiplied by these, all else being "
                "equal."
            )
        return super().display(run, own, averages)

    def offer_tools(self, run: runs.Run, page: QWidget) -> None:
        super().offer_tools(run, page)
        self.odds.setVisible(page is self.overview and not table_of(run).expansion)

    def _follow_odds(self) -> None:
        self.listed.odds_of = analysis.tables.odds_ratios if self.odds.isChecked() else None
        self.listed.redraw()
        self.changed.emit()
