"""The work of reading or preparing data, and what is to follow it."""

from PySide6.QtCore import QObject

from .task import Task


class Loading(Task):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._is_switch = False
        self.then_train = False

    @property
    def is_switching(self) -> bool:
        """Whether other data is on its way, as opposed to data for the current run."""
        return self.busy and self._is_switch

    def set_purpose(self, is_switch: bool, then_train: bool) -> None:
        self._is_switch, self.then_train = is_switch, then_train

    def set_then_train(self, then_train: bool) -> None:
        self.then_train = then_train
