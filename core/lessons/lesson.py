"""A lesson that has been checked, with the set-up of each step."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, fields
from functools import cache
from pathlib import Path, PureWindowsPath
from typing import Any, Literal

import msgspec
import numpy as np

from ..data.points import MOST_POINTS, POINT_CLASSES, Points
from ..data.sources import BUILT_IN, TOYS, BuiltIn, FileSource, Source, TableOptions, Toy
from ..features.feature_map import Encoded
from ..readers.load import check_source
from ..runs.run import Run
from ..support.errors import UserError
from ..support.resources import RESOURCES
from ..training.defaults import check_chosen
from ..training.prepare import TrainingData
from ..training.settings import SPECS
from ..training.setups import PRESETS, Setup
from ..training.spec import Value
from .lesson_file import PARTS_OF_WINDOW, Goal, LessonFile, Measure, Step, read_lesson_file


@dataclass(frozen=True, eq=False)
class Lesson:
    title: str
    steps: tuple[Step, ...]
    setups: tuple[Setup, ...]  # one for each step

    def key(self, number: int, part: Literal["question", "goal"]) -> str:
        """What a step's answer or goal is kept under: its text, and a count if that comes again."""
        texts = [
            each.question if part == "question" else each.goal.text if each.goal else ""
            for each in self.steps[: number + 1]
        ]
        count = texts.count(texts[-1])
        return texts[-1] if count == 1 else f"{texts[-1]}\n{count}"


def is_lesson_file(path: Path) -> bool:
    return path.suffix.lower() == ".toml"


@cache
def course() -> tuple[Lesson, ...]:
    """The built-in lessons, in order."""
    return tuple(map(load_lesson, sorted((RESOURCES / "lessons").glob("*.toml"))))


def load_lesson(path: Path) -> Lesson:
    file, setups = read_lesson_file(path), []

    @contextmanager
    def naming(key: str) -> Iterator[None]:
        try:
            yield
        except (UserError, msgspec.ValidationError) as error:
            raise UserError(
                "{name} has a mistake in {key}. {cause}", name=path.name, key=key, cause=error
            ) from None

    with naming("settings"):
        _check_settings(file.settings)
    with naming("reading"):
        _refuse_unknown(file.reading, [each.name for each in fields(TableOptions)])
        reading = asdict(msgspec.convert(file.reading, TableOptions))
    if reading["positive"] is None and _has_threshold(file):
        reading["positive"] = ""  # so that its meaning does not depend on which class is rarer
    with naming("points"):
        painted = _painted(file)
    for number, step in enumerate(file.step, 1):
        key = f"step[{number}]"
        with naming(f"{key}.data" if step.data else "data"):
            if painted and not step.data:
                own = Setup(painted)
            else:
                own = _data(step.data or file.data, path, file, reading)
        chosen = own.settings | file.settings | step.settings
        with naming(f"{key}.settings"):
            _check_settings(chosen)
        with naming(f"{key}.beside"):
            for other in step.beside:
                _check_settings(chosen | other)
                if 0 in (chosen.get("epochs"), other.get("epochs")):
                    raise UserError("Epochs must be 1 or more.")
        with naming(f"{key}.point_at"):
            _refuse_unknown([step.point_at] if step.point_at else [], [*PARTS_OF_WINDOW, *SPECS])
        with naming(f"{key}.answer"):
            _refuse_unknown([step.answer] if step.answer and step.choices else [], step.choices)
        with naming(f"{key}.question"):
            if (step.choices or step.answer) and not step.question:
                raise UserError("Choices and an answer need a question.")
        with naming(f"{key}.goal"):
            if step.goal and not (step.goal.at_least or step.goal.at_most):
                raise UserError("A goal needs at_least or at_most.")
        setups.append(Setup(own.source, chosen, "lesson"))
    return Lesson(file.title, tuple(file.step), tuple(setups))


def _has_threshold(file: LessonFile) -> bool:
    tables: list[Mapping[Any, Value]] = [file.settings]
    for step in file.step:
        tables += [step.settings, *step.beside]
        tables += [step.goal.at_least, step.goal.at_most] if step.goal else []
    return any("threshold" in each for each in tables)


def _refuse_unknown(given: Iterable[str], known: Sequence[str]) -> None:
    for name in given:
        if name not in known:
            raise UserError(
                "“{name}” is not one of these: {names}.", name=name, names=", ".join(known)
            )


def _check_settings(chosen: dict[str, Value]) -> None:
    _refuse_unknown(chosen, list(SPECS))
    for name, value in chosen.items():
        try:
            SPECS[name].checked(value)
        except UserError as error:
            raise UserError(f"{name}: {error}") from None
    check_chosen(chosen)


def _painted(file: LessonFile) -> Source | None:
    if not (rows := file.points + file.test_points):
        return None
    names = [name for _, _, name in rows]
    _refuse_unknown(names, POINT_CLASSES)
    xy = np.array([row[:2] for row in rows])
    labels = np.array(list(map(POINT_CLASSES.index, names)))
    points = Points(xy, labels, np.arange(len(rows)) >= len(file.points))
    if points.problem or len(rows) > MOST_POINTS:
        raise UserError(
            "Give points of two classes or more, and {limit:,} at most.", limit=MOST_POINTS
        )
    return points.dataset().source


def _data(name: str, path: Path, file: LessonFile, reading: dict[str, Any]) -> Setup:
    if name in PRESETS:
        return PRESETS[name]
    if name in TOYS:
        return Setup(Toy(name, **msgspec.structs.asdict(file.shape)))
    if name in BUILT_IN:
        return Setup(BuiltIn(name, reading["positive"]))
    # A lesson from someone else must not reach the student's own files.
    if (
        not name
        or "\0" in name
        or PureWindowsPath(name).anchor
        or ".." in PureWindowsPath(name).parts
    ):
        raise UserError("Name built-in data, or a file in the lesson’s folder.")
    source = FileSource(str(path.parent / name), **reading).resolved()
    check_source(source)
    return Setup(source)


def measures(
    run: Run, data: TrainingData, tried: Encoded | None, folds: int, digit: int = 0
) -> dict[Measure, float]:
    """What cannot be measured is left out."""
    model = run.model
    train = data.train.score(model.parameters, model.threshold)
    found: dict[Measure, float] = {
        "training_accuracy": train.accuracy,
        "training_loss": train.loss,
        "batches": run.batches,
        "added_features": run.feature_map.added_features,
        "zero_share": float((model.weights == 0).mean()),
        "threshold": model.threshold,
        "folds": folds,
    }
    if len(data.test):
        found |= {"test_accuracy": run.score.accuracy, "test_loss": run.score.loss}
    if tried:
        answers = model.answers(shares := model.classify(tried.x))
        found["unfamiliar"] = not model.is_familiar(tried, answers)[digit]
        found["confidence"] = shares[digit, answers[digit]]
    return found


def is_met(goal: Goal, found: dict[Measure, float]) -> bool:
    are_enough = all(found.get(name, math.nan) >= least for name, least in goal.at_least.items())
    are_within = all(found.get(name, math.nan) <= most for name, most in goal.at_most.items())
    return are_enough and are_within
