"""What a student has done in a lesson. It is kept between launches, in one file for each lesson."""

import hashlib
from pathlib import Path

import msgspec
from msgspec import Struct

from ..runs.run import Homework, HomeworkEntry
from ..support.files import home, replacing, reporting_failure
from ..support.translation import tr
from .lesson import Lesson


class Record(Struct, frozen=True):
    """Answers and goals are kept under their texts, so a lesson can gain steps and lose nothing."""

    step: int = 0
    is_seen: bool = False  # whether its last step has been reached
    answers: dict[str, str] = msgspec.field(default_factory=dict)
    goals: frozenset[str] = frozenset()

    def is_complete(self, lesson: Lesson) -> bool:
        return self.is_seen and all(
            each.answer and each.is_right is not False for each in self.homework(lesson).entries
        )

    def homework(self, lesson: Lesson) -> Homework:
        entries = []
        for step in lesson.steps:
            if step.question:
                given = self.answers.get(step.question, "")
                matches = given.strip().casefold() == step.answer.casefold()
                is_right = matches if step.answer else None
                entries.append(HomeworkEntry("question", step.question, given, is_right))
            if step.goal:
                is_met = step.goal.text in self.goals
                answer = "met" if is_met else ""
                entries.append(HomeworkEntry("goal", step.goal.text, answer, is_met))
        return Homework(lesson.title, tuple(entries))


def load_record(lesson: Lesson) -> Record:
    try:
        record = msgspec.json.decode(_path(lesson).read_bytes(), type=Record)
    except OSError, msgspec.DecodeError:
        return Record()
    has_step = 0 <= record.step < len(lesson.steps)
    return record if has_step else msgspec.structs.replace(record, step=0)


def save_record(lesson: Lesson, record: Record) -> None:
    path = _path(lesson)
    with reporting_failure(tr("Could not keep your progress in {folder}.", folder=path.parent)):
        path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as file:
        file.write(msgspec.json.encode(record))


def _path(lesson: Lesson) -> Path:
    return home() / "lessons" / f"{hashlib.sha256(lesson.title.encode()).hexdigest()[:16]}.json"
