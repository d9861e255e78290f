"""Instant mode: every change retrains, and one gesture leaves one run."""

import time

from ..core import Run

SAME_GESTURE_SECONDS = 0.4  # as between the repeats of a held key


class Instant:
    def __init__(self) -> None:
        self.is_on = False
        self.ghost: Run | None = None  # the run from before the latest gesture
        self.draft_id = ""  # the run that the latest change started
        self._is_dragging = self._changed_in_this_drag = False
        self._changed_at = 0.0

    def set_dragging(self, dragging: bool) -> None:
        self._is_dragging, self._changed_in_this_drag = dragging, False

    def supersedes(self, run: Run) -> bool:
        """Called on each change. True if `run` was only a step on the way, and is not kept."""
        is_soon = time.monotonic() - self._changed_at < SAME_GESTURE_SECONDS
        is_same_gesture = self._changed_in_this_drag if self._is_dragging else is_soon
        self._changed_at, self._changed_in_this_drag = time.monotonic(), self._is_dragging
        is_draft = run.id == self.draft_id and not any(event.batch for event in run.events)
        if is_draft and (is_same_gesture or not (run.finished or run.failure)):
            return True
        self.ghost = run if run.batches else self.ghost
        return False
