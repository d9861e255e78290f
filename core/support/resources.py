"""The files that ship with the app."""

import tomllib
from pathlib import Path
from typing import Any

RESOURCES = Path(__file__).parents[2] / "resources"
MANUAL = RESOURCES.parent / "docs"


def read_toml(name: str) -> dict[str, Any]:
    return tomllib.loads((RESOURCES / f"{name}.toml").read_text("utf-8"))
