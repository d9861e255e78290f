"""Small builders that keep the panels' layout code short and their spacing on the grid."""

import math
from collections.abc import Callable, Iterator

from PySide6.QtCore import QRectF, Qt
from PySide6.QtWidgets import QBoxLayout, QFrame, QLayout, QScrollArea, QWidget

from ..theme import GAP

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


def named[Widget: QWidget](widget: Widget, name: str) -> Widget:
    """Gives a widget the name that a screen reader says."""
    widget.setAccessibleName(name)
    return widget


def keeping_its_room[Widget: QWidget](widget: Widget) -> Widget:
    """So that nothing moves when it is hidden."""
    policy = widget.sizePolicy()
    policy.setRetainSizeWhenHidden(True)
    widget.setSizePolicy(policy)
    return widget


def put_in_tab_order(added: QWidget, after: QWidget) -> None:
    """Qt puts widgets that are made late at the end of the order, wherever they stand."""
    for widget in _focusable(added):
        QWidget.setTabOrder(after, widget)
        after = widget


def _focusable(widget: QWidget) -> Iterator[QWidget]:
    if widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield widget
        return
    for child in widget.children():
        if isinstance(child, QWidget) and not child.isWindow():
            yield from _focusable(child)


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


def grid_cells(count: int, area: QRectF, shape: float = 1, gap: float = GAP) -> list[QRectF]:
    """They fill the area, in the columns that best suit content `shape` times as wide as high."""

    def size_with(columns: int) -> tuple[float, float]:
        return (area.width() + gap) / columns, (area.height() + gap) / math.ceil(count / columns)

    if not count:
        return []
    columns = max(range(1, count + 1), key=lambda n: min(size_with(n)[0] / shape, size_with(n)[1]))
    width, height = size_with(columns)
    places = (divmod(number, columns) for number in range(count))
    return [
        QRectF(area.x() + x * width, area.y() + y * height, width - gap, height - gap)
        for y, x in places
    ]


class LayoutSlot:
    """A place in a layout whose widgets are exchanged. Those that leave it are only hidden."""

    def __init__(self, layout: QBoxLayout, after: QWidget | QLayout | None = None) -> None:
        self._layout, self._after = layout, after
        self._shown: list[QWidget] = []

    def display(self, *parts: QWidget | tuple[QWidget, int] | None) -> None:
        pairs = [each if isinstance(each, tuple) else (each, 0) for each in parts if each]
        if (widgets := [widget for widget, _ in pairs]) == self._shown:
            return
        for old in self._shown:
            old.hide()
        place = self._layout.indexOf(self._after) + 1 if self._after else self._layout.count()
        for widget, stretch in reversed(pairs):
            if self._layout.indexOf(widget) < 0:
                self._layout.insertWidget(place, widget, stretch)
            if widget.parentWidget():
                widget.show()
        self._shown = widgets


class OnDemand[Key, Made](dict[Key, Made]):
    """Makes each value when it is first asked for."""

    def __init__(self, make: Callable[[Key], Made]) -> None:
        self._make = make

    def __missing__(self, key: Key) -> Made:
        return self.setdefault(key, self._make(key))
