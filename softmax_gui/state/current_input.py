"""The input that the user is trying: a drawing, a picture or a row. Each data set keeps its own."""

import numpy as np
from PySide6.QtCore import QObject, Signal

from .current_run import CurrentRun


class CurrentInput(QObject):
    changed = Signal()

    def __init__(self, parent: QObject, current: CurrentRun) -> None:
        super().__init__(parent)
        self._current = current
        self._by_fingerprint: dict[str, tuple[np.ndarray | None, int | None]] = {}

    @property
    def values(self) -> np.ndarray | None:
        return self._entry()[0]

    @property
    def label(self) -> int | None:
        """Its true class, if it came from the data."""
        return self._entry()[1]

    def set(self, values: np.ndarray | None, label: int | None = None) -> None:
        if run := self._current.run:
            self._by_fingerprint[run.data.fingerprint] = values, label
            self.changed.emit()

    def _entry(self) -> tuple[np.ndarray | None, int | None]:
        if not (run := self._current.run):
            return None, None
        if run.data.fingerprint not in self._by_fingerprint:
            self._by_fingerprint[run.data.fingerprint] = run.feature_map.typical_input, None
        return self._by_fingerprint[run.data.fingerprint]
