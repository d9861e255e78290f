"""Named amounts as bars to the left and right of zero."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from ..theme import GAP, theme
from .text import elided


class SignedBars(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__(accessibleName=name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.amounts: list[tuple[str, float]] = []
        self.colours = QColor(), QColor()  # of the bars to the left, and to the right

    def display(self, amounts: list[tuple[str, float]]) -> None:
        resized, self.amounts = len(amounts) != len(self.amounts), amounts
        if resized:
            self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(100, len(self.amounts) * (self.fontMetrics().height() + 2))

    def paintEvent(self, event: QPaintEvent) -> None:
        metrics, align, colours = self.fontMetrics(), Qt.AlignmentFlag, theme()
        line, figure = metrics.height() + 2, metrics.horizontalAdvance("+00.00")
        names = self.width() * 9 // 20
        reach = (self.width() - names - figure - 2 * GAP) / 2
        limit = max([1, *(abs(amount) for _, amount in self.amounts)])
        with QPainter(self) as painter:
            for place, (name, amount) in enumerate(self.amounts):
                area, zero = QRectF(0, place * line, self.width(), line), names + GAP + reach
                bar = QRectF(zero, area.y() + 3, reach * amount / limit, line - 6)
                painter.fillRect(bar.normalized(), self.colours[amount > 0])
                painter.fillRect(QRectF(zero, area.y(), 1, line), QColor(colours.border))
                painter.setPen(colours.text)
                painter.drawText(area, align.AlignVCenter, elided(name, self, names))
                painter.drawText(area, align.AlignVCenter | align.AlignRight, _signed(amount))


def _signed(amount: float) -> str:
    if abs(amount) < 100:
        return f"{amount:+z.2f}"
    return f"{amount:+z.0f}" if abs(amount) < 1e5 else f"{amount:+.0e}"
