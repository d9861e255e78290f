"""A table's columns, each with its first values and a choice of how to read it."""

from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from ...core import readers, tr, tr_later
from ..widgets.controls import Choice
from ..widgets.text import shortened

KIND_NAMES = {
    "number": tr_later("number"),
    "category": tr_later("category"),
    "date": tr_later("date"),
    "ignore": tr_later("ignore"),
    "target": tr_later("target"),
}
ROWS_AT_ONCE = 25  # drop-downs are slow to make, so the window gets a turn in between


class ColumnList(QTableWidget):
    kind_chosen = Signal(str, str)  # a column's name, and its kind

    def __init__(self) -> None:
        super().__init__(0, 3)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setAccessibleName(tr("Columns"))
        self.setHorizontalHeaderLabels([tr("Column"), tr("Read as"), tr("First values")])
        self.horizontalHeader().setSectionResizeMode(2, QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.setColumnWidth(0, 200)
        self.setColumnWidth(1, 120)
        self.verticalHeader().hide()
        self.setTabKeyNavigation(False)
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self._rows: list[tuple[readers.ColumnSchema, str]] = []
        self._filled = 0
        self._filling = QTimer(self, singleShot=True, interval=10)
        self._filling.timeout.connect(self._fill_more)

    def display(self, rows: list[tuple[readers.ColumnSchema, str]]) -> None:
        """Each column with its kind, or with "target"."""
        self._rows, self._filled = rows, 0
        self.setRowCount(len(rows))
        self._fill_more()

    def _fill_more(self) -> None:
        start, self._filled = self._filled, min(self._filled + ROWS_AT_ONCE, len(self._rows))
        for place, (column, kind) in enumerate(self._rows[start : self._filled], start):
            # A drop-down that is there already stays, with its focus.
            if not isinstance(choice := self.cellWidget(place, 1), Choice):
                self.setCellWidget(place, 1, choice := Choice(""))
                choice.chosen.connect(partial(self._announce, place))
                QWidget.setTabOrder(self.cellWidget(place - 1, 1) or self, choice)
            choice.setAccessibleName(tr("Type of {column}", column=column.name))
            offered = readers.COLUMN_TYPES if kind in readers.COLUMN_TYPES else (kind,)
            choice.set_options({each: tr(KIND_NAMES[each]) for each in offered})
            choice.select(kind)
            choice.setEnabled(kind in readers.COLUMN_TYPES)
            values = ",  ".join(
                shortened(" ".join(cell.split()), 24) or tr("(empty)") for cell in column.cells[:8]
            )
            self.setItem(place, 0, QTableWidgetItem(column.name))
            self.setItem(place, 2, QTableWidgetItem(f"  {values}"))
        if self._filled < len(self._rows):
            self._filling.start()

    def _announce(self, place: int, kind: str) -> None:
        self.kind_chosen.emit(self._rows[place][0].name, kind)
