"""The user's own symbols. Each drawing is a file, so that two windows cannot undo each other."""

import itertools
import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ..data.dataset import Dataset
from ..features.pictures.ink_layout import SIDE
from ..support.translation import tr_later
from .drawings import Drawing, kept_drawings, new_drawing_path, write_drawing

NAME, FOLDER = tr_later("My symbols"), "symbols"
NOT_IN_NAMES = re.compile(r'[<>:"/\\|?*%\x00-\x1f]|^\.|[. ]$')  # on one system or another


def kept_symbols() -> list[Drawing]:
    return [each for each in kept_drawings(FOLDER) if each.picture.shape == (SIDE, SIDE)]


def keep_symbol(picture: np.ndarray, class_name: str, path: Path | None = None) -> Path:
    """Given the `path` of a kept symbol, it replaces that, which is how its class is changed."""
    path = path or new_drawing_path(FOLDER)
    return write_drawing(path, picture, {"data": NAME, "class": class_name})


def symbols_dataset(examples: Sequence[tuple[np.ndarray, str]]) -> Dataset:
    """From pictures with their classes. The classes keep the order of their first drawings."""
    pictures, names = zip(*examples, strict=True)
    classes = tuple(dict.fromkeys(names))
    labels = np.array(list(map(classes.index, names)))
    return Dataset(NAME, np.array(pictures), labels, classes, kind="symbols")


def export_symbols(drawings: Sequence[Drawing], parent: Path) -> Path:
    """Into a new folder in `parent`, which has a folder for each class. Returns it."""
    places = (parent / f"symbols {number}".removesuffix(" 1") for number in itertools.count(1))
    root, folders = next(each for each in places if not each.exists()), dict[str, str]()
    for number, drawing in enumerate(drawings, 1):
        if drawing.class_name not in folders:
            name = NOT_IN_NAMES.sub(lambda mark: f"%{ord(mark[0]):02X}", drawing.class_name)
            while name.casefold() in map(str.casefold, folders.values()):
                name += "_"  # or "a" and "A" would be one folder on Windows and macOS
            folders[drawing.class_name] = name
        write_drawing(root / folders[drawing.class_name] / f"{number}.png", drawing.picture, {})
    return root
