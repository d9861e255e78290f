"""Buttons, sliders and drop-downs, each with an accessible name, and their keys."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import QRectF, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeySequence, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QComboBox,
    QMenu,
    QPushButton,
    QSlider,
    QSpinBox,
    QStyle,
    QStyleOptionSlider,
    QToolButton,
)

from ..theme import GAP, icon, theme

# Each with its step to the right and downwards.
ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


def button(text: str, tip: str, action: Callable[[], object], picture: str = "") -> QPushButton:
    widget = QPushButton(text)
    _equip(widget, text, tip, action, picture)
    return widget


def default_button(text: str, action: Callable[[], object]) -> QPushButton:
    """The one that Enter presses in a dialog."""
    widget = button(text, "", action)
    widget.setProperty("role", "primary")
    widget.setDefault(True)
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


def number_box(**properties: Any) -> QSpinBox:
    """For a whole number, which counts once it has been typed in full."""
    box = QSpinBox(**properties)
    box.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
    box.setKeyboardTracking(False)
    return box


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
            with QSignalBlocker(self):
                self.setValue(value)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.band and self.isEnabled():
            left, right = (7 + (self.width() - 14) * place / self.maximum() for place in self.band)
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(theme().batches))
                painter.drawRoundedRect(QRectF(left, self.height() / 2 - 6, right - left, 12), 4, 4)
        super().paintEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """The handle jumps to the pointer, which Qt does only for the middle button."""
        if event.buttons() == Qt.MouseButton.LeftButton and not self._is_on_handle(event):
            middle, places = Qt.MouseButton.MiddleButton, (event.position(), event.globalPosition())
            event = QMouseEvent(event.type(), *places, middle, middle, event.modifiers())
            self.setSliderDown(self.maximum() > 0)  # so that the jump is part of the drag
        super().mousePressEvent(event)

    def _is_on_handle(self, event: QMouseEvent) -> bool:
        self.initStyleOption(option := QStyleOptionSlider())
        slider, handle = QStyle.ComplexControl.CC_Slider, QStyle.SubControl.SC_SliderHandle
        area = self.style().subControlRect(slider, option, handle, self)
        return area.left() <= event.position().x() <= area.right()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()


class Choice(QComboBox):
    """A drop-down that long entries cannot widen, and that the wheel does not change."""

    chosen = Signal(object)  # the id of the option that the user has picked

    def __init__(
        self, name: str, options: Mapping[Any, str] | None = None, letters: int = 6
    ) -> None:
        super().__init__(minimumContentsLength=letters)
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._options: list[tuple[Any, str]] = []
        self.set_options(options or {})
        self.activated.connect(self._announce)

    @property
    def value(self) -> Any:
        """The id of the current option, or None."""
        return self._options[self.currentIndex()][0] if self.currentIndex() >= 0 else None

    def set_options(self, options: Mapping[Any, str]) -> None:
        """Each option's id, with its text."""
        if list(options.items()) != self._options:
            self._options = list(options.items())
            self.clear()
            self.addItems(list(options.values()))

    def select(self, value: object) -> None:
        places = (place for place, (each, _) in enumerate(self._options) if each == value)
        self.setCurrentIndex(next(places, -1))

    def _announce(self) -> None:
        self.chosen.emit(self.value)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + 3 * GAP, 400))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


def keep_apart(first: Choice, second: Choice, changed: object) -> None:
    """If both show the same option, the one that was not `changed` moves on to its next."""
    if first.count() and first.currentIndex() == second.currentIndex():
        other = first if changed is second else second
        other.setCurrentIndex((other.currentIndex() + 1) % other.count())


def key_text(keys: str) -> str:
    """As the menus show them: Ctrl+R is ⌘R on a Mac."""
    return QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)


def with_keypad(keys: str) -> list[QKeySequence]:
    """To Qt, Return and the keypad's Enter are different keys."""
    return [QKeySequence(each) for each in dict.fromkeys((keys, keys.replace("Return", "Enter")))]
