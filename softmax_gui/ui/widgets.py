"""Small builders that keep the panels' layout code short and their spacing on the grid."""

import html
from collections.abc import Callable, Iterator
from typing import TypeVar

import numpy as np
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QBoxLayout,
    QComboBox,
    QFrame,
    QLabel,
    QLayout,
    QMenu,
    QMessageBox,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QSlider,
    QToolButton,
    QWidget,
)

from .theme import GAP, icon, theme

Widget = TypeVar("Widget", bound=QWidget)
Part = QWidget | QLayout | None
"""None is empty space that stretches."""


def row(*parts: Part | tuple[Part, int], spacing: int = GAP, margin: int = 0) -> QBoxLayout:
    """Parts side by side. A pair gives a part and its share of the spare room."""
    layout = QBoxLayout(QBoxLayout.Direction.LeftToRight)
    layout.setSpacing(spacing)
    layout.setContentsMargins(margin, margin, margin, margin)
    for entry in parts:
        part, stretch = entry if isinstance(entry, tuple) else (entry, 0)
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part, stretch)
        else:
            layout.addWidget(part, stretch)
    return layout


def column(*parts: Part | tuple[Part, int], spacing: int = GAP, margin: int = 0) -> QBoxLayout:
    layout = row(*parts, spacing=spacing, margin=margin)
    layout.setDirection(QBoxLayout.Direction.TopToBottom)
    return layout


def named(widget: Widget, name: str) -> Widget:
    """Gives a widget the name that a screen reader says."""
    widget.setAccessibleName(name)
    return widget


def put_in_tab_order(added: QWidget, after: QWidget) -> None:
    """Qt puts widgets that are made late at the end of the order, wherever they stand."""
    for widget in _focusable_in(added):
        QWidget.setTabOrder(after, widget)
        after = widget


def _focusable_in(parent: QWidget) -> Iterator[QWidget]:
    for child in parent.children():
        if isinstance(child, QWidget) and not child.isWindow():
            is_control = child.focusPolicy() & Qt.FocusPolicy.TabFocus
            yield from [child] if is_control else _focusable_in(child)


def holder(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def card(layout: QLayout) -> QFrame:
    frame = QFrame()
    frame.setObjectName("card")
    frame.setLayout(layout)
    return frame


def scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    return area


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """Always plain text, since it may show names from a user's file."""
    widget = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    widget.setProperty("role", role)
    return widget


class Line(QLabel):
    """One line of plain text that is shortened to fit, and never widens its layout."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__(text, textFormat=Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        self.setToolTip(plain(self.text()) if text != self.text() else "")
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), text)


def plain(text: str) -> str:
    """For tooltips, which would otherwise read a name such as <b> as markup."""
    return f"<qt>{html.escape(text).replace(chr(10), '<br>')}</qt>" if text else ""


def shortened(text: str, letters: int) -> str:
    return text if len(text) <= letters else text[: letters - 1] + "…"


def without_mnemonic(text: str) -> str:
    return text.replace("&", "&&")


def button(text: str, tip: str, action: Callable[[], object], picture: str = "") -> QPushButton:
    widget = QPushButton(text, autoDefault=False)
    _equip(widget, text, tip, action, picture)
    return widget


def tool(text: str, tip: str, action: Callable[[], object], picture: str = "") -> QToolButton:
    """A flat button that shows its picture if it has one, and its text otherwise."""
    widget = QToolButton()
    widget.setText(text)
    _equip(widget, text, tip, action, picture)
    return widget


def menu_tool(text: str, tip: str) -> QToolButton:
    widget = tool(text, tip, lambda: None)
    widget.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    widget.setMenu(QMenu(widget))
    return widget


def _equip(
    widget: QAbstractButton, name: str, tip: str, action: Callable[[], object], picture: str
) -> None:
    widget.setAccessibleName(name)
    widget.setToolTip(tip)
    widget.clicked.connect(lambda: action())
    if picture:
        widget.setIcon(icon(picture))
        widget.setIconSize(QSize(16, 16))


class Slider(QSlider):
    """Ignores the wheel until it has the focus, so that scrolling a panel changes nothing."""

    def __init__(self, name: str, steps: int = 0) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setMaximum(steps)
        self.band: tuple[int, int] | None = None  # places to mark as typical
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def show_value(self, value: int) -> None:
        """Moves the handle without a signal, unless the user is holding it."""
        if not self.isSliderDown():
            self.blockSignals(True)
            self.setValue(value)
            self.blockSignals(False)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.band and self.isEnabled():
            left, right = (7 + (self.width() - 14) * place / self.maximum() for place in self.band)
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(theme().batches))
                painter.drawRoundedRect(QRectF(left, self.height() / 2 - 6, right - left, 12), 4, 4)
        super().paintEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()


class Choice(QComboBox):
    """A drop-down that long entries cannot widen, and that the wheel does not change."""

    def __init__(self, name: str, entries: list[str] | None = None, letters: int = 6) -> None:
        super().__init__(minimumContentsLength=letters)
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.addItems(entries or [])

    def set_entries(self, entries: list[str]) -> None:
        if entries != [self.itemText(number) for number in range(self.count())]:
            self.clear()
            self.addItems(entries)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + 3 * GAP, 400))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


def show_error(parent: QWidget, message: str, details: str = "") -> QMessageBox:
    box = QMessageBox(
        QMessageBox.Icon.Warning, "Softmax GUI", message, QMessageBox.StandardButton.Ok, parent
    )
    box.setDetailedText(details)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()
    return box


def to_image(pixels: np.ndarray) -> QImage:
    """From grey bytes, red-green-blue bytes, or 32-bit colours."""
    formats = QImage.Format
    kind = formats.Format_RGB888 if pixels.ndim == 3 else formats.Format_Grayscale8
    pixels = np.ascontiguousarray(pixels)
    height, width = pixels.shape[:2]
    kind = formats.Format_ARGB32 if pixels.dtype == np.uint32 else kind
    return QImage(pixels.data, width, height, pixels.nbytes // height, kind).copy()


def percent(share: float) -> str:
    return f"{100 * share:.1f} %"
