"""The settings that decide how a feature map is fitted."""

from typing import NamedTuple


class Recipe(NamedTuple):
    kind: str
    scaling: str
    terms: str
