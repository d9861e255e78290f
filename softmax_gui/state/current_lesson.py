"""The lesson that is open, if any, and the student's progress in it."""

from typing import Any, Literal

import msgspec
from PySide6.QtCore import QObject, Signal

from ..core import UserError, lessons, runs, tr
from .messages import Messages


class CurrentLesson(QObject):
    stepped = Signal()  # another lesson or step
    changed = Signal()  # an answer or a goal
    arranged = Signal()  # the step's run is on display

    def __init__(self, parent: QObject, messages: Messages) -> None:
        super().__init__(parent)
        self.open: lessons.Lesson | None = None
        self.record = lessons.Record()
        self.homework: runs.Homework | None = None  # of the latest lesson, also once it is closed
        self._messages = messages
        # Each with the record as it was last saved.
        self._unsaved: dict[lessons.Lesson, tuple[lessons.Record, lessons.Record]] = {}

    @property
    def step(self) -> lessons.Step | None:
        return self.open.steps[self.record.step] if self.open else None

    def record_of(self, lesson: lessons.Lesson) -> lessons.Record:
        if lesson in self._unsaved:
            return self._unsaved[lesson][0]
        try:
            return lessons.load_record(lesson)
        except UserError as error:
            self._messages.warned.emit(str(error))
            return lessons.Record()

    def key(self, part: Literal["question", "goal"]) -> str:
        return self.open.key(self.record.step, part) if self.open else ""

    def go_to(self, lesson: lessons.Lesson | None, number: int = 0) -> None:
        if lesson and lesson is not self.open:
            self.record = self.record_of(lesson)
        self.open = lesson
        if lesson:
            self.update(step=number, is_seen=self.record.is_seen or number == len(lesson.steps) - 1)
        self.stepped.emit()

    def update(self, **changes: Any) -> None:
        assert self.open
        (_, before), was_refused = (
            self._unsaved.get(self.open, (None, self.record)),
            bool(self._unsaved),
        )
        self.record = msgspec.structs.replace(self.record, **changes)
        self._unsaved[self.open] = self.record, before
        if (problems := self.flush()) and not was_refused:
            self._messages.warned.emit(problems[0])
        self.homework = self.record.homework(self.open)
        self.changed.emit()

    def announce_arranged(self) -> None:
        self.arranged.emit()

    def forget_homework(self) -> None:
        self.homework = None

    def flush(self) -> list[str]:
        """Returns a message for each lesson whose progress is still not saved."""
        problems = []
        for lesson, records in list(self._unsaved.items()):
            try:
                merged = lessons.save_record(lesson, *records)
            except UserError as error:
                problems.append(f"{tr('Your progress in the lesson is not saved.')} {error}")
            else:
                self.record = merged if lesson is self.open else self.record
                del self._unsaved[lesson]
        return problems
