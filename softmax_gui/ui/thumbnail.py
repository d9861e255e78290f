"""A small picture with crisp pixels."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from .theme import theme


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
            if not self.image:
                painter.fillRect(self.rect(), QColor(theme().window))
                return
            size = self.image.size().scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio)
            area = QRect(self.rect().topLeft(), size)
            area.moveCenter(self.rect().center())
            shrinks = size.width() < self.image.width()
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, shrinks)
            painter.drawImage(area, self.image)
