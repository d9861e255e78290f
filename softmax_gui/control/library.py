"""Every run, kept in memory and on disk without being asked."""

import time
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Qt, QTimer, Signal, Slot

from ..core import Run, RunStore, UserError

MOST_RUNS, MOST_BYTES = 50, 100_000_000  # of those that are neither named nor pinned
MOST_UNDOS = 20
SAVE_MS = 2000  # between saves of a run that is training; longer for a run that is large
BYTES_PER_SAVE_MS = 2000


class Library(QObject):
    changed = Signal()
    failed = Signal(str)
    _loaded = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.runs: dict[str, Run] = {}  # oldest first
        self.ticked: set[str] = set()  # to be drawn over the plots
        self._deleted: list[list[Run]] = []
        self._unsaved: set[str] = set()
        self._writing: Future[None] | None = None
        self._refused = frozenset[str]()  # by the disk, and tried again with every later save
        self._store, self._disk = RunStore(), ThreadPoolExecutor(1, "library")
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._save_when_free)
        self._loaded.connect(self._take_stored, Qt.ConnectionType.QueuedConnection)
        self._disk.submit(lambda: self._loaded.emit(self._store.load_all()))

    @property
    def can_undo(self) -> bool:
        return bool(self._deleted)

    def labelled(self, run: Run) -> Run:
        """With the name that it has here, which the worker's snapshots know nothing of."""
        return replace(run, label=self.runs[run.id].label) if run.id in self.runs else run

    def keep(self, run: Run, at_rest: bool = True) -> None:
        known = self.runs.get(run.id)
        if not run.batches or (known and _state(known) == _state(run)):
            if at_rest and run.id in self._unsaved:
                self._timer.start(0)
            return
        number = 1 + max((each.label.number for each in self.runs.values()), default=0)
        label = known.label if known else replace(run.label, number=number, created=time.time())
        self._put(replace(run, label=label), soon=at_rest)
        if not known or at_rest:
            self._prune(spare=run.id)
            self.changed.emit()

    def relabel(self, run_id: str, **changes: Any) -> None:
        self._put(replace(self.runs[run_id], label=replace(self.runs[run_id].label, **changes)))
        self.changed.emit()

    def tick(self, run_id: str, ticked: bool) -> None:
        self.ticked = self.ticked | {run_id} if ticked else self.ticked - {run_id}
        self.changed.emit()

    def untick_all(self) -> None:
        self.ticked = set()
        self.changed.emit()

    def delete(self, run_ids: list[str], undoable: bool = True) -> None:
        gone = [self.runs.pop(each) for each in run_ids if each in self.runs]
        for run in gone:
            self._unsaved.discard(run.id)
            self.ticked = self.ticked - {run.id}
            self._writing = self._disk.submit(self._erase, run.id)
        if gone and undoable:
            self._deleted = [*self._deleted[1 - MOST_UNDOS :], gone]
        self.changed.emit()

    def undo(self) -> list[Run]:
        restored = self._deleted.pop() if self._deleted else []
        for run in restored:
            self._put(run)
        self._sort()
        return restored

    def close(self) -> None:
        self._save()
        self._timer.stop()
        self._disk.shutdown()

    def _put(self, run: Run, soon: bool = True) -> None:
        self.runs[run.id] = run
        self._unsaved.add(run.id)
        if soon or not self._timer.isActive():
            self._timer.start(0 if soon else SAVE_MS + run.nbytes // BYTES_PER_SAVE_MS)

    def _save_when_free(self) -> None:
        if self._writing and not self._writing.done():
            self._timer.start(50)  # rather than queue up states that will be out of date
        else:
            self._save()

    def _save(self) -> None:
        due, self._unsaved = self._unsaved | self._refused, set()
        for run_id in due & self.runs.keys():
            self._writing = self._disk.submit(self._write, self.runs[run_id])

    def _write(self, run: Run) -> None:
        try:
            self._store.save(run)
            self._refused = self._refused - {run.id}
        except UserError as error:
            if run.id not in self._refused:
                self._refused = self._refused | {run.id}
                risk = (
                    f"{run.label.title} will go when the window closes, unless this is put right."
                )
                self.failed.emit(f"{risk} {error}")

    def _erase(self, run_id: str) -> None:
        self._refused = self._refused - {run_id}
        try:
            self._store.delete(run_id)
        except UserError as error:
            self.failed.emit(str(error))

    def _prune(self, spare: str) -> None:
        loose = [each for each in self.runs.values() if not each.label.is_kept and each.id != spare]
        room, count = MOST_BYTES - self.runs[spare].nbytes, MOST_RUNS - 1
        for run in reversed(loose):
            room, count = room - run.nbytes, count - 1
            if count < 0 or (room < 0 and run is not loose[-1]):
                self.delete([run.id], undoable=False)

    @Slot(object)
    def _take_stored(self, stored: list[Run]) -> None:
        self.runs = {run.id: run for run in stored} | self.runs
        self._sort()

    def _sort(self) -> None:
        self.runs = dict(sorted(self.runs.items(), key=lambda item: item[1].label.created))
        self.changed.emit()


def _state(run: Run) -> object:
    return run.latest, run.data, run.failure
