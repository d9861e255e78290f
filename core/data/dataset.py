"""Labelled data as it was read, before anything is fitted to it."""

import hashlib
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from .sources import Source


@dataclass(frozen=True)
class Column:
    name: str
    categories: tuple[str, ...] | None = None  # None for numbers and dates
    spellings: tuple[tuple[str, int], ...] = ()  # other texts in the file, each with its category
    date_parts: tuple[str, ...] = ()  # of a date, those that are worth learning from
    date_order: str = ""  # "day first" or "month first"
    is_order_known: bool = True  # and not only one of two that the dates would fit
    last_year: int = 2069  # the latest that two digits can mean
    has_no_codes: bool = False  # whether the user has said that its cells are all real numbers


@dataclass(frozen=True)
class _Named:
    """A column as it is written into a fingerprint."""

    column: Column

    def __repr__(self) -> str:
        return f"Column(name={self.column.name!r}, categories={self.column.categories!r})"


@dataclass(frozen=True)
class FileLayout:
    """How a table's file was written, for reading another like it that says less about itself."""

    names: tuple[str, ...] = ()  # of all its columns, used or not
    target: str = ""
    group: str = ""
    decimal: str | None = None
    sheet: str = ""
    delimiter: str | None = None  # None if a run did not record it
    encodings: tuple[str, ...] = ()  # unless it was Unicode; several if a run did not record which
    missing: tuple[str, ...] = ()  # these two are as in TableOptions
    repair: bool = True
    shares: tuple[str, ...] = ()  # the columns of percentages in which a bare 56 must mean 56 %
    new_rules: bool = False  # as in TableOptions


@dataclass(frozen=True, eq=False)
class Dataset:
    name: str
    # Pictures: uint8, rows × height × width, with a last axis of 3 for colour.
    # Tables: float64, rows × columns; a category is its number, a date is seconds since 1970,
    # and a missing cell is NaN.
    inputs: np.ndarray
    labels: np.ndarray  # class numbers
    classes: tuple[str, ...]
    columns: tuple[Column, ...] = ()
    test_start: int | None = None  # the first row of the data's own test set
    kind: str = "tables"  # of input: a name in `KINDS`
    notes: tuple[str, ...] = ()  # what reading left out or assumed
    layout: FileLayout = FileLayout()
    row_numbers: np.ndarray | None = None  # in the file, if they are not simply 1, 2, 3 and so on
    groups: np.ndarray | None = None  # rows that share a number stay on one side of a split
    time_order: int = 0  # 1 if the latest rows come last, −1 if first. They are then tested on.
    white: float | None = None  # in the files of pictures of more than 8 bits, what became 255
    # Where it can be read again, if anywhere.
    origin: Source | None = field(default=None, metadata={"stored": False})

    @property
    def source(self) -> Source:
        is_lasting = self.origin and self.origin.is_lasting
        return self.origin if self.origin and is_lasting else InMemory(self.fingerprint, self)

    @property
    def split(self) -> str:
        """How its test rows are chosen."""
        if self.test_start is not None:
            return "given"
        return "last" if self.time_order else "groups" if self.layout.group else "random"

    @cached_property
    def numbers_in_file(self) -> np.ndarray:
        """Each row's number. Test rows that came separately are counted from 1 again."""
        if self.row_numbers is not None:
            return self.row_numbers
        numbers, start = np.arange(1, len(self.labels) + 1), self.test_start or 0
        return np.where(numbers > start, numbers - start, numbers)

    @cached_property
    def fingerprint(self) -> str:
        """Stored runs know their data by this, so the way that it is computed must not change."""
        layout = self.inputs.shape, self.classes, tuple(map(_Named, self.columns)), self.test_start
        digest = hashlib.sha256(ascii(layout).encode())
        if self.groups is not None:
            digest.update(self.groups.astype("<i8").data)
        if self.time_order:
            digest.update(str(self.time_order).encode())
        for start in range(0, len(self.inputs), 4096):
            part = self.inputs[start : start + 4096]
            # NaN has many bit patterns, and which one a reader leaves is no part of the data.
            digest.update(
                (np.nan_to_num(part, nan=np.inf) if part.dtype.kind == "f" else part).tobytes()
            )
        digest.update(self.labels.astype("<i8").data)
        return digest.hexdigest()[:32]


@dataclass(frozen=True)
class InMemory(Source):
    """Data that cannot be read again, so a run carries it. Its location is its fingerprint."""

    location: str
    dataset: Dataset = field(compare=False)

    tag = "in memory"

    @property
    def kind(self) -> str:
        return self.dataset.kind

    @property
    def nbytes(self) -> int:
        return self.dataset.inputs.nbytes + self.dataset.labels.nbytes
