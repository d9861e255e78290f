"""The commands that ask for a file or a folder."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from ..control.controller import Controller
from ..core import DataSource, Recipe, UserError, check_source, default_download_folder
from .preferences import preferences, remembered_text

RUN_FILES = "Runs (*.npz)"


def ask_for_path(
    parent: QWidget,
    title: str,
    then: Callable[[Path], None],
    kinds: str = "",
    save_as: str = "",
    folder: str = "",
) -> None:
    """Asks for a file of these kinds, or for a folder if there are none. It does not block."""
    dialog = QFileDialog(parent, title, folder or remembered_text("folder"), kinds)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    if save_as:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(Path(save_as).suffix)
        dialog.selectFile(save_as)
    else:
        dialog.setFileMode(dialog.FileMode.ExistingFile if kinds else dialog.FileMode.Directory)

    def chosen(name: str) -> None:
        preferences().setValue("folder", str(Path(name).parent))
        then(Path(name))

    dialog.fileSelected.connect(chosen)
    dialog.open()


class Files:
    def __init__(self, window: QWidget, controller: Controller) -> None:
        self._window, self._controller = window, controller

    def open_run(self) -> None:
        ask_for_path(self._window, "Open a run", self._controller.open_run, RUN_FILES)

    def save_run(self) -> None:
        ask_for_path(self._window, "Save the run", self._controller.save, RUN_FILES, "run.npz")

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
        ask_for_path(
            self._window, "Choose the folder that keeps downloaded data", chosen, folder=usual
        )

    def locate_data(self) -> None:
        if not (run := self._controller.run):
            return

        def chosen(path: Path) -> None:
            self._controller.locate_data(replace(run.data.source, download_folder=str(path)))

        ask_for_path(self._window, f"Where is {run.data.name}?", chosen)
