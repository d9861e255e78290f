"""Labelled data as it was read, before anything is fitted to it."""

import contextlib
import hashlib
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np

from ..errors import UserError
from ..images.layout import InkLayout

BUILT_IN = {
    "mnist": "MNIST",
    "iris": "Iris",
    "wine": "Wine",
    "breast-cancer": "Breast cancer",
    "digits-8x8": "Digits, 8 × 8",
}
DOWNLOAD_PREFIX = "torchvision:"


@dataclass(frozen=True)
class DataSource:
    """Where data comes from, and how to read it."""

    location: str  # a built-in name, "torchvision:NAME" or a path
    download_folder: str | None = None
    test_data: str | None = None  # a path
    # For tables. None leaves a choice to the reader.
    target: str | None = None
    header_row: int | None = None  # from 1, without blank lines; 0 means that there is none
    kinds: tuple[tuple[str, str], ...] = ()  # columns, each with "number", "category" or "ignore"
    decimal: str | None = None  # "point" or "comma"
    sheet: str | None = None
    test_sheet: str | None = None  # in the test file, or else in this one

    @property
    def is_path(self) -> bool:
        return self.location not in BUILT_IN and not self.location.startswith(DOWNLOAD_PREFIX)

    @property
    def test_file(self) -> str | None:
        return self.test_data or (self.location if self.test_sheet else None)

    @property
    def has_table_choices(self) -> bool:
        files_only = DataSource(self.location, self.download_folder, self.test_data)
        return self != files_only

    def protect(self, path: Path) -> None:
        """Refuses a file to write that is this data's own."""
        for own in (self.is_path and self.location, self.test_data):
            with contextlib.suppress(OSError):  # one of them is not there
                if own and path.samefile(own):
                    raise UserError(
                        f"That would replace the data, {path.name}. Choose another name."
                    )

    def resolved(self) -> Self:
        """With absolute paths, so that a saved run finds its data from any folder."""

        def absolute(path: str) -> str:
            return str(Path(path).expanduser().resolve())

        return replace(
            self,
            location=absolute(self.location) if self.is_path else self.location,
            test_data=self.test_data and absolute(self.test_data),
            download_folder=self.download_folder and absolute(self.download_folder),
        )


@dataclass(frozen=True)
class Column:
    name: str
    categories: tuple[str, ...] | None = None  # None for numbers


@dataclass(frozen=True)
class FileLayout:
    """How a table's file was written, for reading another like it that says less about itself."""

    names: tuple[str, ...] = ()  # of all its columns, used or not
    target: str = ""
    decimal: str | None = None


@dataclass(frozen=True, eq=False)
class Dataset:
    name: str
    source: DataSource
    # Images: uint8, rows × height × width, with a last axis of 3 for colour.
    # Tables: float64, rows × columns; a category is its number, and a missing cell is NaN.
    inputs: np.ndarray
    labels: np.ndarray  # class numbers
    classes: tuple[str, ...]
    columns: tuple[Column, ...] = ()
    test_start: int | None = None  # the first row of the data's own test set
    noun: str = "row"  # what one example is called
    notes: tuple[str, ...] = ()  # what reading left out or assumed
    layout: FileLayout = FileLayout()

    @property
    def is_images(self) -> bool:
        return not self.columns

    @cached_property
    def ink(self) -> InkLayout | None:
        rows = self.inputs[: self.test_start]
        return InkLayout.of(rows[:: len(rows) // 300 + 1]) if self.is_images else None

    @cached_property
    def fingerprint(self) -> str:
        layout = self.inputs.shape, self.classes, self.columns, self.test_start
        digest = hashlib.sha256(ascii(layout).encode())
        for start in range(0, len(self.inputs), 4096):
            part = self.inputs[start : start + 4096]
            # NaN has many bit patterns, and which one a reader leaves is no part of the data.
            digest.update((part if self.is_images else np.nan_to_num(part, nan=np.inf)).tobytes())
        digest.update(self.labels.astype("<i8").data)
        return digest.hexdigest()[:32]
