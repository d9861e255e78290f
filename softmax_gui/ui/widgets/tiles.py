"""One signed picture for each class, all on one colour scale."""

import math
from collections.abc import Sequence
from typing import Protocol

import numpy as np
from PySide6.QtCore import QEvent, QRect, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPixmap,
    QPixmapCache,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from ...core import tr
from ..theme import GAP, class_colour, colour_limit, diverging_colours, theme
from .controls import ARROWS
from .pictures import paint_fitted, to_image
from .text import elided

MOST_CAPTIONS = 40
BAR_WIDTH = 10


class FeaturePainter(Protocol):
    """Draws one number for each feature: a weight, a gradient or a piece of evidence."""

    @property
    def is_grey_at_zero(self) -> bool:
        """If not, it uses the diverging colours."""

    def signed(self, values: np.ndarray, limit: float, grey_zeros: bool = False) -> QImage: ...

    def feature_at(self, x: float, y: float) -> tuple[str, np.ndarray] | None:
        """A point of the picture, from 0 to 1 each way, in words, and the features there."""


class Tiles(QWidget):
    pointed = Signal(str)  # the value under the pointer, in words
    opened = Signal(int)  # the number of a tile that was clicked

    def __init__(self, name: str) -> None:
        super().__init__(mouseTracking=True)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.values, self.limit = np.empty((0, 0)), 1.0
        self.class_colours = True  # off where the pictures are not one for each class
        self.grey_zeros = False
        self.outlines: Sequence[QImage | None] = ()  # one over each picture, if any
        self.answer: tuple[np.ndarray, np.ndarray] | None = None  # scores and probabilities
        self.chosen = 0  # the class that they lead to
        self._classes: tuple[str, ...] = ()
        self._painter: FeaturePainter | None = None
        self._images: list[QImage] = []

        self._pointer: tuple[float, float] | None = None

    def display(
        self,
        values: np.ndarray,
        classes: tuple[str, ...],
        painter: FeaturePainter,
        limit: float = 0,
    ) -> None:
        """`values` is classes × features."""
        self.values, self._classes, self._painter = values, classes, painter
        self.limit = limit or colour_limit(values)
        self._images = [painter.signed(each, self.limit, self.grey_zeros) for each in values]
        self.update()
        if self._pointer:
            self._point_at(self._pointer)

    def tile_areas(self) -> list[QRectF]:
        """The grid that gives the largest pictures."""
        if not (count := len(self._images)):
            return []
        metrics, picture = self.fontMetrics(), self._images[0].size()
        room = self.width() - _colour_bar_width(metrics) - GAP
        caption, gap = (metrics.height() + 2, GAP) if count <= MOST_CAPTIONS else (0, 2)

        def zoom_with(columns: int) -> float:
            tall = (self.height() + gap / 2) / math.ceil(count / columns) - caption - gap / 2
            return min((room / columns - gap) / picture.width(), tall / picture.height())

        # A full last row looks calmer, and is worth slightly smaller pictures.
        columns = max(range(1, count + 1), key=lambda n: zoom_with(n) * (0.8 if count % n else 1))
        zoom = max(zoom_with(columns), 0.05)
        crisp = math.floor(zoom * self.devicePixelRatio()) / self.devicePixelRatio()
        zoom = crisp if crisp > 0.92 * zoom else zoom
        width, height = round(picture.width() * zoom), round(picture.height() * zoom)
        across, down = width + gap, height + caption + gap // 2
        left = (room - columns * across) // 2
        top = (self.height() + gap // 2 - math.ceil(count / columns) * down) // 2 + caption
        cells = (divmod(number, columns) for number in range(count))
        return [QRectF(left + x * across, top + y * down, width, height) for y, x in cells]

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (areas := self.tile_areas()) or not self._painter:
            return
        metrics = self.fontMetrics()
        with QPainter(self) as painter:
            painter.setPen(theme().text)
            for area, image in zip(areas, self._images, strict=True):
                paint_fitted(painter, image, area)
            for area, outline in zip(areas, self.outlines, strict=False):
                if outline:
                    painter.drawPixmap(area.toRect(), self._fitted(outline, area))
            if len(areas) <= MOST_CAPTIONS:
                for number, area in enumerate(areas):
                    self._paint_caption(painter, number, area)
                self._paint_answer(painter, areas)
            top, bottom = int(areas[0].top()), int(areas[-1].bottom())
            left = int(max(area.right() for area in areas)) + 2 * GAP
            bar = QRect(left, top, _colour_bar_width(metrics), bottom - top)
            _paint_colour_bar(painter, bar, self.limit, grey=self._painter.is_grey_at_zero)
            painter.setPen(theme().link)
            if self.hasFocus():
                painter.drawRect(self.rect().adjusted(0, 0, -1, -1))
            if self._pointer and self.hasFocus():
                painter.drawRect(QRectF(self._pointer[0] - 3, self._pointer[1] - 3, 6, 6))

    def _fitted(self, outline: QImage, tile: QRectF) -> QPixmap:
        """Scaled once, since it stays the same while the weights change."""
        size = (tile.size() * self.devicePixelRatio()).toSize()
        if not QPixmapCache.find(
            key := f"{outline.cacheKey()} {size.width()}", fitted := QPixmap()
        ):
            smooth = Qt.TransformationMode.SmoothTransformation
            fitted = QPixmap.fromImage(outline.scaled(size, mode=smooth))
            QPixmapCache.insert(key, fitted)
        return fitted

    def _paint_caption(self, painter: QPainter, number: int, tile: QRectF) -> None:
        height = self.fontMetrics().height()
        line = QRectF(tile.x(), tile.y() - height - 2, tile.width(), height)
        if self.class_colours:
            painter.fillRect(QRectF(line.x(), line.center().y() - 4, 8, 8), class_colour(number))
        name = elided(self._classes[number], self, line.width() - 12)
        painter.drawText(line.adjusted(12, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, name)

    def answer_texts(self, width: float) -> list[str]:
        """For each tile, as much as fits beside the longest name."""
        if self.answer is None:
            return []
        room = width - 16 - max(map(self.fontMetrics().horizontalAdvance, self._classes))
        metrics = QFontMetrics(self._answer_font(width))
        for form in ("{:+z.1f} → {:.0%}", "{:+z.1f}→{:.0%}", "{:+z.0f}→{:.0%}", "{1:.0%}"):
            if metrics.horizontalAdvance(form.format(10, 1)) <= room:
                return list(map(form.format, *self.answer, strict=True))
        return []

    def _answer_font(self, width: float) -> QFont:
        font, share = self.font(), width / self.fontMetrics().averageCharWidth() / 22
        font.setPointSizeF(font.pointSizeF() * min(max(share, 0.78), 1))
        return font

    def _paint_answer(self, painter: QPainter, areas: list[QRectF]) -> None:
        if self.answer is None:
            return
        height, best = self.fontMetrics().height(), self.chosen
        painter.save()
        painter.setFont(self._answer_font(areas[0].width()))
        for area, text in zip(areas, self.answer_texts(areas[0].width()), strict=False):
            line = QRectF(area.x(), area.y() - height - 2, area.width(), height)
            painter.setPen(theme().link if area is areas[best] else theme().muted)
            painter.drawText(
                line, Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight, text
            )
        painter.setPen(QPen(QColor(theme().link), 2))
        painter.drawRect(areas[best])
        painter.restore()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._open_at((event.position().x(), event.position().y()))

    def _open_at(self, pointer: tuple[float, float]) -> None:
        for number, area in enumerate(self.tile_areas()):
            if area.contains(*pointer):
                self.opened.emit(number)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at((event.position().x(), event.position().y()))

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = None
        self.pointed.emit("")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if not (is_enter or event.key() in ARROWS) or not (areas := self.tile_areas()):
            event.ignore()
            return
        x, y = self._pointer or (areas[0].center().x(), areas[0].center().y())
        if is_enter:
            self._open_at((x, y))
            return
        (right, down), pixel = ARROWS[event.key()], areas[0].width() / self._images[0].width()
        self._point_at(((x + right * pixel) % self.width(), (y + down * pixel) % self.height()))
        self.update()

    def _point_at(self, pointer: tuple[float, float]) -> None:
        self._pointer, text = pointer, ""
        for number, area in enumerate(self.tile_areas()):
            if self._painter and area.contains(*pointer):
                x = (pointer[0] - area.x()) / area.width()
                y = (pointer[1] - area.y()) / area.height()
                if found := self._painter.feature_at(x, y):
                    where, numbers = found
                    values = ", ".join(f"{value:+z.4f}" for value in self.values[number, numbers])
                    text = tr(
                        "Class {name}, {place}: {values}",
                        name=self._classes[number],
                        place=where,
                        values=values,
                    )
        self.pointed.emit(text)


def _colour_bar_width(metrics: QFontMetrics) -> int:
    return BAR_WIDTH + GAP + metrics.horizontalAdvance("+0.000")


def _paint_colour_bar(painter: QPainter, area: QRect, limit: float, grey: bool = False) -> None:
    values = np.linspace(1, -1, 255)[:, None]
    colours = (127.5 + 127.5 * values).astype(np.uint8) if grey else diverging_colours(values, 1)
    painter.drawImage(QRect(area.left(), area.top(), BAR_WIDTH, area.height()), to_image(colours))
    painter.setPen(theme().muted)
    labels, align = area.adjusted(BAR_WIDTH + 4, 0, GAP, 0), Qt.AlignmentFlag
    painter.drawText(labels, align.AlignTop, f"+{limit:.2g}")
    painter.drawText(labels, align.AlignVCenter, "0")
    painter.drawText(labels, align.AlignBottom, f"−{limit:.2g}")
