"""Brings files in: runs, data, and the data that a run has lost."""

import json
from dataclasses import replace
from pathlib import Path

import msgspec
from PySide6.QtWidgets import QWidget

from ...control.controller import Controller
from ...core import (
    DataSource,
    Recipe,
    UserError,
    check_source,
    default_download_folder,
    is_run_file,
    is_table,
)
from ..preferences import preferences, remembered_text
from .file_dialogs import DATA_FILES, RUN_FILES, ask_for_path
from .import_dialog import ImportDialog

MOST_RECENT = 8


class Files:
    def __init__(self, window: QWidget, controller: Controller) -> None:
        self._window, self._controller = window, controller
        controller.loaded.connect(self._remember)

    def open(self, path: Path) -> None:
        """A run or a data set, whichever it is."""
        if is_run_file(path):
            self._open_run(path)
        elif is_table(path):
            ImportDialog(self._window, self._controller, path).open()
        else:
            self._controller.load(Recipe(DataSource(str(path)).resolved()))

    def open_run(self) -> None:
        ask_for_path(self._window, "Open runs", self._open_run, RUN_FILES, several=True)

    def open_data(self) -> None:
        title = "Open a table, a NumPy file or an IDX file"
        ask_for_path(self._window, title, self.open, DATA_FILES)

    def open_folder(self) -> None:
        title = "Open a folder that has a folder of pictures for each class"
        ask_for_path(self._window, title, self.open)

    def recent(self) -> list[DataSource]:
        """Newest first, each with the choices that it was read with."""
        try:
            return msgspec.json.decode(remembered_text("recent", "[]"), type=list[DataSource])
        except msgspec.DecodeError:
            return []

    def open_recent(self, source: DataSource) -> None:
        if is_run_file(Path(source.location)):
            self._open_run(Path(source.location))
        else:
            self._controller.load(Recipe(source))

    def download(self, location: str) -> None:
        try:
            check_source(DataSource(location))
        except UserError as error:
            self._controller.failed.emit(str(error))
            return

        def chosen(folder: Path) -> None:
            preferences().setValue("downloads", str(folder))
            self._controller.choose(Recipe(DataSource(location, download_folder=str(folder))))

        usual = remembered_text("downloads", str(default_download_folder().parent))
        title = "Choose the folder that keeps downloaded data"
        ask_for_path(self._window, title, chosen, folder=usual)

    def locate_data(self) -> None:
        if not (run := self._controller.run):
            return
        source = run.data.source

        def chosen(path: Path) -> None:
            if not source.is_path:
                moved = replace(source, download_folder=str(path))
            elif source.test_data and not Path(source.test_data).exists():
                beside = path.with_name(Path(source.test_data).name)
                moved = replace(source, location=str(path), test_data=str(beside))
            else:
                moved = replace(source, location=str(path))
            self._controller.locate_data(moved)

        looks_like_a_file = Path(source.location).suffix or source.location.endswith("ubyte")
        kinds = DATA_FILES if source.is_path and looks_like_a_file else ""
        ask_for_path(self._window, f"Where is {run.data.name}?", chosen, kinds)

    def _open_run(self, path: Path) -> None:
        self._controller.open_run(path)
        if is_run_file(path):
            self._remember(DataSource(str(path)))

    def _remember(self, source: DataSource) -> None:
        if source.is_path:
            others = [each for each in self.recent() if each.location != source.location]
            text = json.dumps(msgspec.to_builtins([source, *others][:MOST_RECENT]))
            preferences().setValue("recent", text)
