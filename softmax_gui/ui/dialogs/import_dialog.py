"""Shows how a table will be read, and lets the user correct it."""

from collections import Counter
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import (
    QDialog,
    QLineEdit,
    QWidget,
)

from ...control.controller import Controller
from ...control.task import Task
from ...core import WORKBOOKS, DataSource, Recipe, Settings, Survey, preview_table
from ..widgets.controls import Choice, button, default_button, number_box
from ..widgets.layout import column, named, row
from ..widgets.text import label, shortened, without_mnemonic
from .column_list import ColumnList
from .file_dialogs import TABLE_FILES, ask_for_path

MOST_LISTED = 200
DECIMALS = {"automatic": None, "point (1.5)": "point", "comma (1,5)": "comma"}
USE_TEST_FILE = "Use a test file…"


class ImportDialog(QDialog):
    def __init__(self, parent: QWidget, controller: Controller, path: Path) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Import {path.name}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(860, 540)
        self._controller, self.source = controller, DataSource(str(path)).resolved()
        self.survey: Survey | None = None
        self._reading = Task(controller)
        self.finished.connect(self._reading.dispose)

        self.target = Choice("Target", letters=16)
        self.target.activated.connect(self._choose_target)
        self.header = named(number_box(maximum=999, specialValueText="none"), "Header row")
        self.header.valueChanged.connect(self._choose_header)
        self.decimal = Choice("Decimal mark", list(DECIMALS), letters=10)
        self.sheet = named(QLineEdit(placeholderText="the largest"), "Sheet")
        self.sheet.editingFinished.connect(self._choose_sheet)
        self.table = ColumnList()
        self.table.kind_chosen.connect(self._choose_kind)
        self.share = named(number_box(maximum=90, suffix=" %"), "Test share")
        self.share.setValue(round(100 * Settings().test_share))
        self.test_file = button(
            USE_TEST_FILE, "Test on another file’s rows", self._toggle_test_file
        )
        self.test_sheet = named(QLineEdit(placeholderText="or a test sheet"), "Test sheet")
        self.classes, self.status = label(role="muted", wrap=True), label(role="warning", wrap=True)
        self.confirm = default_button("Import", self._import)
        self._lay_out(has_sheets=path.suffix.lower() in WORKBOOKS)
        self._read()

    def _lay_out(self, has_sheets: bool) -> None:
        reading = row(label("Target"), (self.target, 1), label("Header row"), self.header)
        reading.addLayout(row(label("Decimal mark"), self.decimal))
        if has_sheets:
            reading.addLayout(row(label("Sheet"), self.sheet))
        testing = row(label("Hold back for testing"), self.share, self.test_file)
        if has_sheets:
            testing.addWidget(self.test_sheet)
        foot = row(testing, None, button("Cancel", "", self.reject), self.confirm)
        parts = reading, self.classes, (self.table, 1), self.status, foot
        self.setLayout(column(*parts, spacing=12, margin=16))

    def _read(self, **changes: Any) -> None:
        source = self.source = replace(self.source, **changes)
        self._enable_choices(False)
        self.status.setText("Reading…")
        self._reading.start(partial(preview_table, source), self._show, self.status.setText)

    def _show(self, survey: Survey) -> None:
        is_first = not self.survey
        self.survey, target = survey, survey.target(self.source.target)
        with QSignalBlocker(self.header):
            self.header.setValue(survey.header_row)
        self.target.set_entries([each.name for each in survey.columns])
        self.target.setCurrentIndex(survey.columns.index(target))
        listed, kinds = survey.columns[:MOST_LISTED], dict(self.source.kinds)
        kinds[target.name] = "target"
        self.table.display([(each, kinds.get(each.name, each.kind)) for each in listed])
        classes = Counter(target.cells)
        listing = ", ".join(shortened(name or "(empty)", 24) for name, _ in classes.most_common(8))
        more = ", …" if len(classes) > 8 else ""
        self.classes.setText(f"The model will predict {target.name}: {listing}{more}")
        unlisted = len(survey.columns) - len(listed)
        self.status.setText(f"{unlisted:,} more columns are not listed." if unlisted else "")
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
        self.source = replace(self.source, target=self.target.currentText())
        if self.survey:
            self._show(self.survey)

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
            ask_for_path(self, "Choose the test file", self._use_test_file, TABLE_FILES)

    def _use_test_file(self, path: Path | None) -> None:
        self.source = replace(self.source, test_data=str(path) if path else None)
        self.share.setEnabled(not path)
        text = f"Do not test on {path.name}" if path else USE_TEST_FILE
        self.test_file.setText(without_mnemonic(text))

    def _import(self) -> None:
        """The dialog stays until the data has loaded, so that a refusal can be put right in it."""
        decimal = DECIMALS[self.decimal.currentText()]
        source = replace(self.source, target=self.target.currentText(), decimal=decimal)
        source = replace(source, test_sheet=self.test_sheet.text().strip() or None)
        loading = self._controller.loading
        self.status.setText("Reading…")
        self.rejected.connect(loading.cancel)
        self._controller.load(
            Recipe(source, {"test_share": self.share.value() / 100}),
            loaded=self.accept,
            failed=self.status.setText,
        )
