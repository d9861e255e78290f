"""The drawing pad. Qt hands it pen and touch input as mouse events."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from ....core import tr, tr_later
from ...theme import theme
from ...widgets.keys import ARROWS
from ...widgets.pictures import paint_fitted

PEN_SHARE = 0.06  # of the pad's side
KEY_STEP = 0.06
KEYBOARD_HELP = tr_later("Arrow keys move the pen, and Space puts it down or lifts it.")


class Pad(QWidget):
    drawn = Signal()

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
        self._pen, self._pen_is_down = (0.5, 0.5), False

    @property
    def square(self) -> QRectF:
        side = min(self.width(), self.height())
        return QRectF((self.width() - side) / 2, (self.height() - side) / 2, side, side)

    def stroke_arrays(self) -> list[np.ndarray]:
        return [np.array(stroke) for stroke in self.strokes]

    def show_picture(self, picture: QImage | None) -> None:
        """Replaces the drawing, without a signal."""
        self._replaced = self.strokes or self._replaced
        self.strokes, self._picture, self._pen_is_down = [], picture, False
        self.update()

    def clear(self) -> None:
        self.show_picture(None)
        self.drawn.emit()

    def undo(self) -> None:
        """Takes back the last stroke, or brings back a drawing that was cleared or replaced."""
        self.strokes, self._replaced = self.strokes[:-1] if self.strokes else self._replaced, []
        self._picture, self._pen_is_down = None, False
        self.update()
        self.drawn.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._put_down(self._point(event))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._move_to(self._point(event))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._move_to(self._point(event))
            self._pen_is_down = False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ARROWS:
            x, y = np.clip(np.add(self._pen, np.multiply(ARROWS[event.key()], KEY_STEP)), 0, 1)
            self._move_to((float(x), float(y)))
        elif event.key() == Qt.Key.Key_Space and self._pen_is_down:
            self._pen_is_down = False
        elif event.key() == Qt.Key.Key_Space:
            self._put_down(self._pen)
        else:
            event.ignore()

    def _point(self, event: QMouseEvent) -> tuple[float, float]:
        square = self.square
        at = (event.position() - square.topLeft()) / square.width()
        return min(max(at.x(), 0), 1), min(max(at.y(), 0), 1)

    def _put_down(self, point: tuple[float, float]) -> None:
        if not self.drawable:
            return
        self._picture, self._pen, self._pen_is_down = None, point, True
        self.strokes.append([point])
        self.update()
        self.drawn.emit()

    def _move_to(self, point: tuple[float, float]) -> None:
        moved, self._pen = point != self._pen, point
        self.update()
        if self._pen_is_down and moved:
            self.strokes[-1].append(point)
            self.drawn.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        square, colours = self.square, theme()
        with QPainter(self) as painter:
            if self._picture:
                paint_fitted(painter, self._picture, square)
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
            painter.setClipRect(square)
            painter.translate(square.topLeft())
            self._paint_ink(painter, square.width())

    def _paint_ink(self, painter: QPainter, side: float) -> None:
        pen = QPen(QColor(theme().text), PEN_SHARE * side)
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
