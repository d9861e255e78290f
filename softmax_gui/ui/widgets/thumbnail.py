"""A small picture with crisp pixels."""

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from ..theme import theme
from .pictures import paint_fitted


class Thumbnail(QWidget):
    def __init__(self, name: str, side: int, grows: bool = False) -> None:
        super().__init__(accessibleName=name, toolTip=name)
        self.setMinimumSize(QSize(side, side))
        policy = QSizePolicy.Policy.Expanding if grows else QSizePolicy.Policy.Fixed
        self.setSizePolicy(policy, policy)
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
