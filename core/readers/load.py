"""Chooses the reader for a data source, and checks what it returns."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from ..data.dataset import Column, Dataset, InMemory
from ..data.sources import BUILT_IN, TOYS, BuiltIn, Download, FileSource, Source, Toy, not_a_table
from ..support.errors import UserError
from ..support.files import readable, reporting_failure, reporting_read_failure, scratch_folder
from ..support.progress import Progress, quietly
from ..support.resources import RESOURCES
from ..support.threads import scikit_learn_lock
from ..support.translation import tr, tr_later
from .arrays import Part, from_parts, read_npz
from .checks import checked, with_positive_second
from .download import check_download, load_download
from .folders import read_folder
from .frames import frame_as_file
from .idx import idx_files, read_idx
from .picture_file import PICTURE_SUFFIXES, UNSUPPORTED_SUFFIXES, is_visible, unsupported_picture
from .tables.parquet import parquet_parts
from .tables.read import read_table
from .tables.table_file import WORKBOOKS
from .toys import load_toy

TEST_DATA_DIFFERS = {
    "table": tr_later("{name} is a table, and the test data, {test}, must be too."),
    "pictures": tr_later("{name} is a folder of pictures, and the test data, {test}, must be too."),
    "arrays": tr_later("{name} is in NumPy or IDX format, and the test data, {test}, must be too."),
}


def load_dataset(source: Source, progress: Progress = quietly) -> Dataset:
    check_source(source)
    match source:
        case InMemory():
            return source.dataset
        case BuiltIn():
            progress(tr("Loading {name}", name=tr(BUILT_IN[source.location])), None)
            return replace(
                with_positive_second(load_builtin(source), source.positive), origin=source
            )
        case Toy():
            return replace(load_toy(source), origin=source)
        case Download():
            return replace(load_download(source, progress), origin=source)
    assert isinstance(source, FileSource)
    with reporting_read_failure(Path(source.location)):
        can_be_read_again = not any(path.is_fifo() for path in source.paths)
        dataset = checked(_read_files(source, progress), source)
    name, notes = readable(dataset.name), tuple(map(readable, dataset.notes))
    return replace(dataset, name=name, notes=notes, origin=source if can_be_read_again else None)


def dataset_of(inputs: Any, labels: Any) -> Dataset:
    """From a caller's arrays: rows of numbers, or pictures."""
    if hasattr(inputs, "toarray"):
        raise UserError("X is sparse. Pass X.toarray(), or use SoftmaxClassifier.")
    try:
        part = np.asarray(inputs), np.atleast_1d(labels)
    except ValueError:
        raise UserError("The rows or pictures in X and y must all have one shape.") from None
    return checked(from_parts("X", [part]))


def dataset_of_frame(frame: Any, labels: Any = None) -> Dataset:
    """From a pandas or polars frame. `labels` may name a column; None leaves it to the reader."""
    with reporting_failure(tr("Could not read the data frame.")), scratch_folder() as folder:
        return replace(load_dataset(frame_as_file(frame, labels, folder / "X")), origin=None)


def check_source(source: Source, may_download: bool = True) -> None:
    """Refuses at once what plainly cannot be loaded."""
    if isinstance(source, Download):
        check_download(source, may_download)
    elif isinstance(source, FileSource):
        with reporting_read_failure(Path(source.location)):
            _check_files(source)


def is_table(path: Path) -> bool:
    if path.is_dir():  # one Parquet file may only describe the pictures in the folders beside it
        has_classes = any(
            "=" not in each.name and is_visible(each.name) for each in path.glob("*/")
        )
        return not has_classes and bool(parquet_parts(path))
    return (
        (path.is_file() or path.is_fifo())
        and path.suffix.lower() not in (".npz", *PICTURE_SUFFIXES)
        and not idx_files(path)
    )


def _kind_of(path: Path) -> str:
    if is_table(path):
        return "table"
    return "pictures" if path.is_dir() and not idx_files(path) else "arrays"


def _check_files(source: FileSource) -> None:
    path, test = Path(source.location), Path(source.test_data) if source.test_data else None
    if not path.exists():
        raise UserError(
            "There is no file {path}. Built in are {names}.",
            path=path,
            names=", ".join(BUILT_IN | TOYS),
        )
    if test and not test.exists():
        raise UserError("There is no file {path}.", path=test)
    kind = _kind_of(path)
    if source.has_table_options and kind != "table":
        raise not_a_table(path.name)
    if test and test.samefile(path) and not source.test_sheet:
        problem = tr("The test data is the training data, {name}.", name=path.name)
        advice = tr("Name its test sheet (--test-sheet).")
        raise UserError(f"{problem} {advice}" if path.suffix in WORKBOOKS else problem)
    if test and _kind_of(test) != kind:
        raise UserError(TEST_DATA_DIFFERS[kind], name=path.name, test=test.name)


def _read_files(source: FileSource, progress: Progress) -> Dataset:
    path = Path(source.location)
    if (kind := _kind_of(path)) != "arrays":
        return (read_table if kind == "table" else read_folder)(source, progress)
    parts = _read_arrays(path, progress, only_named=bool(source.test_data))
    if source.test_data:
        parts = [parts[0], _read_arrays(Path(source.test_data), progress, only_named=True)[-1]]
    return from_parts(path.name, parts)


def _read_arrays(path: Path, progress: Progress, only_named: bool) -> list[Part]:
    if path.suffix.lower() == ".npz":
        return read_npz(path)
    if idx_files(path):
        return read_idx(path, progress, only_named)
    if path.suffix.lower() in UNSUPPORTED_SUFFIXES:
        raise unsupported_picture(path.name)
    raise UserError(
        "{name} is not a data set. For pictures, choose the folder above the classes’ folders.",
        name=path.name,
    )


def load_builtin(source: BuiltIn) -> Dataset:
    key, name = source.location, BUILT_IN[source.location]
    if key == "mnist":
        return from_parts(name, read_npz(RESOURCES / "mnist.npz"))

    with scikit_learn_lock:
        from sklearn import datasets

    if key == "digits-8x8":
        digits = datasets.load_digits()  # its pixels go up to 16
        images = np.rint(digits.images * 255 / 16).astype(np.uint8)
        return from_parts(name, [(images, digits.target)])
    table = getattr(datasets, "load_" + key.replace("-", "_"))()
    columns = tuple(Column(str(column)) for column in table.feature_names)
    classes = tuple(map(str, table.target_names))
    return Dataset(name, table.data, table.target, classes, columns)
