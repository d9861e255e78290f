"""Asks which of a table's columns to carry into its predictions."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QListWidget, QListWidgetItem, QWidget

from ...core import readers, tr
from ..theme import GAP
from ..widgets.controls import button, default_button
from ..widgets.layout import column, named, row
from ..widgets.text import label

MOST_OFFERED = 200
TICKED, UNTICKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class KeepDialog(QDialog):
    def __init__(
        self, parent: QWidget, schema: readers.Schema, then: Callable[[list[str]], None]
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Score {name}", name=schema.name))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.list = named(QListWidget(), tr("Columns to carry along"))
        self._offered = schema.columns[:MOST_OFFERED]
        for each in self._offered:
            item = QListWidgetItem(each.name, self.list)
            item.setCheckState(TICKED if each.kind == "ignore" else UNTICKED)
            item.setSizeHint(QSize(0, parent.fontMetrics().height() + GAP))
        self.confirm = default_button(tr("Score"), self.accept)
        self.accepted.connect(lambda: then(self._ticked()))
        question = label(tr("Tick the columns to copy beside the predictions."))
        buttons = row(None, button(tr("Cancel"), "", self.reject), self.confirm)
        self.setLayout(column(question, self.list, buttons, margin=16))

    def _ticked(self) -> list[str]:
        states = (self.list.item(place).checkState() for place in range(self.list.count()))
        return [
            each.name for each, state in zip(self._offered, states, strict=True) if state == TICKED
        ]
