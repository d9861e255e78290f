"""Shows how a table will be read, and lets the user correct it."""

from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from ...core import data, readers, support, tr, tr_n, training
from ...state.commands.controller import Controller
from ..widgets.controls import Choice, button, default_button, number_box
from ..widgets.layout import column, holder, named, row
from ..widgets.text import Line, label, shortened, without_mnemonic
from .file_dialogs import ask_for_path, table_files
from .notes_dialog import NotesList
from .reading_options import ColumnList, ReadingOptions

MOST_LISTED = 200


class ImportDialog(QDialog):
    def __init__(self, parent: QWidget, controller: Controller, setup: training.Setup) -> None:
        """`setup` has the choices to start from."""
        super().__init__(parent)
        source = setup.source
        assert isinstance(source, data.FileSource)
        self.setWindowTitle(tr("Import {name}", name=support.readable(Path(source.location).name)))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(940, 560)
        self._controller, self._settings, self.source = controller, setup.settings, source
        self._is_importing = self._is_shown = False
        self.finished.connect(self._stop_reading)

        self.target = Choice(tr("Target"), letters=16)
        self.target.chosen.connect(lambda name: self._read({"target": name, "positive": None}))
        self.group = Choice(tr("Group"), letters=10)
        self.group.setToolTip(
            tr(
                "Rows with one value in this column, such as a patient, stay on one side of "
                "every split."
            )
        )
        self.group.chosen.connect(lambda name: self._read({"group": name, "no_group": not name}))
        self.positive = Choice(tr("Positive class"), letters=10)
        self.positive.setToolTip(tr("The class that the figures and the threshold are about"))
        self.positive.chosen.connect(lambda name: self._read({"positive": name}))
        self._positive = holder(row(label(self.positive.accessibleName()), self.positive))
        self._positive.hide()
        splits = {"random": tr("random rows"), "last": tr("the latest rows")}
        self.split = Choice(tr("Test rows"), splits, letters=12)
        self.split.chosen.connect(lambda name: self._read({"split": name}))
        self.classes = Line(role="muted")
        self.options = ReadingOptions(source)
        self.options.changed.connect(self._change_options)
        self.table = ColumnList()
        self.table.kind_chosen.connect(self._choose_kind)
        self.notes = NotesList()
        self.share = named(number_box(maximum=90, suffix=" %"), tr("Test share"))
        self.share.setValue(
            round(100 * float(setup.settings.get("test_share", training.Settings().test_share)))
        )
        self.test_file = button(
            tr("Use a test file…"), tr("Test on another file’s rows"), self._toggle_test_file
        )
        self.test_sheet = named(
            QLineEdit(source.test_sheet or "", placeholderText=tr("or a test sheet")),
            tr("Test sheet"),
        )
        self.status = label(role="warning", wrap=True)
        self.confirm = default_button(tr("Import"), self._import)
        self._lay_out(has_sheets=Path(source.location).suffix.lower() in readers.WORKBOOKS)
        self._use_test_file(Path(source.test_data) if source.test_data else None)
        self._enable_choices(False)
        self._read({})

    def _lay_out(self, has_sheets: bool) -> None:
        target = row(label(tr("Target")), self.target, (self.classes, 1), self._positive)
        testing = row(
            label(tr("Hold back for testing")),
            self.share,
            self.split,
            label(tr("Group")),
            self.group,
            self.test_file,
        )
        if has_sheets:
            testing.addWidget(self.test_sheet)
        notes = column(label(self.notes.accessibleName(), "heading"), self.notes, spacing=4)
        testing.addStretch()
        foot = row((self.status, 1), button(tr("Cancel"), "", self.reject), self.confirm)
        parts = target, self.options, (self.table, 4), (notes, 3), testing, foot
        self.setLayout(column(*parts, margin=16))

    def _read(self, changes: dict[str, Any]) -> None:
        self.source = replace(self.source, **changes)
        self.status.setText(tr("Reading…"))
        self._controller.files.preview(self.source, self._show, self.status.setText)

    def _stop_reading(self) -> None:
        self._controller.files.cancel_preview()
        if self._is_importing:
            self._controller.data.cancel()

    def _show(self, preview: readers.Preview) -> None:
        schema, target = preview.schema, preview.schema.target(self.source.target)
        self.options.show_header_row(schema.header_row)
        self.target.set_options({each.name: each.name for each in schema.columns})
        self.target.select(target.name)
        self.group.set_options(
            {None: tr("none")} | {each.name: each.name for each in schema.columns}
        )
        self.group.select(self.source.group and schema.require(self.source.group).name)
        self._positive.setVisible(bool(preview.dataset and len(preview.dataset.classes) == 2))
        if dataset := preview.dataset:
            self.group.select(dataset.layout.group or None)
            self.split.select("last" if dataset.time_order else "random")
            self.positive.set_options({each: each for each in dataset.classes[:2]})
            self.positive.select(dataset.classes[1])
        listed = schema.columns[:MOST_LISTED]
        self.table.display([(each, "target" if each is target else each.kind) for each in listed])
        classes = [
            shortened(name or tr("(empty)"), 24) for name, _ in Counter(target.cells).most_common(9)
        ]
        listing = ", ".join([*classes[:8], *"…" * (len(classes) > 8)])
        self.classes.setText(tr("The model will predict one of these: {classes}", classes=listing))
        notes = list(preview.notes)
        if unlisted := len(schema.columns) - len(listed):
            notes.append(
                tr_n(
                    "{count:,} more column is not listed.",
                    "{count:,} more columns are not listed.",
                    unlisted,
                )
            )
        self.notes.display(notes)
        self.status.setText(preview.problem)
        self._enable_choices(True)
        if not self._is_shown:
            self._is_shown = True
            self.target.setFocus()  # the choice that most needs checking

    def _enable_choices(self, enabled: bool) -> None:
        for each in (self.target, self.group, self.table, self.confirm):
            each.setEnabled(enabled)

    def _change_options(self, changes: dict[str, Any]) -> None:
        if replace(self.source, **changes) == self.source:
            return
        if changes.keys() & {"header_row", "sheet", "encoding"}:  # the columns may get other names
            self._enable_choices(False)
            afresh = {"header_row": None} if "sheet" in changes else {}
            changes = (
                dict.fromkeys(["target", "positive", "group"]) | {"kinds": ()} | afresh | changes
            )
        self._read(changes)

    def _choose_kind(self, name: str, kind: str) -> None:
        self._read({"kinds": tuple((dict(self.source.kinds) | {name: kind}).items())})

    def _toggle_test_file(self) -> None:
        if self.source.test_data:
            self._use_test_file(None)
        else:
            ask_for_path(self, tr("Choose the test file"), self._use_test_file, table_files())

    def _use_test_file(self, path: Path | None) -> None:
        self.source = replace(self.source, test_data=str(path) if path else None)
        self.share.setEnabled(not path)
        self.split.setEnabled(not path)
        text = tr("Do not test on {name}", name=path.name) if path else tr("Use a test file…")
        self.test_file.setText(without_mnemonic(text))

    def _import(self) -> None:
        """The dialog stays until the data has loaded, so that a refusal can be put right in it."""
        source = replace(
            self.source, target=self.target.value, test_sheet=self.test_sheet.text().strip() or None
        )
        self._controller.files.cancel_preview()
        self.status.setText(tr("Reading…"))
        self._is_importing = True
        setup = training.Setup(source, self._settings | {"test_share": self.share.value() / 100})
        self._controller.data.load(setup, loaded=self.accept, failed=self.status.setText)
