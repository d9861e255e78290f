"""Lets one part fill the window, as for a projector."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from ..core import tr
from .widgets.controls import tool


class Enlarging:
    def __init__(self, parts: Sequence[QWidget]) -> None:
        """`parts` are those that make room. Some lie inside others."""
        self._parts = parts
        self.back = tool(tr("Show everything"), tr("Show the whole window again (Esc)"), self.end)
        self.back.setShortcut("Esc")  # which works only while the button is shown
        self.back.hide()

    def enlarge(self, chosen: QWidget) -> None:
        for part in self._parts:
            part.setVisible(part.isAncestorOf(chosen) or chosen.isAncestorOf(part))
        self.back.show()

    def toggle(self, chosen: QWidget) -> None:
        if self.back.isVisible() and chosen.isVisible():
            self.end()
        else:
            self.enlarge(chosen)

    def reveal(self, part: QWidget) -> None:
        """Call it before acting on a part, since a hidden one does not follow the run."""
        if not part.isVisible():
            self.end()

    def end(self) -> None:
        for part in self._parts:
            part.show()
        self.back.hide()
