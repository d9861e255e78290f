"""Short experiments that set themselves up."""

from dataclasses import dataclass
from typing import Any

from .data.dataset import DataSource
from .files import read_toml
from .recipes import Recipe


@dataclass(frozen=True)
class Lesson:
    title: str
    text: str
    steps: dict[str, Recipe]


def _lesson(entry: dict[str, Any]) -> Lesson:
    source, shared = DataSource(entry["data"]), {"schedule": "constant"} | entry["settings"]
    steps = {name: Recipe(source, shared | own, "Lesson") for name, own in entry["steps"].items()}
    return Lesson(entry["title"], entry["text"], steps)


LESSONS = {name: _lesson(entry) for name, entry in read_toml("lessons").items()}
