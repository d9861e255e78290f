"""Examples from the data, as pictures or as rows, which the user can try."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from ...core import data, tr
from .text import plain, shortened

SIDE = 42


class ExampleList(QListWidget):
    chosen = Signal(int)  # a row's place in the data set

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setIconSize(QSize(SIDE, SIDE))
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.itemSelectionChanged.connect(lambda: self._choose(self.currentItem()))
        self.itemClicked.connect(self._choose)
        self._listed: object = None

    def display(
        self,
        dataset: data.Dataset,
        captions: dict[int, str],
        thumbnail: Callable[[np.ndarray, int], QPixmap] | None,
    ) -> None:
        """Each example's place in the data set, with a few words on it."""
        if (listed := (list(captions.items()), dataset)) == self._listed:
            return
        self._listed = listed
        with QSignalBlocker(self):  # or losing the selection would try an example
            self.clear()
        self.setViewMode(self.ViewMode.IconMode if thumbnail else self.ViewMode.ListMode)
        self.setMovement(QListWidget.Movement.Static)
        for number, caption in captions.items():
            whole = tr("Row {row}: {text}", row=dataset.numbers_in_file[number], text=caption)
            item = QListWidgetItem(shortened(caption, 8) if thumbnail else whole, self)
            item.setData(Qt.ItemDataRole.UserRole, number)
            item.setToolTip(plain(whole))
            if thumbnail:
                item.setIcon(thumbnail(dataset.inputs[number], SIDE))

    def _choose(self, item: QListWidgetItem | None) -> None:
        if item:
            self.chosen.emit(item.data(Qt.ItemDataRole.UserRole))
