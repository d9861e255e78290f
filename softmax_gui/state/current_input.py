"""The input that the user is trying: a drawing, a picture or a row. Each data set keeps its own."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QObject, Signal

from ..core import features, runs
from .current_run import CurrentRun


class Input(NamedTuple):
    values: np.ndarray | None = None  # of a number, those of the digit that is chosen
    label: int | None = None  # its true class, if it came from the data
    is_edited: bool = False  # whether it has been drawn on since
    written: features.Written | None = None  # if it is a number of several digits
    digit: int = 0


class CurrentInput(QObject):
    changed = Signal()

    def __init__(self, parent: QObject, current: CurrentRun) -> None:
        super().__init__(parent)
        self._current = current
        self._by_data: dict[str, Input] = {}

    @property
    def whole(self) -> Input:
        if not (run := self._current.run):
            return Input()
        if _key(run) not in self._by_data:
            self._by_data[_key(run)] = Input(run.feature_map.typical_input)
        entry = self._by_data[_key(run)]
        # An edit of the data may have removed its class.
        return entry if (entry.label or 0) < len(run.data.classes) else entry._replace(label=None)

    @property
    def values(self) -> np.ndarray | None:
        return self.whole.values

    @property
    def label(self) -> int | None:
        return self.whole.label

    def set(
        self, values: np.ndarray | None, label: int | None = None, is_edited: bool = False
    ) -> None:
        self._take(Input(values, label, is_edited))

    def set_written(self, written: features.Written, digit: int = 0) -> None:
        self._take(Input(written.pictures[digit], written=written, digit=digit))

    def _take(self, entry: Input) -> None:
        """An input that was made for data which is no longer on display is dropped."""
        run = self._current.run
        if run and (entry.values is None or entry.values.shape == run.feature_map.input_shape):
            self._by_data[_key(run)] = entry
            self.changed.emit()


def _key(run: runs.Run) -> str:
    """An edit of the data leaves the input in place."""
    return run.data.source.editor or run.data.fingerprint
