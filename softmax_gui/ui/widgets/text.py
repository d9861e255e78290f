"""Labels, figures and error boxes. A name from a user's file is always shown as plain text."""

import html

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QMessageBox, QSizePolicy, QWidget


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """Always plain text, since it may show names from a user's file."""
    widget = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    widget.setProperty("role", role)
    return widget


class Line(QLabel):
    """One line of plain text that is shortened to fit, and never widens its layout."""

    def __init__(self, text: str = "", role: str = "", least_zoom: float = 1) -> None:
        """The text may shrink to `least_zoom` times its size before it is shortened."""
        super().__init__(text, textFormat=Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._least_zoom = least_zoom

    def paintEvent(self, event: QPaintEvent) -> None:
        font, needed = self.font(), self.fontMetrics().horizontalAdvance(self.text())
        with QPainter(self) as painter:
            if needed > self.width() and self._least_zoom < 1:
                font.setPointSizeF(
                    font.pointSizeF() * max(self._least_zoom, 0.93 * self.width() / needed)
                )
                painter.setFont(font)
            text = elided(self.text(), painter, self.width())
            painter.drawText(self.rect(), self.alignment(), text)
        self.setToolTip(plain(self.text()) if text != self.text() else "")


def plain(text: str) -> str:
    """For tooltips, which would otherwise read a name such as <b> as markup."""
    return f"<qt>{html.escape(text).replace(chr(10), '<br>')}</qt>" if text else ""


def elided(text: str, writer: QWidget | QPainter, width: float) -> str:
    return writer.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(width))


def shortened(text: str, letters: int) -> str:
    return text if len(text) <= letters else text[: letters - 1] + "…"


def without_mnemonic(text: str) -> str:
    return text.replace("&", "&&")


def percent(share: float) -> str:
    return f"{100 * share:.1f} %"


def loss_text(loss: float) -> str:
    return f"{loss:.3f}" if loss < 1000 else f"{loss:.2e}"


def show_error(parent: QWidget, message: str, details: str = "") -> QMessageBox:
    box = QMessageBox(
        QMessageBox.Icon.Warning, "Softmax GUI", message, QMessageBox.StandardButton.Ok, parent
    )
    box.setDetailedText(details)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()
    return box
