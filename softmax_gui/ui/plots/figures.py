"""Saves a plot or the weights as a PNG or an SVG, with a title and a legend."""

import re
from pathlib import Path

from PySide6.QtCore import QBuffer, QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QWidget

from ...core import UserError, runs, support, tr
from ..theme import style_sheet, theme
from ..widgets.class_weights import ClassWeights
from ..widgets.legend import Entry, legend_height, paint_legend
from ..widgets.tiles import FeaturePainter
from .plot import Plot

MARGIN = 16
PNG_ZOOM = 3
NOT_IN_XML = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]|\xef\xbf[\xbe\xbf]")  # a name may have them


def save_weights(model: runs.Model, painter: FeaturePainter | None, title: str, path: Path) -> None:
    """Drawn afresh, large enough for all of them, whatever the window has room for."""
    weights, (classes, features) = ClassWeights(tr("Weights")), model.weights.shape
    weights.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    weights.setStyleSheet(style_sheet())
    weights.display(model, painter)
    if painter:
        weights.resize(860, 360 if classes <= 10 else 760)
    elif features > 200 or classes > 40:
        raise UserError(
            "There are too many weights for one picture. Export the coefficients instead."
        )
    else:
        weights.resize(240 + 96 * classes, 56 + 26 * features)
    weights.show()
    try:
        save_figure(weights, title, [], path)
    finally:
        weights.close()
        weights.deleteLater()


def save_figure(figure: QWidget, title: str, legend: list[Entry], path: Path) -> None:
    if path.suffix.lower() not in (".png", ".svg"):
        raise UserError("{name} must end in .png or .svg.", name=path.name)
    line = figure.fontMetrics().height()
    size = figure.size() + QSize(2 * MARGIN, 2 * MARGIN + 2 * line + legend_height(legend, figure))
    content = QBuffer()
    content.open(QBuffer.OpenModeFlag.WriteOnly)
    if path.suffix.lower() == ".svg":
        drawing = QSvgGenerator()
        drawing.setOutputDevice(content)
        drawing.setResolution(figure.logicalDpiX())
        drawing.setSize(size)
        drawing.setViewBox(QRect(QPoint(), size))
        drawing.setTitle(title)
        with QPainter(drawing) as painter:
            _paint(painter, size, figure, title, legend)
    else:
        image = QImage(size * PNG_ZOOM, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(PNG_ZOOM)
        with QPainter(image) as painter:
            _paint(painter, size, figure, title, legend)
        image.save(content, "PNG")  # type: ignore[call-overload]
    written = bytes(content.data().data())
    with support.replacing(path) as file:
        file.write(NOT_IN_XML.sub(b" ", written) if path.suffix.lower() == ".svg" else written)


def _paint(
    painter: QPainter, size: QSize, figure: QWidget, title: str, legend: list[Entry]
) -> None:
    line = figure.fontMetrics().height()
    painter.fillRect(QRect(QPoint(), size), QColor(theme().surface))
    painter.setPen(theme().text)
    painter.drawText(QRect(MARGIN, MARGIN, figure.width(), line), 0, title)
    area = QRect(QPoint(MARGIN, MARGIN + 3 * line // 2), figure.size())
    if isinstance(figure, Plot):
        with figure.uncached():
            figure.render(painter, QRectF(area))
    else:
        figure.render(painter, area.topLeft(), renderFlags=QWidget.RenderFlag.DrawChildren)
    paint_legend(painter, legend, QRectF(MARGIN, area.bottom() + line // 2, figure.width(), line))
