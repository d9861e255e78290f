"""The choices that decide how a table's file is split into cells and read."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from ...core import data, readers, tr, tr_later
from ..widgets.controls import Choice, number_box
from ..widgets.layout import named, row
from ..widgets.text import label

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
            self.sheet if is_workbook else self.encoding,
            self.missing,
        )
        self.setLayout(
            row(*(row(label(each.accessibleName()), each) for each in shown), spacing=16)
        )

    def show_header_row(self, number: int) -> None:
        with QSignalBlocker(self.header):
            self.header.setValue(number)

    def _take_missing(self) -> None:
        self._announce(
            "missing", tuple(filter(None, map(str.strip, self.missing.text().split(";"))))
        )

    def _announce(self, name: str, value: object) -> None:
        self.changed.emit({name: value})
