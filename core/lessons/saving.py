"""Writes the current set-up as a lesson, for a teacher to edit."""

import filecmp
import json
import shutil
from dataclasses import fields
from pathlib import Path

import msgspec
import tomli_w

from ..data.sources import BuiltIn, FileSource, TableOptions, Toy
from ..features.kinds import KINDS
from ..support.errors import UserError
from ..support.files import check_writable, replacing, reporting_failure
from ..support.translation import tr, tr_later
from ..training.defaults import applies, complete_settings
from ..training.prepare import TrainingData, usual_shaping
from ..training.settings import Settings
from ..training.setups import PRESETS, Setup
from .lesson_file import LessonFile, Shape, Step, View

INTRODUCTION = tr_later(
    "# A Softmax GUI lesson. Edit its texts, and copy the [[step]] part for each further step.\n"
    "# Help > Manual > Lessons describes every key."
)


def save_lesson(data: TrainingData, settings: Settings, view: View, path: Path) -> None:
    """A data file is copied beside the lesson."""
    dataset, source = data.dataset, data.dataset.origin
    usual = complete_settings(data, {}).changed(Settings().changed(usual_shaping(dataset)).shaping)
    chosen = {
        name: value for name, value in settings.differences(usual).items() if applies(name, dataset)
    }
    step = Step(tr("Say here what to look at."), view=view, question=tr("What do you see?"))
    file = LessonFile(path.stem, [step], settings=chosen)
    check_writable(path)
    if isinstance(source, Toy):
        file.data, file.shape = source.location, Shape(source.count, source.classes, source.noise)
    elif KINDS[dataset.kind].sheet is not None:
        test = set(data.test.index.tolist())
        for row, (x, y) in enumerate(dataset.inputs.tolist()):
            points = file.test_points if row in test else file.points
            points.append((x, y, dataset.classes[dataset.labels[row]]))
    elif isinstance(source, BuiltIn):
        file.data = source.location
        preset = PRESETS.get(file.data, Setup(source))  # a lesson reads this name as the preset's
        file.settings |= {name: getattr(settings, name) for name in preset.settings}
    elif isinstance(source, FileSource) and not source.test_data:
        source.protect(path)
        file.data = _put_beside(Path(source.location), path)
        options = {each.name: getattr(source, each.name) for each in fields(TableOptions)}
        file.reading = {
            name: value for name, value in options.items() if value != getattr(TableOptions, name)
        }
    else:
        raise UserError("A lesson can hold built-in data, points, or one data file or folder.")
    if len(dataset.classes) == 2 and isinstance(source, BuiltIn | FileSource):
        file.reading["positive"] = dataset.classes[1]
    with replacing(path) as out:
        out.write(f"{tr(INTRODUCTION)}\n\n{_as_toml(file)}".encode())


def _as_toml(file: LessonFile) -> str:
    """With one line for each point, and each step as a section."""
    content = msgspec.to_builtins(file)
    steps = [f"\n[[step]]\n{tomli_w.dumps(each)}" for each in content.pop("step")]
    points = [
        "".join([f"{key} = [\n", *(f"    {json.dumps(row)},\n" for row in content.pop(key)), "]\n"])
        for key in ("points", "test_points")
        if key in content
    ]
    first = {key: content.pop(key) for key in ("title", "data") if key in content}
    return "".join([tomli_w.dumps(first), *points, "\n", tomli_w.dumps(content), *steps])


def _put_beside(data: Path, lesson: Path) -> str:
    copy = lesson.resolve().parent / data.name
    with reporting_failure(tr("Could not save {path}.", path=copy)):
        if copy.exists():
            if not (
                copy.samefile(data) or (data.is_file() and filecmp.cmp(data, copy, shallow=False))
            ):
                raise UserError(
                    "That folder has another {name}. Choose another folder.", name=data.name
                )
        elif data.is_dir():
            raise UserError("Save the lesson beside the folder {name}.", name=data.name)
        else:
            with data.open("rb") as original, replacing(copy) as out:
                shutil.copyfileobj(original, out)
    return f"./{data.name}"
