"""Arrays as Qt images, drawn with crisp pixels."""

import numpy as np
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QSizePolicy, QWidget

from ..theme import theme


def to_image(pixels: np.ndarray) -> QImage:
    """From grey bytes, red-green-blue bytes, or 32-bit colours."""
    formats = QImage.Format
    kind = formats.Format_RGB888 if pixels.ndim == 3 else formats.Format_Grayscale8
    pixels = np.ascontiguousarray(pixels)
    height, width = pixels.shape[:2]
    kind = formats.Format_ARGB32 if pixels.dtype == np.uint32 else kind
    return QImage(pixels.data, width, height, pixels.nbytes // height, kind).copy()


def translucent(colour: QColor | str, opacity: np.ndarray | int) -> np.ndarray:
    """One colour as 32-bit pixels, at opacities from 0 to 255."""
    return np.asarray(opacity).astype(np.uint32) << 24 | QColor(colour).rgb() & 0xFFFFFF


def to_icon(pixels: np.ndarray, side: int) -> QPixmap:
    return QPixmap.fromImage(
        to_image(pixels).scaled(side, side, Qt.AspectRatioMode.KeepAspectRatio)
    )


def paint_fitted(painter: QPainter, image: QImage, frame: QRectF) -> None:
    size = image.size().toSizeF().scaled(frame.size(), Qt.AspectRatioMode.KeepAspectRatio)
    area = QRectF(frame.topLeft(), size)
    area.moveCenter(frame.center())
    is_smooth = area.width() < 2 * image.width()  # few and large pixels are kept crisp
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, is_smooth)
    painter.drawImage(area, image)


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
