"""Small builders that keep the panels' layout code short and their spacing on the grid."""

from collections.abc import Iterator

from PySide6.QtCore import Qt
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
