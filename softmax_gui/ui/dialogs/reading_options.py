"""The controls for how a table is read: its file, and each of its columns."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtWidgets import QHeaderView, QLineEdit, QTableWidget, QTableWidgetItem, QWidget

from ...core import data, readers, tr, tr_later
from ..widgets.controls import Choice, number_box
from ..widgets.layout import column, named, row
from ..widgets.text import label, shortened

ENCODINGS = {
    None: tr_later("automatic"),
    "utf-8": tr_later("Unicode (UTF-8)"),
    "cp1252": tr_later("Western European"),
    "cp1250": tr_later("Central European"),
    "cp1251": tr_later("Cyrillic"),
    "cp1253": tr_later("Greek"),
    "cp1254": tr_later("Turkish"),
    "cp1255": tr_later("Hebrew"),
    "cp1256": tr_later("Arabic"),
    "cp1257": tr_later("Baltic"),
    "cp1258": tr_later("Vietnamese"),
    "cp874": tr_later("Thai"),
    "gb18030": tr_later("Simplified Chinese"),
    "cp950": tr_later("Traditional Chinese"),
    "cp932": tr_later("Japanese"),
    "cp949": tr_later("Korean"),
    "mac_roman": tr_later("Western (old Mac)"),
}
KIND_NAMES = {
    "number": tr_later("number"),
    "category": tr_later("category"),
    "date": tr_later("date"),
    "ignore": tr_later("ignore"),
    "target": tr_later("target"),
}
ROWS_AT_ONCE = 25  # drop-downs are slow to make, so the window gets a turn in between


class ReadingOptions(QWidget):
    changed = Signal(object)  # the new values, by the names of a source's fields

    def __init__(self, source: data.FileSource) -> None:
        super().__init__()
        self.header = named(number_box(maximum=999, specialValueText=tr("none")), tr("Header row"))
        self.header.setToolTip(tr("The row that names the columns, as a spreadsheet numbers it"))
        self.header.valueChanged.connect(partial(self._announce, "header_row"))
        marks = {None: tr("automatic"), "point": tr("point (1.5)"), "comma": tr("comma (1,5)")}
        self.decimal = Choice(tr("Decimal mark"), marks, letters=9)
        self.decimal.select(source.decimal)
        self.decimal.chosen.connect(partial(self._announce, "decimal"))
        orders = {None: tr("automatic"), "day": tr("day first"), "month": tr("month first")}
        self.date_order = Choice(tr("Dates"), orders, letters=8)
        self.date_order.select(source.date_order)
        self.date_order.chosen.connect(partial(self._announce, "date_order"))
        names = {source.encoding: source.encoding or ""} | {
            each: tr(name) for each, name in ENCODINGS.items()
        }
        self.encoding = Choice(tr("Encoding"), names, letters=13)
        self.encoding.select(source.encoding)
        self.encoding.chosen.connect(partial(self._announce, "encoding"))
        self.sheet = named(
            QLineEdit(source.sheet or "", placeholderText=tr("the largest")), tr("Sheet")
        )
        self.sheet.editingFinished.connect(
            lambda: self._announce("sheet", self.sheet.text() or None)
        )
        self.missing = named(
            QLineEdit("; ".join(source.missing), placeholderText=tr("the usual ones")),
            tr("Missing values"),
        )
        self.missing.setToolTip(
            tr("Further values that stand for a gap, with semicolons between them")
        )
        self.missing.editingFinished.connect(self._take_missing)
        is_workbook = Path(source.location).suffix.lower() in readers.WORKBOOKS
        shown = (
            self.header,
            self.decimal,
            self.date_order,
            self.sheet if is_workbook else self.encoding,
            self.missing,
        )
        captioned = (
            column(label(each.accessibleName(), "caption"), each, spacing=2) for each in shown
        )
        self.setLayout(row(*captioned, spacing=16))

    def show_header_row(self, number: int) -> None:
        with QSignalBlocker(self.header):
            self.header.setValue(number)

    def _take_missing(self) -> None:
        self._announce(
            "missing", tuple(filter(None, map(str.strip, self.missing.text().split(";"))))
        )

    def _announce(self, name: str, value: object) -> None:
        self.changed.emit({name: value})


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
        for place, (schema, kind) in enumerate(self._rows[start : self._filled], start):
            # A drop-down that is there already stays, with its focus.
            if not isinstance(choice := self.cellWidget(place, 1), Choice):
                self.setCellWidget(place, 1, choice := Choice(""))
                choice.chosen.connect(partial(self._announce, place))
                QWidget.setTabOrder(self.cellWidget(place - 1, 1) or self, choice)
            choice.setAccessibleName(tr("Type of {column}", column=schema.name))
            offered = readers.COLUMN_TYPES if kind in readers.COLUMN_TYPES else (kind,)
            choice.set_options({each: tr(KIND_NAMES[each]) for each in offered})
            choice.select(kind)
            choice.setEnabled(kind in readers.COLUMN_TYPES)
            values = ",  ".join(
                shortened(" ".join(cell.split()), 24) or tr("(empty)") for cell in schema.cells[:8]
            )
            self.setItem(place, 0, QTableWidgetItem(schema.name))
            self.setItem(place, 2, QTableWidgetItem(f"  {values}"))
        if self._filled < len(self._rows):
            self._filling.start()

    def _announce(self, place: int, kind: str) -> None:
        self.kind_chosen.emit(self._rows[place][0].name, kind)
