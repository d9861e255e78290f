"""How one class's score is made for a picture: input × weights, summed, plus the bias."""

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from ...core import features, runs, tr
from ..theme import GAP, colour_limit, theme
from .feature_picture import signed_picture
from .pictures import paint_fitted
from .text import elided, percent


class PictureSum(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setAccessibleName(tr("How the score is made"))
        self.lines: list[tuple[str, str]] = []
        self._pictures: list[tuple[str, QImage]] = []
        self._outline: QImage | None = None

    def display(
        self, model: runs.Model, number: int, x: np.ndarray, outline: QImage | None, limit: float
    ) -> None:
        """`x` holds the input's scaled features, and `limit` ends the weights' colour scale."""
        feature_map, weights = model.feature_map, model.weights[number]
        assert isinstance(feature_map, features.ImageFeatures)
        products, is_centred = x * weights, np.any(feature_map.scaler.offset)
        parts = (
            (tr("Input minus average") if is_centred else tr("Input"), x, colour_limit(x)),
            (tr("Weights of {name}", name=model.classes[number]), weights, limit),
            (tr("Products"), products, colour_limit(x * model.weights)),
        )
        self._pictures = [(name, signed_picture(feature_map, *rest)) for name, *rest in parts]
        self._outline = outline
        self.lines = [
            (tr("Sum of products"), f"{products.sum(dtype=float):+z.2f}"),
            (tr("+ bias"), f"{model.bias[number]:+z.2f}"),
            (tr("= score (logit)"), f"{model.logits(x[None])[0, number]:+z.2f}"),
            (tr("After softmax"), percent(model.classify(x[None])[0, number])),
        ]
        self.setAccessibleDescription(", ".join(map(" ".join, self.lines)))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._pictures:
            return
        metrics, centred = self.fontMetrics(), Qt.AlignmentFlag.AlignCenter
        line = metrics.height() + GAP // 2
        text_width = max(metrics.horizontalAdvance(f"{name}  +000.00") for name, _ in self.lines)
        side = min((self.width() - text_width) // 3 - line, self.height() - line)
        left = (self.width() - text_width - 3 * (side + line)) // 2
        area = QRectF(left, (self.height() + line - side) // 2, side, side)
        with QPainter(self) as painter:
            painter.setPen(theme().text)
            for (name, picture), sign in zip(self._pictures, "×=→", strict=True):
                caption = QRectF(area.x() - GAP, area.y() - line, side + 2 * GAP, line)
                painter.drawText(caption, centred, elided(name, self, caption.width()))
                for image in filter(None, (picture, self._outline)):
                    paint_fitted(painter, image, area)
                painter.drawText(QRectF(area.right(), area.y(), line, side), centred, sign)
                area.translate(side + line, 0)
            cell = QRectF(area.x(), area.center().y() - 2 * line, text_width, line)
            for number, (name, value) in enumerate(self.lines):
                if number == 2:  # as under a written sum
                    painter.drawLine(cell.topLeft(), cell.topRight())
                painter.drawText(cell, Qt.AlignmentFlag.AlignVCenter, name)
                painter.drawText(
                    cell, Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight, value
                )
                cell.translate(0, line)
