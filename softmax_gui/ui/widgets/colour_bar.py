"""The key to the diverging colours."""

import numpy as np
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFontMetrics, QPainter

from ..theme import GAP, diverging_colours, theme
from .pictures import to_image

BAR_WIDTH = 10


def colour_bar_width(metrics: QFontMetrics) -> int:
    return BAR_WIDTH + GAP + metrics.horizontalAdvance("+0.000")


def paint_colour_bar(painter: QPainter, area: QRect, limit: float, grey: bool = False) -> None:
    values = np.linspace(1, -1, 255)[:, None]
    colours = (127.5 + 127.5 * values).astype(np.uint8) if grey else diverging_colours(values, 1)
    painter.drawImage(QRect(area.left(), area.top(), BAR_WIDTH, area.height()), to_image(colours))
    painter.setPen(theme().muted)
    labels, align = area.adjusted(BAR_WIDTH + 4, 0, GAP, 0), Qt.AlignmentFlag
    painter.drawText(labels, align.AlignTop, f"+{limit:.2g}")
    painter.drawText(labels, align.AlignVCenter, "0")
    painter.drawText(labels, align.AlignBottom, f"−{limit:.2g}")
