"""The drawing pad. Qt hands it pen and touch input as mouse events."""

import math
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QColor,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QTransform,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from ....core import tr, tr_later
from ...theme import readable_on, theme
from ...widgets.controls import ARROWS
from ...widgets.pictures import paint_fitted

PEN_SHARE, PEN_SHARE_FOR_NUMBERS = 0.06, 0.03  # of the pad's side
BOX_MARGIN, LEAST_DRAG = 0.025, 0.012
KEY_STEP = 0.06
KEYBOARD_HELP = tr_later("Arrow keys move the pen, and Space puts it down or lifts it.")


class Box(NamedTuple):
    area: QRectF  # in shares of the drawing or the picture
    name: str
    is_strange: bool


class Pad(QWidget):
    drawn, lifted = Signal(), Signal()
    picked = Signal(int)  # a digit of a number

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("drawingPad")
        self.setAccessibleName(tr("Drawing pad"))
        self.setAccessibleDescription(tr(KEYBOARD_HELP))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setMinimumSize(120, 120)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.invitation, self.drawable = tr("Draw a digit"), True
        self.strokes: list[list[tuple[float, float]]] = []  # in shares of the pad's side
        self._replaced: list[list[tuple[float, float]]] = []
        self._picture: QImage | None = None
        self._is_editable = False  # whether strokes add to the picture, and do not replace it
        self.boxes: list[Box] = []
        # Movements that arrive together are read once.
        self._moved = QTimer(self, singleShot=True, interval=0)
        self._moved.timeout.connect(self.drawn)
        self._chosen = 0
        self._pressed: tuple[float, float] | None = None  # in a box: a click, or a stroke's start
        self._pen, self._pen_is_down = (0.5, 0.5), False

    @property
    def square(self) -> QRectF:
        side = min(self.width(), self.height())
        return QRectF((self.width() - side) / 2, (self.height() - side) / 2, side, side)

    def stroke_arrays(self) -> list[np.ndarray]:
        return [np.array(stroke) for stroke in self.strokes]

    @property
    def is_drawing(self) -> bool:
        return self._pen_is_down

    @property
    def is_editing(self) -> bool:
        return self._is_editable and self._picture is not None

    def show_picture(self, picture: QImage | None, is_editable: bool = False) -> None:
        """Replaces the drawing, without a signal."""
        if not self.is_editing:
            self._replaced = self.strokes or self._replaced
        self.strokes, self._picture, self._pen_is_down = [], picture, False
        self._is_editable = is_editable
        self._moved.stop()
        self.update()

    def show_edited(self, picture: QImage) -> None:
        """The picture with the strokes in it."""
        self._picture = picture
        self.update()

    def show_boxes(self, boxes: list[Box], chosen: int) -> None:
        if (boxes, chosen) != (self.boxes, self._chosen):
            self.boxes, self._chosen = boxes, chosen
            self.update()

    def clear(self) -> None:
        self.show_picture(None)
        self.drawn.emit()

    def undo(self) -> None:
        """Takes back the last stroke, or brings back a drawing that was cleared or replaced."""
        if self.is_editing and self.strokes:
            self.strokes.pop()
        else:
            self.strokes, self._replaced = self.strokes[:-1] if self.strokes else self._replaced, []
            self._picture = None
        self._pen_is_down = False
        self.update()
        self.drawn.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            point = self._point(event)
            if self._box_at(point) is None:
                self._put_down(point)
            else:
                self._pressed = point

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = self._point(event)
        if self._pressed and math.dist(self._pressed, point) > LEAST_DRAG:
            start, self._pressed = self._pressed, None
            self._put_down(start)
        self._move_to(point)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.mouseMoveEvent(event)
            if self._pressed and (number := self._box_at(self._pressed)) is not None:
                self.picked.emit(number)
            self._lift()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ARROWS:
            x, y = np.clip(np.add(self._pen, np.multiply(ARROWS[event.key()], KEY_STEP)), 0, 1)
            self._move_to((float(x), float(y)))
        elif event.key() == Qt.Key.Key_Space and self._pen_is_down:
            self._lift()
        elif event.key() in (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            self.picked.emit(self._chosen + (1 if event.key() == Qt.Key.Key_PageDown else -1))
        elif event.key() == Qt.Key.Key_Space:
            self._put_down(self._pen)
        else:
            event.ignore()
        self._announce_moves()

    def _point(self, event: QMouseEvent) -> tuple[float, float]:
        square = self.square
        at = (event.position() - square.topLeft()) / square.width()
        return min(max(at.x(), 0), 1), min(max(at.y(), 0), 1)

    def _on_pad(self, box: Box) -> QRectF:
        """In shares of the pad's side. A picture may not fill it."""
        size = self._picture.size().toSizeF() if self._picture else QSizeF(1, 1)
        size /= max(size.width(), size.height())
        left, top = (1 - size.width()) / 2, (1 - size.height()) / 2
        area = QTransform(size.width(), 0, 0, size.height(), left, top).mapRect(box.area)
        margin = BOX_MARGIN / (3 if self._picture else 1)
        return area.adjusted(-margin, -margin, margin, margin)

    def _box_at(self, point: tuple[float, float]) -> int | None:
        inside = (n for n, box in enumerate(self.boxes) if self._on_pad(box).contains(*point))
        return next(inside, None)

    def _lift(self) -> None:
        self._pressed, self._pen_is_down = None, False
        self._announce_moves()
        self.lifted.emit()

    def _announce_moves(self) -> None:
        if self._moved.isActive():
            self._moved.stop()
            self.drawn.emit()

    def _put_down(self, point: tuple[float, float]) -> None:
        if not self.drawable:
            return
        self._picture = self._picture if self.is_editing else None
        self._pen, self._pen_is_down, self._is_editable = point, True, self.is_editing
        self.strokes.append([point])
        self.update()
        self._moved.start()

    def _move_to(self, point: tuple[float, float]) -> None:
        moved, self._pen = point != self._pen, point
        self.update()
        if self._pen_is_down and moved:
            self.strokes[-1].append(point)
            self._moved.start()

    def paintEvent(self, event: QPaintEvent) -> None:
        square, colours = self.square, theme()
        with QPainter(self) as painter:
            if self._picture:
                paint_fitted(painter, self._picture, square)
                self._paint_boxes(painter, square)
                return
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(colours.link if self.hasFocus() else colours.border)
            painter.setBrush(QColor(colours.window))
            painter.drawRoundedRect(square.adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
            if not self.strokes:
                painter.setPen(colours.muted)
                text = tr(KEYBOARD_HELP) if self.hasFocus() and self.drawable else self.invitation
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(square.adjusted(12, 0, -12, 0), flags, text)
            self._paint_boxes(painter, square)
            painter.setClipRect(square)
            painter.translate(square.topLeft())
            self._paint_ink(painter, square.width())

    def _paint_boxes(self, painter: QPainter, square: QRectF) -> None:
        to_screen = QTransform(square.width(), 0, 0, square.height(), square.x(), square.y())
        line, colours = self.fontMetrics().height(), theme()
        for number, box in enumerate(self.boxes):
            area = to_screen.mapRect(self._on_pad(box)).intersected(square)
            colour = QColor(colours.test if box.is_strange else colours.accent)
            painter.setPen(QPen(colour, 2.5 if number == self._chosen else 1))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(area)
            text = box.name + "?" * box.is_strange
            tag = QRectF(area.x(), max(area.y() - line, square.y()), line * len(text) * 0.7, line)
            painter.fillRect(tag, colour)
            painter.setPen(readable_on(colour))
            painter.drawText(tag, Qt.AlignmentFlag.AlignCenter, text)

    def _paint_ink(self, painter: QPainter, side: float) -> None:
        pen = QPen(
            QColor(theme().text), (PEN_SHARE_FOR_NUMBERS if self.boxes else PEN_SHARE) * side
        )
        pen.setCapStyle(Qt.PenCapStyle.RoundCap)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        painter.setPen(pen)
        for stroke in self.strokes:
            points = [QPointF(x * side, y * side) for x, y in stroke]
            painter.drawPoint(points[0])
            painter.drawPolyline(points)
        if self.hasFocus():
            painter.setPen(QPen(QColor(theme().link), 2))
            painter.drawEllipse(QPointF(*self._pen) * side, 4, 4)
