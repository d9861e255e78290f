"""Every run, kept in memory and on disk without being asked."""

import itertools
import time
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt, Signal, Slot

from ..core import runs, support, tr
from .autosave import Autosave
from .messages import Messages

MOST_UNDOS = 20
MOST_SMALL_RUNS, MOST_RUNS_ON_EDITS = 50, 30
LARGE_BYTES, MOST_LARGE_BYTES = 2_000_000, 100_000_000
LARGE_RUNS_ALWAYS_KEPT = 2


class Library(QObject):
    changed = Signal()

    def __init__(self, parent: QObject, messages: Messages) -> None:
        super().__init__(parent)
        self.runs: dict[str, runs.Run] = {}  # oldest first
        self.ticked = frozenset[str]()  # to be drawn over the plots
        self._deleted: list[list[runs.Run]] = []
        self._messages, self._autosave = messages, Autosave(self)
        self._autosave.failed.connect(messages.warned)
        self._autosave.loaded.connect(self._take_stored, Qt.ConnectionType.QueuedConnection)
        self._loading = self._autosave.load()

    @property
    def can_undo(self) -> bool:
        return bool(self._deleted)

    @property
    def next_to_go(self) -> set[str]:
        """The runs that one more like the newest would remove."""
        listed = list(self.runs.values())
        another = [replace(run, label=runs.Label(sheet=run.label.sheet)) for run in listed[-1:]]
        return {run.id for run in surplus(listed + another)}

    def wait_for_stored(self) -> None:
        """Until the runs of earlier launches are listed."""
        self._loading.result()
        QCoreApplication.sendPostedEvents(self, QEvent.Type.MetaCall)

    def labelled(self, run: runs.Run) -> runs.Run:
        """With the name that it has here, which the worker's snapshots know nothing of."""
        return replace(run, label=self.runs[run.id].label) if run.id in self.runs else run

    def keep(self, run: runs.Run, at_rest: bool = True) -> None:
        known = self.runs.get(run.id)
        if not run.batches or (known and _content(known) == _content(run)):
            if at_rest:
                self._autosave.hurry()
            return
        number = 1 + max((each.label.number for each in self.runs.values()), default=0)
        label = known.label if known else replace(run.label, number=number, created=time.time())
        self._put(replace(run, label=label), soon=at_rest)
        if not known or at_rest:
            self._make_room(run.id)
            self.changed.emit()

    def update_score(self, run: runs.Run) -> None:
        """Unless the run has been deleted, or has trained on."""
        if (known := self.runs.get(run.id)) and known.latest is run.latest:
            self._put(replace(known, score=run.score))
            self.changed.emit()

    def relabel(self, run_id: str, **changes: Any) -> None:
        self._put(replace(self.runs[run_id], label=replace(self.runs[run_id].label, **changes)))
        self.changed.emit()

    def tick(self, run_id: str, ticked: bool) -> None:
        self.ticked = self.ticked | {run_id} if ticked else self.ticked - {run_id}
        self.changed.emit()

    def tick_only(self, chosen: Sequence[runs.Run]) -> None:
        """They are kept first, if they are new."""
        for run in chosen:
            self.keep(run)
        self.ticked = frozenset(run.id for run in chosen)
        self.changed.emit()

    def delete(self, run_ids: list[str], undoable: bool = True) -> None:
        gone = [self.runs.pop(each) for each in run_ids if each in self.runs]
        self.ticked -= set(run_ids)
        for run in gone:
            self._autosave.delete(run.id)
        if gone and undoable:
            self._deleted = [*self._deleted[1 - MOST_UNDOS :], gone]
        self.changed.emit()

    def undo(self) -> list[runs.Run]:
        restored = self._deleted.pop() if self._deleted else []
        for run in restored:
            self._put(run)
        self._sort()
        return restored

    def flush(self) -> list[str]:
        return self._autosave.flush()

    def close(self) -> None:
        self._autosave.close()

    def _put(self, run: runs.Run, soon: bool = True) -> None:
        self.runs[run.id] = run
        self._autosave.save(run, soon)

    def _make_room(self, in_use: str) -> None:
        if gone := surplus(sorted(self.runs.values(), key=lambda run: run.id == in_use)):
            self.delete([run.id for run in gone], undoable=False)
        if gone := [run for run in gone if not run.kind.has_editor]:
            names = support.some_of([run.label.title for run in gone])
            self._messages.noted.emit(
                tr("Removed {runs} to make room. A run that you name or pin is kept.", runs=names)
            )

    @Slot(object)
    def _take_stored(self, stored: list[runs.Run]) -> None:
        self.runs = {run.id: run for run in stored} | self.runs
        self._sort()

    def _sort(self) -> None:
        self.runs = dict(sorted(self.runs.items(), key=lambda item: item[1].label.created))
        self.changed.emit()


def _content(run: runs.Run) -> object:
    return run.latest, run.score, run.data, run.failure


def surplus(oldest_first: Iterable[runs.Run]) -> list[runs.Run]:
    """The runs to remove. Small runs, large ones and those on edited data have a limit each.

    A run that is named or pinned, or is the last of a painted sheet, is never
    among them, and takes no room.
    """
    listed = list(oldest_first)
    latest = {run.label.sheet: run for run in listed if run.label.sheet}
    loose = [
        run
        for run in listed[::-1]
        if not run.label.is_kept and run is not latest.get(run.label.sheet)
    ]
    light = [run for run in loose if run.nbytes < LARGE_BYTES]
    edits = [run for run in light if run.kind.has_editor]  # every edit makes one
    small = [run for run in light if not run.kind.has_editor]
    large = [run for run in loose if run.nbytes >= LARGE_BYTES]
    totals = itertools.accumulate(run.nbytes for run in large)
    fitting = sum(total <= MOST_LARGE_BYTES for total in totals)
    large = large[max(fitting, LARGE_RUNS_ALWAYS_KEPT) :]
    return edits[MOST_RUNS_ON_EDITS:] + small[MOST_SMALL_RUNS:] + large
