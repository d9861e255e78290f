"""A lesson is one TOML file, which holds only data. docs/lessons.md describes it."""

import math
import re
import tomllib
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from ..data import limits
from ..data.points import MOST_POINTS, POINT_CLASSES, REACH
from ..data.sources import Toy
from ..support.errors import UserError
from ..support.files import reporting_read_failure
from ..training.spec import Value

MOST_BYTES = 1_000_000
View = Literal[
    "weights", "softmax", "boundary", "landscape", "step", "results", "roc", "precision-recall",
    "calibration", "threshold", "folds", "runs", "sweep", "why", "change", "similar",
]  # fmt: skip
PARTS_OF_WINDOW = ("scores", "plots", "view", "input", "train", "step", "rewind")
Measure = Literal[
    "training_accuracy", "training_loss", "test_accuracy", "test_loss", "batches", "added_features",
    "zero_share", "threshold", "folds", "confidence", "unfamiliar",
]  # fmt: skip
Place = Annotated[float, Meta(ge=-REACH, le=REACH)]


class Table(Struct, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Goal(Table):
    text: str
    at_least: dict[Measure, float] = msgspec.field(default_factory=dict)
    at_most: dict[Measure, float] = msgspec.field(default_factory=dict)


class Step(Table):
    text: str
    data: str = ""
    settings: dict[str, Value] = msgspec.field(default_factory=dict)
    beside: Annotated[list[dict[str, Value]], Meta(max_length=6)] = msgspec.field(
        default_factory=list
    )
    train: bool = True
    pace: Annotated[float, Meta(ge=0.1)] = math.inf
    view: View | None = None
    point_at: str = ""
    example: bool = False
    question: str = ""
    choices: list[str] = msgspec.field(default_factory=list)
    answer: str = ""
    goal: Goal | None = None


class Shape(Table):
    count: Annotated[int, Meta(ge=12, le=MOST_POINTS)] = Toy.count
    classes: Annotated[int, Meta(ge=2, le=len(POINT_CLASSES))] = Toy.classes
    noise: Annotated[float, Meta(ge=0, le=REACH)] = Toy.noise


class LessonFile(Table):
    """Its texts go through `tr` when they are shown."""

    title: str
    step: Annotated[list[Step], Meta(min_length=1)]
    data: str = ""
    settings: dict[str, Value] = msgspec.field(default_factory=dict)
    reading: dict[str, Any] = msgspec.field(default_factory=dict)
    shape: Shape = msgspec.field(default_factory=Shape)
    points: list[tuple[Place, Place, str]] = msgspec.field(default_factory=list)
    test_points: list[tuple[Place, Place, str]] = msgspec.field(default_factory=list)


def read_lesson_file(path: Path) -> LessonFile:
    with reporting_read_failure(path), path.open("rb") as file:
        content = file.read(MOST_BYTES + 1)
    if len(content) > MOST_BYTES:
        raise UserError(limits.BYTES.refusal, name=path.name, limit=MOST_BYTES)
    try:
        return msgspec.convert(tomllib.loads(content.decode("utf-8-sig")), LessonFile)
    except UnicodeDecodeError:
        raise UserError("Save {name} with the encoding UTF-8.", name=path.name) from None
    except (tomllib.TOMLDecodeError, msgspec.ValidationError, RecursionError) as error:
        # People count steps from 1.
        cause = re.sub(r"\[(\d+)\]", lambda match: f"[{int(match[1]) + 1}]", str(error))
        raise UserError(
            "{name} has a mistake: {cause}.", name=path.name, cause=cause.replace("$.", "")
        ) from None
