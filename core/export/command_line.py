"""The command that repeats a run."""

import math
import shlex
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

from ..data.dataset import InMemory
from ..data.sources import TOYS, FileSource, Source, Toy
from ..readers.toys import load_toy
from ..runs.run import Run
from ..training.settings import Settings

# These have defaults that depend on the data, so they are always given.
FROM_THE_DATA = ("features", "scaling", "learning_rate", "batch_size", "epochs", "optimizer", "l2")
KIND_FLAGS = {
    "ignore": "ignore",
    "number": "as-number",
    "category": "as-category",
    "date": "as-date",
}
TABLE_FLAGS = (
    "target",
    "group",
    "split",
    "header_row",
    "date_order",
    "decimal",
    "sheet",
    "test_sheet",
    "encoding",
)


def repeating_command(run: Run) -> str | None:
    """For the settings that it began with. Files go by their names, which gives no folders away.

    None if its data is only in the run.
    """
    source, settings = run.data.source, run.first_settings
    if isinstance(source, InMemory):
        if not (shape := _shape_of(run)):
            return None
        source = shape
    words = ["softmax-gui", "train", *_data_flags(source)]
    chosen = {name: getattr(settings, name) for name in FROM_THE_DATA}
    chosen |= settings.differences(Settings())
    chosen["epochs"] = settings.epochs or max(1, math.ceil(run.epoch))
    if run.settings.threshold != settings.threshold:
        chosen["threshold"] = run.settings.threshold
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return join([*words, *flags_for(chosen)])


def flags_for(values: Mapping[str, object]) -> list[str]:
    """As they are typed, such as ["--batch-size", "8"]."""
    words = []
    for name, value in values.items():
        flag = name.replace("_", "-")
        if isinstance(value, bool):
            words.append(f"--{flag}" if value else f"--no-{flag}")
        elif str(value).startswith("-"):  # joined by =, or it would be taken for a flag
            words.append(f"--{flag}={value}")
        else:
            words += [f"--{flag}", str(value)]
    return words


def _data_flags(source: Source) -> list[str]:
    words = flags_for({"data": Path(source.location).name if source.paths else source.location})
    if positive := getattr(source, "positive", None):
        words += flags_for({"positive": positive})
    if not isinstance(source, FileSource):
        return words
    options = [("test_data", Path(source.test_data).name)] if source.test_data else []
    options += [(name, getattr(source, name)) for name in TABLE_FLAGS]
    options += [(KIND_FLAGS[kind], name) for name, kind in source.kinds if kind in KIND_FLAGS]
    options += [("missing", each) for each in source.missing]
    for name, value in options:
        words += [] if value is None else flags_for({name: value})
    return words + ["--no-group"] * (source.no_group and not source.group)


def _shape_of(run: Run) -> Toy | None:
    shapes = (Toy(location) for location, name in TOYS.items() if name == run.data.name)
    same = (each for each in shapes if load_toy(each).fingerprint == run.data.fingerprint)
    return next(same, None)
