"""Instant mode: every change retrains, and one gesture leaves one run."""

import time

from ..core import Run

SAME_GESTURE_SECONDS = 0.4  # as between the repeats of a held key


class Instant:
    """The run that a change starts is a draft, which the rest of that gesture replaces."""

    def __init__(self) -> None:
        self.is_on = False
        self.ghost: Run | None = None  # the run from before the latest gesture
        self._draft_id = self._replaced_id = ""
        self._draft_is_coming = self._is_dragging = self._changed_in_this_drag = False
        self._changed_at = 0.0

    def switch(self, is_on: bool) -> None:
        self.is_on, self.ghost, self._draft_id = is_on, None, ""

    def set_dragging(self, dragging: bool) -> None:
        self._is_dragging, self._changed_in_this_drag = dragging, False

    def keep_draft(self) -> None:
        self._draft_id = ""

    def expect_draft(self, old: Run) -> None:
        """Called on each change, with the run that is about to give way."""
        is_soon = time.monotonic() - self._changed_at < SAME_GESTURE_SECONDS
        is_same_gesture = self._changed_in_this_drag if self._is_dragging else is_soon
        self._changed_at, self._changed_in_this_drag = time.monotonic(), self._is_dragging
        is_draft = old.id == self._draft_id and not any(event.batch for event in old.events)
        is_replaced = is_draft and (is_same_gesture or not (old.finished or old.failure))
        self._draft_is_coming, self._replaced_id = True, old.id if is_replaced else ""
        if old.batches and not is_replaced:
            self.ghost = old

    def take_draft(self, fresh: Run) -> str:
        """Called with each fresh run. Returns the id of the draft that it replaces, if any."""
        if not self._draft_is_coming:
            return ""
        self._draft_is_coming, self._draft_id = False, fresh.id
        return self._replaced_id
