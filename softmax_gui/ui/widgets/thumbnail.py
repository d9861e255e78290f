"""A small picture with crisp pixels."""

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from ..theme import theme
from .pictures import paint_fitted


class Thumbnail(QWidget):
    def __init__(self, name: str, side: int) -> None:
        super().__init__(accessibleName=name, toolTip=name)
        self.setFixedSize(QSize(side, side))
        self.image: QImage | None = None

    def display(self, image: QImage | None) -> None:
        self.image = image
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self.image:
                paint_fitted(painter, self.image, QRectF(self.rect()))
            else:
                painter.fillRect(self.rect(), QColor(theme().window))
