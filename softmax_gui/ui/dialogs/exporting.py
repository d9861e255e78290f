"""Takes things out: the run, its model, its numbers, its pictures and its predictions."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QListWidget, QListWidgetItem, QWidget

from ...core import UserError, export, readers, tr
from ...state.commands.controller import Controller
from ..theme import GAP
from ..widgets.controls import button, default_button
from ..widgets.layout import column, named, row
from ..widgets.text import label
from .file_dialogs import ask_for_path, file_kind, lesson_files, run_files, table_files

FIGURE_FILES = "PNG (*.png);;SVG (*.svg)"
MOST_OFFERED = 200
TICKED, UNTICKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class Exporting:
    """Each command takes the run that is on display when it is given."""

    def __init__(self, window: QWidget, controller: Controller) -> None:
        self._window, self._controller, self._files = window, controller, controller.files
        self._current = controller.state.current

    def save_run(self) -> None:
        if run := self._current.run:
            self._ask("run.npz", run_files(), partial(self._files.save_run, run))

    def export(self, kind: str) -> None:
        if run := self._current.run:
            suffix = export.EXPORTS[kind]
            name = ("model" if kind == "onnx" else kind) + suffix
            kinds = file_kind(suffix[1:].upper(), [suffix])
            self._ask(name, kinds, partial(self._files.export, run, kind))

    def save_lesson(self, view: Any) -> None:
        self._ask("lesson.toml", lesson_files(), partial(self._controller.lessons.save_as, view))

    def figure(self, name: str, save: Callable[[Path], None]) -> None:
        def chosen(path: Path) -> None:
            try:
                save(path)
            except UserError as error:
                self._controller.report_error(str(error))
            else:
                self._controller.note(tr("Saved {name}.", name=path.name))

        self._ask(f"{name}.png", FIGURE_FILES, chosen)

    def score_table(self) -> None:
        if not (run := self._current.run):
            return

        def chosen(table: Path) -> None:
            def ask_where(keep: list[str]) -> None:
                score = partial(self._files.score_table, run, table, keep)
                self._ask(
                    tr("{table} predictions.csv", table=table.stem),
                    file_kind("CSV", [".csv"]),
                    score,
                )

            self._files.preview_to_score(
                run, table, lambda schema: KeepDialog(self._window, schema, ask_where).open()
            )

        ask_for_path(self._window, tr("Choose the table to score"), chosen, table_files())

    def _ask(self, name: str, kinds: str, write: Callable[[Path], None]) -> None:
        ask_for_path(self._window, tr("Save {name}", name=name), write, kinds, name)


class KeepDialog(QDialog):
    """Asks which of a table's columns to carry into its predictions."""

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
