"""What a student has done in a lesson. It is kept between launches, in one file for each lesson."""

import hashlib
import uuid
from pathlib import Path

import msgspec
from msgspec import Struct

from ..runs.run import Homework, HomeworkEntry
from ..support.errors import UserError
from ..support.files import home, replacing, reporting_failure, reporting_read_failure
from ..support.translation import tr
from .lesson import Lesson


class Record(Struct, frozen=True):
    """Answers and goals are kept under their texts, so a lesson can gain steps and lose nothing."""

    step: int = 0
    is_seen: bool = False  # whether its last step has been reached
    answers: dict[str, str] = msgspec.field(default_factory=dict)
    goals: frozenset[str] = frozenset()
    version: int = 2

    def is_complete(self, lesson: Lesson) -> bool:
        return self.is_seen and all(
            each.answer and each.is_right is not False for each in self.homework(lesson).entries
        )

    def homework(self, lesson: Lesson) -> Homework:
        entries = []
        for number, step in enumerate(lesson.steps):
            if step.question:
                given = self.answers.get(lesson.key(number, "question"), "")
                matches = given.strip().casefold() == step.answer.casefold()
                is_right = matches if step.answer else None
                entries.append(HomeworkEntry("question", step.question, given, is_right))
            if step.goal:
                is_met = lesson.key(number, "goal") in self.goals
                answer = "met" if is_met else ""
                entries.append(HomeworkEntry("goal", step.goal.text, answer, is_met))
        return Homework(lesson.title, tuple(entries))


def load_record(lesson: Lesson) -> Record:
    """A damaged file is renamed and reported, so that nothing is saved over it."""
    path = _path(lesson)
    with reporting_read_failure(path):
        if not path.exists():
            return Record()
        try:
            stored = msgspec.json.decode(path.read_bytes(), type=dict)
            record = msgspec.convert({"version": 1} | stored, Record)
        except msgspec.DecodeError:
            kept = path.rename(path.with_name(f"{path.stem}-{uuid.uuid4().hex[:8]}.damaged"))
            raise UserError(
                "Your progress in “{title}” is damaged. It is kept as {path}.",
                title=tr(lesson.title),
                path=kept,
            ) from None
    record = _from_1(record, lesson) if record.version == 1 else record
    has_step = 0 <= record.step < len(lesson.steps)
    return record if has_step else msgspec.structs.replace(record, step=0)


def _from_1(record: Record, lesson: Lesson) -> Record:
    """Steps with the same words shared one answer or goal, which each of them keeps."""
    answers, goals = dict(record.answers), set(record.goals)
    for number, step in enumerate(lesson.steps):
        if step.question in record.answers:
            answers[lesson.key(number, "question")] = record.answers[step.question]
        if step.goal and step.goal.text in record.goals:
            goals.add(lesson.key(number, "goal"))
    return Record(record.step, record.is_seen, answers, frozenset(goals))


def save_record(lesson: Lesson, record: Record, before: Record) -> Record:
    """Saves what has changed since `before`, beside what another window has saved meanwhile."""
    path, stored = _path(lesson), load_record(lesson)
    changed = dict(record.answers.items() - before.answers.items())
    answers, goals = record.answers | stored.answers | changed, record.goals | stored.goals
    merged = Record(record.step, record.is_seen or stored.is_seen, answers, goals)
    with reporting_failure(tr("Could not keep your progress in {folder}.", folder=path.parent)):
        path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as file:
        file.write(msgspec.json.encode(merged))
    return merged


def _path(lesson: Lesson) -> Path:
    return home() / "lessons" / f"{hashlib.sha256(lesson.title.encode()).hexdigest()[:16]}.json"
