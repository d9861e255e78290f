"""Short experiments that set themselves up."""

import tomllib
from dataclasses import dataclass

from .data.dataset import DataSource
from .files import RESOURCES
from .recipes import Recipe


@dataclass(frozen=True)
class Lesson:
    title: str
    text: str
    steps: dict[str, Recipe]


LESSONS = {
    name: Lesson(
        entry["title"],
        entry["text"],
        {
            step: Recipe(
                DataSource(entry["data"]),
                {"schedule": "constant"} | entry["settings"] | own,
                "Lesson",
            )
            for step, own in entry["steps"].items()
        },
    )
    for name, entry in tomllib.loads((RESOURCES / "lessons.toml").read_text("utf-8")).items()
}
