"""Takes things out: the run, its model, its numbers, its pictures and its predictions."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QListWidget, QListWidgetItem, QWidget

from ..control.controller import Controller
from ..core import (
    EXPORTS,
    DataSource,
    Predictions,
    Progress,
    Report,
    Survey,
    UserError,
    export,
    preview_table,
    replacing_text,
    save_run,
)
from .file_dialogs import RUN_FILES, TABLE_FILES, ask_for_path, file_kind
from .widgets import button, column, label, named, row

FIGURE_FILES = "PNG (*.png);;SVG (*.svg)"
MOST_OFFERED = 200


class Exporting:
    """Each command takes the run that is on display when it is given."""

    def __init__(self, window: QWidget, controller: Controller) -> None:
        self._window, self._controller = window, controller

    def save_run(self) -> None:
        if run := self._controller.run:
            self._ask_and_write(
                "run.npz", RUN_FILES, partial(save_run, self._controller.library.labelled(run))
            )

    def export(self, kind: str) -> None:
        if run := self._controller.run:
            suffix = EXPORTS[kind]
            name = ("model" if kind == "onnx" else kind) + suffix
            self._ask_and_write(
                name, file_kind(suffix[1:].upper(), [suffix]), lambda path: export(run, kind, path)
            )

    def figure(self, name: str, save: Callable[[Path], None]) -> None:
        def chosen(path: Path) -> None:
            try:
                save(path)
            except UserError as error:
                self._controller.failed.emit(str(error))
            else:
                self._controller.noted.emit(f"Saved {path.name}.")

        ask_for_path(self._window, f"Export the {name}", chosen, FIGURE_FILES, f"{name}.png")

    def score_table(self) -> None:
        def chosen(path: Path) -> None:
            self._controller.saving.enqueue(
                lambda progress: preview_table(DataSource(str(path)), progress),
                lambda survey: KeepDialog(
                    self._window, survey, lambda keep: self._score(path, keep)
                ).open(),
            )

        ask_for_path(self._window, "Choose the table to score", chosen, TABLE_FILES)

    def _score(self, table: Path, keep: list[str]) -> None:
        if not (run := self._controller.run):
            return

        def chosen(path: Path) -> None:
            def work(progress: Progress) -> Report:
                if path.exists() and path.samefile(table):
                    raise UserError(
                        f"The predictions would replace {table.name}. Choose another name."
                    )
                with replacing_text(path) as out:
                    report = Predictions(run.model, out, DataSource(""), keep).write(
                        [table], progress
                    )
                    if report.failures:
                        raise UserError(report.failures[0])
                return report

            def done(report: Report) -> None:
                saved = f"Saved {report.rows:,} predictions in {path.name}."
                self._controller.noted.emit(" ".join([saved, *report.notes]))

            self._controller.saving.enqueue(work, done)

        ask_for_path(
            self._window,
            "Save the predictions",
            chosen,
            "CSV (*.csv)",
            f"{table.stem} predictions.csv",
        )

    def _ask_and_write(self, name: str, kinds: str, write: Callable[[Path], None]) -> None:
        def chosen(path: Path) -> None:
            def work(progress: Progress) -> None:
                write(path)

            self._controller.saving.enqueue(
                work, lambda _: self._controller.noted.emit(f"Saved {path.name}.")
            )

        ask_for_path(self._window, f"Save {name}", chosen, kinds, name)


class KeepDialog(QDialog):
    """Asks which of a table's columns to carry into its predictions."""

    def __init__(self, parent: QWidget, survey: Survey, then: Callable[[list[str]], None]) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Score {survey.name}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.list = named(QListWidget(), "Columns to carry along")
        items = [QListWidgetItem(each.name, self.list) for each in survey.columns[:MOST_OFFERED]]
        for item, each in zip(items, survey.columns, strict=False):
            item.setCheckState(
                Qt.CheckState.Checked if each.kind == "ignore" else Qt.CheckState.Unchecked
            )
        self.confirm = button("Score", "", self.accept)
        self.confirm.setProperty("role", "primary")
        self.accepted.connect(
            lambda: then(
                [item.text() for item in items if item.checkState() == Qt.CheckState.Checked]
            )
        )
        buttons = row(None, button("Cancel", "", self.reject), self.confirm)
        self.setLayout(
            column(
                label("Tick the columns to copy beside the predictions."),
                self.list,
                buttons,
                margin=16,
            )
        )
