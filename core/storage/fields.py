"""Between the app's dataclasses and JSON. Their fields are the run file's format.

A class with a `tag` is one of several, and its `type` says which. A field that a file lacks gets
its default, so a new field's default must mean the old behaviour. A field or a type that is
unknown here is refused, because leaving it out could change an answer.
"""

from collections.abc import Callable, Iterator
from dataclasses import fields, is_dataclass
from typing import Any

import msgspec
import numpy as np


class Unknown(LookupError):
    """A field or a type, which may come from a later release."""


def to_json(value: Any, set_aside: Callable[[np.ndarray], str]) -> Any:
    """`set_aside` keeps an array, and returns its name."""
    if isinstance(value, np.ndarray):
        return set_aside(value)
    if isinstance(value, tuple):
        return [to_json(each, set_aside) for each in value]
    if not is_dataclass(value):
        return value
    described = {name: to_json(getattr(value, name), set_aside) for name in _names(value)}
    return {"type": tag} | described if (tag := getattr(value, "tag", None)) else described


def from_json[Stored](
    described: Any, cls: type[Stored], read: Callable[[str], np.ndarray]
) -> Stored:
    """`read` gives the array of a name."""

    def convert(base: Any, part: Any) -> Any:
        if base is np.ndarray:
            return read(part)
        tagged = {each.tag: each for each in base.__subclasses__() if hasattr(each, "tag")}
        if part["type"] not in tagged:
            raise Unknown(part["type"])
        return msgspec.convert(part, tagged[part["type"]], dec_hook=convert)

    value = msgspec.convert(described, cls, dec_hook=convert)
    for name in _unknown_fields(described, value):
        raise Unknown(name)
    return value


def _unknown_fields(described: Any, value: Any) -> Iterator[str]:
    if isinstance(described, list):
        if value and is_dataclass(value[0]):
            for pair in zip(described, value, strict=True):
                yield from _unknown_fields(*pair)
    elif is_dataclass(value):
        known = _names(value)
        for name, part in described.items():
            if name not in known:
                yield from [] if name == "type" and hasattr(value, "tag") else [name]
            elif isinstance(part, dict | list):
                yield from _unknown_fields(part, getattr(value, name))


def _names(value: Any) -> list[str]:
    return [each.name for each in fields(value) if each.metadata.get("stored", True)]
