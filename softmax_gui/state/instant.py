"""Instant mode: every change retrains, and one gesture leaves one run."""

import math
import time

from PySide6.QtCore import QObject, Signal

from ..core import runs

SAME_GESTURE_SECONDS = 0.4  # as between the repeats of a held key


class InstantMode(QObject):
    """The run that a change starts is a draft, which the rest of that gesture replaces."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.is_on = False
        self.previous: runs.Run | None = None  # the run from before the latest gesture
        self._draft_id = self._replaced_id = ""
        self._draft_is_coming = self._is_dragging = self._changed_in_this_drag = False
        self._changed_at = -math.inf

    def switch(self, is_on: bool) -> None:
        self.is_on, self.previous = is_on, None
        self.keep_draft()
        self.changed.emit()

    def set_dragging(self, dragging: bool) -> None:
        self._is_dragging, self._changed_in_this_drag = dragging, False
        self._changed_at = -math.inf

    def keep_draft(self) -> None:
        self._draft_id, self._draft_is_coming = "", False

    def expect_draft(self, old: runs.Run) -> None:
        """Called on each change, with the run that is about to be left."""
        is_soon = time.monotonic() - self._changed_at < SAME_GESTURE_SECONDS
        is_same_gesture = self._changed_in_this_drag if self._is_dragging else is_soon
        self._changed_at, self._changed_in_this_drag = time.monotonic(), self._is_dragging
        if not is_same_gesture:
            self._draft_id = ""
        is_draft = old.id == self._draft_id and not any(event.batch for event in old.events)
        self._draft_is_coming, self._replaced_id = True, old.id if is_draft else ""
        if old.batches and not is_draft:
            self.previous = old
            self.changed.emit()

    def take_draft(self, fresh: runs.Run) -> str:
        """Called with each fresh run. Returns the id of the draft that it replaces, if any."""
        if not self._draft_is_coming:
            return ""
        self._draft_is_coming, self._draft_id = False, fresh.id
        return self._replaced_id
