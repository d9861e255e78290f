"""Takes things out: the run, its model, its numbers, its pictures and its predictions."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from ...control.controller import Controller
from ...core import (
    EXPORTS,
    DataSource,
    Predictions,
    Progress,
    Run,
    Survey,
    UserError,
    export,
    preview_for,
    replacing_text,
    save_run,
)
from .file_dialogs import RUN_FILES, TABLE_FILES, ask_for_path, file_kind
from .keep_dialog import KeepDialog

FIGURE_FILES = "PNG (*.png);;SVG (*.svg)"


class Exporting:
    """Each command takes the run that is on display when it is given."""

    def __init__(self, window: QWidget, controller: Controller) -> None:
        self._window, self._controller = window, controller

    def save_run(self) -> None:
        if run := self._controller.run:
            labelled = self._controller.library.labelled(run)
            self._ask_and_write("run.npz", RUN_FILES, partial(save_run, labelled))

    def export(self, kind: str) -> None:
        if run := self._controller.run:
            suffix = EXPORTS[kind]
            name = ("model" if kind == "onnx" else kind) + suffix
            kinds = file_kind(suffix[1:].upper(), [suffix])
            self._ask_and_write(name, kinds, partial(export, run, kind))

    def figure(self, name: str, save: Callable[[Path], None]) -> None:
        def chosen(path: Path) -> None:
            try:
                save(path)
            except UserError as error:
                self._controller.failed.emit(str(error))
            else:
                self._say_saved(path)

        ask_for_path(self._window, f"Export the {name}", chosen, FIGURE_FILES, f"{name}.png")

    def score_table(self) -> None:
        if not (run := self._controller.run):
            return

        def chosen(table: Path) -> None:
            def ask_what_to_keep(survey: Survey) -> None:
                KeepDialog(self._window, survey, partial(self._score, run, table)).open()

            work = partial(preview_for, run.model, table)
            self._controller.saving.enqueue(work, ask_what_to_keep)

        ask_for_path(self._window, "Choose the table to score", chosen, TABLE_FILES)

    def _score(self, run: Run, table: Path, keep: list[str]) -> None:
        def write(path: Path, progress: Progress) -> str:
            for source in (DataSource(str(table)), run.data.source):
                source.protect(path)
            with replacing_text(path) as out:
                report = Predictions(run.model, out, DataSource(""), keep).write([table], progress)
                if report.failures:
                    raise UserError(report.failures[0])
            return " ".join([f"Saved {report.rows:,} predictions in {path.name}.", *report.notes])

        def chosen(path: Path) -> None:
            self._controller.saving.enqueue(partial(write, path), self._controller.noted.emit)

        name = f"{table.stem} predictions.csv"
        ask_for_path(self._window, "Save the predictions", chosen, "CSV (*.csv)", name)

    def _ask_and_write(self, name: str, kinds: str, write: Callable[[Path], None]) -> None:
        def chosen(path: Path) -> None:
            self._controller.saving.enqueue(lambda _: write(path), lambda _: self._say_saved(path))

        ask_for_path(self._window, f"Save {name}", chosen, kinds, name)

    def _say_saved(self, path: Path) -> None:
        self._controller.noted.emit(f"Saved {path.name}.")
