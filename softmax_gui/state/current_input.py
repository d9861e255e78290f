"""The input that the user is trying, with its features. Each data set keeps its own."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QObject, Signal

from ..core import features, runs
from .current_run import CurrentRun
from .task import Task


class Input(NamedTuple):
    values: np.ndarray | None = None  # of a number, those of the digit that is chosen
    label: int | None = None  # its true class, if it came from the data
    is_edited: bool = False  # whether it has been drawn on since
    written: features.Written | None = None  # if it is a number of several digits
    digit: int = 0
    encoded: features.Encoded | None = None  # of every digit
    origin: object = None  # lets the widget that gave it know it again


class CurrentInput(QObject):
    """Features are computed on another thread. If inputs come faster, only the newest waits."""

    given_changed = Signal()
    changed = Signal()  # `ready`

    def __init__(self, parent: QObject, current: CurrentRun) -> None:
        super().__init__(parent)
        self._current, self.encoding = current, Task(self)
        self._given: dict[str, Input] = {}
        self._ready = Input()
        self._turn = 0  # counts what has been set, which a slower, earlier input must not replace
        self._asked: object = None
        for signal in (current.changed, self.encoding.changed):
            signal.connect(self._catch_up)

    @property
    def given(self) -> Input:
        """The newest."""
        if not (run := self._current.run):
            return Input()
        if _key(run) not in self._given:
            self._given[_key(run)] = Input(run.feature_map.typical_input)
        return _fitting(self._given[_key(run)], run)

    @property
    def ready(self) -> Input:
        """The newest that has the features of the run on display. It may be empty."""
        run, encoded = self._current.run, self._ready.encoded
        is_current = run and encoded and encoded.feature_map is run.feature_map
        return _fitting(self._ready, run) if run and is_current else Input()

    @property
    def is_pending(self) -> bool:
        """Whether there is an input, and no features yet."""
        return self.given.values is not None and not self.ready.encoded

    def set(
        self, values: np.ndarray | None, label: int | None = None, is_edited: bool = False
    ) -> None:
        self.take(Input(values, label, is_edited))

    def take(self, entry: Input) -> None:
        if not (run := self._current.run):
            return
        self._given[_key(run)], self._turn = entry, self._turn + 1
        if entry.values is None:
            self.encoding.cancel()
        self.given_changed.emit()
        if entry.values is None or (entry.encoded and entry.encoded.feature_map is run.feature_map):
            self._ready = entry
            self.changed.emit()
        self._catch_up()

    def read(self, make: Callable[[], Input]) -> None:
        """Like `take`, for an input that is itself slow to make."""
        if not (run := self._current.run):
            return
        feature_map, turn = run.feature_map, self._turn

        def done(entry: Input) -> None:
            if turn == self._turn:
                self._given[_key(run)] = entry
            if turn == self._turn or not self.given.encoded:
                self._ready = entry
            self.changed.emit()

        self.encoding.replace_waiting(lambda: _with_features(make(), feature_map), done)

    def _catch_up(self) -> None:
        if self.encoding.busy or not (run := self._current.run):
            return
        given, asked = self.given, (self._turn, id(run.feature_map), self._current.generation)
        is_ready = given.encoded and given.encoded is self.ready.encoded
        if given.values is not None and not is_ready and asked != self._asked:
            self._asked = asked  # so that what has failed is not tried for ever
            self.read(lambda: given)


def _with_features(entry: Input, feature_map: features.FeatureMap) -> Input:
    assert entry.values is not None
    encoded = entry.encoded
    if not encoded or encoded.feature_map is not feature_map:
        encoded = feature_map.encode(entry.written.inputs if entry.written else entry.values[None])
    _ = encoded.similarity_features  # cached here, off the window's thread
    return entry._replace(encoded=encoded)


def _fitting(entry: Input, run: runs.Run) -> Input:
    """An edit of the data may have removed its class."""
    return entry if (entry.label or 0) < len(run.data.classes) else entry._replace(label=None)


def _key(run: runs.Run) -> str:
    """An edit of the data leaves the input in place."""
    return run.kind.name if run.kind.has_editor else run.data.fingerprint
