"""Asks which of a table's columns to carry into its predictions."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QListWidget, QListWidgetItem, QWidget

from ...core import Survey
from ..theme import GAP
from ..widgets.controls import button, default_button
from ..widgets.layout import column, named, row
from ..widgets.text import label

MOST_OFFERED = 200
TICKED, UNTICKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class KeepDialog(QDialog):
    def __init__(self, parent: QWidget, survey: Survey, then: Callable[[list[str]], None]) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Score {survey.name}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.list = named(QListWidget(), "Columns to carry along")
        for each in survey.columns[:MOST_OFFERED]:
            item = QListWidgetItem(each.name, self.list)
            item.setCheckState(TICKED if each.kind == "ignore" else UNTICKED)
            item.setSizeHint(QSize(0, parent.fontMetrics().height() + GAP))
        self.confirm = default_button("Score", self.accept)
        self.accepted.connect(lambda: then(self._ticked()))
        question = label("Tick the columns to copy beside the predictions.")
        buttons = row(None, button("Cancel", "", self.reject), self.confirm)
        self.setLayout(column(question, self.list, buttons, margin=16))

    def _ticked(self) -> list[str]:
        items = map(self.list.item, range(self.list.count()))
        return [item.text() for item in items if item.checkState() == TICKED]
