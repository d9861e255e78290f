"""Where data comes from. `InMemory`, which holds its data set, is defined beside `Dataset`."""

import contextlib
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, ClassVar, Literal, Self

from ..support.errors import UserError
from ..support.translation import tr_later

BUILT_IN = {
    "mnist": tr_later("MNIST"),
    "iris": tr_later("Iris"),
    "wine": tr_later("Wine"),
    "breast-cancer": tr_later("Breast cancer"),
    "digits-8x8": tr_later("Digits, 8 × 8"),
}
TOYS = {
    "toy:blobs": tr_later("Blobs"),
    "toy:xor": tr_later("XOR"),
    "toy:circles": tr_later("Circles"),
    "toy:moons": tr_later("Moons"),
    "toy:spirals": tr_later("Spirals"),
}
DOWNLOAD_PREFIX = "torchvision:"
ONLY_FOR_TABLES = (
    "target", "header_row", "kinds", "decimal", "sheet", "test_sheet", "group", "encoding",
    "missing", "date_order",
)  # fmt: skip


class Source:
    location: str  # as `--data` takes it
    tag: ClassVar[str]  # its type in a run file
    is_lasting: ClassVar[bool] = True  # whether every release reads the same data from it

    @property
    def paths(self) -> tuple[Path, ...]:
        """The user's own files or folders."""
        return ()

    @property
    def nbytes(self) -> int:
        """How much data it carries."""
        return 0

    @property
    def kind(self) -> str | None:
        """The kind of its inputs, if that is known before it is read."""
        return None

    def resolved(self) -> Self:
        """With absolute paths, so that a saved run finds its data from any folder."""
        return self

    def moved_to(self, path: Path) -> Self:
        """The same data, which the user has found at another place."""
        return self

    def protect(self, path: Path) -> None:
        """Refuses a file to write that is this data's own."""
        for own in self.paths:
            with contextlib.suppress(OSError):  # one of them is not there
                if path.samefile(own):
                    raise UserError(
                        "That would replace the data, {name}. Choose another name.", name=path.name
                    )


@dataclass(frozen=True)
class BuiltIn(Source):
    """Data that ships with the app or with scikit-learn."""

    location: str
    positive: str | None = None  # as in TableOptions

    tag = "built in"


@dataclass(frozen=True)
class Toy(Source):
    """Points that are generated in a shape."""

    location: str
    count: int = 400
    classes: int = 2
    noise: float = 0.15  # the standard deviation that is added to each coordinate

    is_lasting = False  # so a run carries its points, and the shapes are free to change

    @property
    def kind(self) -> str:
        return "points"


@dataclass(frozen=True)
class Download(Source):
    location: str
    folder: str | None = None

    tag = "download"

    @property
    def name(self) -> str:
        return self.location.removeprefix(DOWNLOAD_PREFIX)

    def resolved(self) -> Self:
        return replace(self, folder=self.folder and _absolute(self.folder))

    def moved_to(self, path: Path) -> Self:
        return replace(self, folder=str(path))


@dataclass(frozen=True, kw_only=True)
class TableOptions:
    """The plan for reading a table. None leaves a choice to the reader."""

    target: str | None = None
    # Of two classes, the one that figures and the threshold are about. "" is the second by name.
    positive: str | None = None
    split: Literal["random", "last"] | None = None  # which rows are held back for testing
    header_row: int | None = None  # its number in the file; 0 means that there is none
    kinds: tuple[tuple[str, str], ...] = ()  # columns, each with the type to read it as
    decimal: str | None = None  # "point" or "comma"
    sheet: str | None = None
    test_sheet: str | None = None  # in the test file, or else in this one
    group: str | None = None  # a column: rows with one value in it stay on one side of every split
    no_group: bool = False  # whether an id that repeats is not to be the group
    encoding: str | None = None
    missing: tuple[str, ...] = ()  # further values that stand for a gap
    # Whether to see through error marks, limits, extra header rows, stray quotes, merged cells,
    # hidden sheets and foreign formats. Runs of format 1 did not.
    repair: bool = True
    # Whether text such as "NA" is a category, and copied columns, pandas's index and test rows that
    # training needs are left out. Runs of formats 1 and 2 were read without these rules.
    new_rules: bool = True
    date_order: Literal["day", "month"] | None = None  # which comes first in 01/02/2024
    last_year: int | None = None  # the latest that two digits can mean


@dataclass(frozen=True)
class FileSource(Source, TableOptions):
    """A file or a folder."""

    location: str
    test_data: str | None = None  # a path
    group_repeats: bool = True  # whether a split keeps repeated rows together, unlike format 1

    tag = "files"

    @property
    def paths(self) -> tuple[Path, ...]:
        return tuple(Path(each) for each in (self.location, self.test_data) if each)

    @property
    def test_file(self) -> str | None:
        return self.test_data or (self.location if self.test_sheet else None)

    @property
    def has_table_options(self) -> bool:
        return self.split == "last" or any(
            getattr(self, name) != getattr(TableOptions, name) for name in ONLY_FOR_TABLES
        )

    def resolved(self) -> Self:
        test_data = self.test_data and _absolute(self.test_data)
        return replace(self, location=_absolute(self.location), test_data=test_data)

    def moved_to(self, path: Path) -> Self:
        """A test file that is missing too is taken to be beside it."""
        test_data = self.test_data
        if test_data and not Path(test_data).exists():
            test_data = str(path.with_name(Path(test_data).name))
        return replace(self, location=str(path), test_data=test_data)


def source_for(location: str, download_folder: str | None = None, **choices: Any) -> Source:
    """From a built-in name, "torchvision:NAME" or a path. `choices` are a `FileSource`'s."""
    files = FileSource(location, **choices)
    if location not in BUILT_IN | TOYS and not location.startswith(DOWNLOAD_PREFIX):
        return files
    if files.test_data:
        raise UserError("A test file goes with your own data, and not with {name}.", name=location)
    if files.has_table_options:
        raise not_a_table(location)
    if location in BUILT_IN:
        return BuiltIn(location, files.positive)
    if files.positive:
        raise UserError("The positive class of {name} cannot be chosen.", name=location)
    return Toy(location) if location in TOYS else Download(location, download_folder)


def not_a_table(name: str) -> UserError:
    return UserError("A target, sheets and column types are for tables, not {name}.", name=name)


def _absolute(name: str) -> str:
    path = Path(name).expanduser()
    with contextlib.suppress(OSError):  # reading it will say what is wrong
        if path.is_fifo():  # such as /dev/stdin, whose link leads to no path
            return str(path.absolute())
    return str(path.resolve())
