"""Finds and reads IDX files, the format that MNIST and its relatives are published in."""

import gzip
import math
import re
import struct
import zlib
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..data import limits
from ..support.errors import UserError
from ..support.files import reporting_read_failure
from ..support.progress import Progress
from ..support.translation import tr
from .arrays import Part
from .picture_file import is_visible

IDX_NAME = re.compile(
    r"(?P<set>.*?)(?P<part>train|t10k|test)?[-_.]?(?P<kind>images|labels)[-_.]idx\d[-_.]ubyte(\.gz)?",
    re.I,
)
IDX_TYPES = {0x08: "u1", 0x09: "i1", 0x0B: ">i2", 0x0C: ">i4", 0x0D: ">f4", 0x0E: ">f8"}
EMNIST_LETTERS = np.array(list(" abcdefghijklmnopqrstuvwxyz"))  # they count from 1


class Role(NamedTuple):
    """What a file holds, by its name."""

    set: str
    part: str  # "train" or "test"
    kind: str  # "images" or "labels"


def idx_files(path: Path) -> dict[Role, Path]:
    """IDX files in a folder or beside a file."""
    if path.is_dir():
        patterns = "*", "raw/*", "*/raw/*", "*ubyte/*"
        nearby = [
            file
            for pattern in patterns
            for file in path.glob(pattern)
            if is_visible(file.parent.name) or file.parent == path
        ]
    elif not _role_of(path):
        return {}
    elif _role_of(path.parent):  # some archives give each file a folder
        nearby = list(path.parent.parent.glob("*/*"))
    else:
        nearby = list(path.parent.iterdir())
    candidates = [*sorted(nearby), path]
    return {role: file for file in candidates if (role := _role_of(file)) and file.is_file()}


def read_idx(path: Path, progress: Progress, only_named: bool) -> list[Part]:
    """A training file brings the test files beside it along, unless `only_named`."""
    files, named = idx_files(path), _role_of(path) if path.is_file() else None
    chosen = named.set if named else _only_set(path, files)
    alone = named and (only_named or named.part == "test")
    parts = []
    for part in [named.part] if named and alone else ["train", "test"]:
        images, labels = (files.get(Role(chosen, part, kind)) for kind in ("images", "labels"))
        if images and labels:
            progress(tr("Reading {name}", name=images.name), None)
            parts.append(_as_meant(chosen, _read_array(images), _read_array(labels)))
        elif images:
            raise UserError("{name} needs its labels file beside it.", name=images.name)
        elif labels:
            raise UserError("{name} needs its images file beside it.", name=labels.name)
    return parts


def _role_of(path: Path) -> Role | None:
    if not is_visible(path.name) or not (match := IDX_NAME.fullmatch(path.name)):
        return None
    part = "train" if (match["part"] or "train").lower() == "train" else "test"
    return Role(match["set"].lower(), part, match["kind"].lower())


def _only_set(folder: Path, files: dict[Role, Path]) -> str:
    several = tr("{name} holds several data sets.", name=folder.name)
    if len([*folder.glob("raw"), *folder.glob("*/raw")]) > 1:  # as torchvision keeps them
        raise UserError(f"{several} {tr('Choose the folder of one of them.')}")
    if len(sets := {role.set for role in files}) > 1:
        raise UserError(f"{several} {tr('Choose the images file of one of them.')}")
    return sets.pop()


def _as_meant(name: str, images: np.ndarray, labels: np.ndarray) -> Part:
    if "emnist" not in name:
        return images, labels
    upright = images.swapaxes(1, 2)  # EMNIST is stored transposed
    return upright, EMNIST_LETTERS[labels] if "letters" in name else labels


def _read_array(path: Path) -> np.ndarray:
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    with reporting_read_failure(path), opener(path, "rb") as file:
        try:
            zero, kind, axes = struct.unpack(">HBB", file.read(4))
            if zero or kind not in IDX_TYPES or not axes:
                raise UserError("{name} is not an IDX file. Download it again.", name=path.name)
            shape = struct.unpack(f">{axes}I", file.read(4 * axes))
            size = math.prod(shape) * np.dtype(IDX_TYPES[kind]).itemsize
            limits.PIXELS.check(path.name, size)
            content = file.read(size + 1)  # past the end, so that gzip checks its checksum
            return np.frombuffer(content, IDX_TYPES[kind]).reshape(shape)
        except UserError:
            raise
        except EOFError, ValueError, struct.error, zlib.error:
            raise UserError(
                "{name} is damaged or cut short. Download it again.", name=path.name
            ) from None
