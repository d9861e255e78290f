"""Shows how a table will be read, and lets the user correct it."""

from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from ...core import data, readers, tr, tr_n, training
from ...state.commands.controller import Controller
from ..widgets.controls import Choice, button, default_button, number_box
from ..widgets.layout import column, named, row
from ..widgets.text import label, shortened, without_mnemonic
from .column_list import ColumnList
from .file_dialogs import ask_for_path, table_files

MOST_LISTED = 200


class ImportDialog(QDialog):
    def __init__(self, parent: QWidget, controller: Controller, path: Path) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Import {name}", name=path.name))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(860, 540)
        self._controller, self.source = controller, data.FileSource(str(path)).resolved()
        self.schema: readers.Schema | None = None
        self.finished.connect(self._stop_reading)
        self._is_importing = False

        self.target = Choice(tr("Target"), letters=16)
        self.target.activated.connect(self._choose_target)
        self.header = named(number_box(maximum=999, specialValueText=tr("none")), tr("Header row"))
        self.header.valueChanged.connect(self._choose_header)
        marks = {None: tr("automatic"), "point": tr("point (1.5)"), "comma": tr("comma (1,5)")}
        self.decimal = Choice(tr("Decimal mark"), marks, letters=10)
        self.sheet = named(QLineEdit(placeholderText=tr("the largest")), tr("Sheet"))
        self.sheet.editingFinished.connect(self._choose_sheet)
        self.table = ColumnList()
        self.table.kind_chosen.connect(self._choose_kind)
        self.share = named(number_box(maximum=90, suffix=" %"), tr("Test share"))
        self.share.setValue(round(100 * training.Settings().test_share))
        self.test_file = button(
            tr("Use a test file…"), tr("Test on another file’s rows"), self._toggle_test_file
        )
        self.test_sheet = named(QLineEdit(placeholderText=tr("or a test sheet")), tr("Test sheet"))
        self.classes, self.status = label(role="muted", wrap=True), label(role="warning", wrap=True)
        self.confirm = default_button(tr("Import"), self._import)
        self._lay_out(has_sheets=path.suffix.lower() in readers.WORKBOOKS)
        self._read()

    def _lay_out(self, has_sheets: bool) -> None:
        reading = row(label(tr("Target")), (self.target, 1), label(tr("Header row")), self.header)
        reading.addLayout(row(label(tr("Decimal mark")), self.decimal))
        if has_sheets:
            reading.addLayout(row(label(tr("Sheet")), self.sheet))
        testing = row(label(tr("Hold back for testing")), self.share, self.test_file)
        if has_sheets:
            testing.addWidget(self.test_sheet)
        foot = row(testing, None, button(tr("Cancel"), "", self.reject), self.confirm)
        parts = reading, self.classes, (self.table, 1), self.status, foot
        self.setLayout(column(*parts, spacing=12, margin=16))

    def _read(self, **changes: Any) -> None:
        source = self.source = replace(self.source, **changes)
        self._enable_choices(False)
        self.status.setText(tr("Reading…"))
        self._controller.files.preview(source, self._show, self.status.setText)

    def _stop_reading(self) -> None:
        self._controller.files.cancel_preview()
        if self._is_importing:
            self._controller.data.cancel()

    def _show(self, schema: readers.Schema) -> None:
        is_first = not self.schema
        self.schema, target = schema, schema.target(self.source.target)
        with QSignalBlocker(self.header):
            self.header.setValue(schema.header_row)
        self.target.set_options({each.name: each.name for each in schema.columns})
        self.target.select(target.name)
        listed, kinds = schema.columns[:MOST_LISTED], dict(self.source.kinds)
        kinds[target.name] = "target"
        self.table.display([(each, kinds.get(each.name, each.kind)) for each in listed])
        classes = Counter(target.cells)
        listing = ", ".join(
            shortened(name or tr("(empty)"), 24) for name, _ in classes.most_common(8)
        )
        more = ", …" if len(classes) > 8 else ""
        self.classes.setText(
            tr(
                "The model will predict {target}: {classes}",
                target=target.name,
                classes=listing + more,
            )
        )
        unlisted = len(schema.columns) - len(listed)
        note = tr_n(
            "{count:,} more column is not listed.",
            "{count:,} more columns are not listed.",
            unlisted,
        )
        self.status.setText(note if unlisted else "")
        self._enable_choices(True)
        if is_first:
            self.target.setFocus()  # the choice that most needs checking

    def _enable_choices(self, enabled: bool) -> None:
        """They name columns, which may be others once the file has been read again."""
        for each in (self.target, self.table, self.confirm):
            each.setEnabled(enabled)

    def _choose_header(self, row: int) -> None:
        self._read(header_row=row, target=None, kinds=())

    def _choose_target(self) -> None:
        self.source = replace(self.source, target=self.target.value)
        if self.schema:
            self._show(self.schema)

    def _choose_kind(self, name: str, kind: str) -> None:
        kinds = dict(self.source.kinds) | {name: kind}
        self.source = replace(self.source, kinds=tuple(kinds.items()))

    def _choose_sheet(self) -> None:
        if (sheet := self.sheet.text() or None) != self.source.sheet:
            self._read(sheet=sheet, header_row=None, target=None, kinds=())

    def _toggle_test_file(self) -> None:
        if self.source.test_data:
            self._use_test_file(None)
        else:
            ask_for_path(self, tr("Choose the test file"), self._use_test_file, table_files())

    def _use_test_file(self, path: Path | None) -> None:
        self.source = replace(self.source, test_data=str(path) if path else None)
        self.share.setEnabled(not path)
        text = tr("Do not test on {name}", name=path.name) if path else tr("Use a test file…")
        self.test_file.setText(without_mnemonic(text))

    def _import(self) -> None:
        """The dialog stays until the data has loaded, so that a refusal can be put right in it."""
        source = replace(self.source, target=self.target.value, decimal=self.decimal.value)
        source = replace(source, test_sheet=self.test_sheet.text().strip() or None)
        self.status.setText(tr("Reading…"))
        self._is_importing = True
        self._controller.data.load(
            training.Setup(source, {"test_share": self.share.value() / 100}),
            loaded=self.accept,
            failed=self.status.setText,
        )
