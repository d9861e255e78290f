"""Short experiments that set themselves up."""

from dataclasses import dataclass
from typing import Any

from ..data.sources import source_for
from ..support.resources import read_toml
from .setups import Setup


@dataclass(frozen=True)
class Lesson:
    """Its texts are in English. They go through `tr` when they are shown."""

    title: str
    text: str
    steps: dict[str, Setup]


def _lesson(entry: dict[str, Any]) -> Lesson:
    source, shared = source_for(entry["data"]), {"schedule": "constant"} | entry["settings"]
    steps = {name: Setup(source, shared | own, "lesson") for name, own in entry["steps"].items()}
    return Lesson(entry["title"], entry["text"], steps)


LESSONS = {name: _lesson(entry) for name, entry in read_toml("lessons").items()}
