"""Chooses the reader for a data source, and checks what it returns."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from ..errors import UserError, some_of
from ..files import reporting_failure
from ..images.picture_file import PICTURE_SUFFIXES
from ..progress import Progress, quietly
from ..tables.read import read_table
from ..tables.table_file import WORKBOOKS
from .arrays import Part, from_parts
from .builtin import load_builtin
from .dataset import BUILT_IN, DOWNLOAD_PREFIX, Dataset, DataSource
from .download import check_download, load_download
from .folders import read_folder
from .idx import idx_files, read_idx
from .npz import read_npz

TABLE, PICTURES, ARRAYS = "a table", "a folder of pictures", "in NumPy or IDX format"


def check_source(source: DataSource, may_download: bool = True) -> None:
    """Refuses at once what plainly cannot be loaded."""
    with reporting_failure(f"Could not read {source.location}"):
        _check_presence(source, may_download)
        _check_choices(source)


def _check_presence(source: DataSource, may_download: bool) -> None:
    if source.location.startswith(DOWNLOAD_PREFIX):
        check_download(source, may_download)
    elif source.is_path and not Path(source.location).exists():
        raise UserError(f"There is no file {source.location}. Built in are {', '.join(BUILT_IN)}.")
    if source.test_data and not Path(source.test_data).exists():
        raise UserError(f"There is no file {source.test_data}.")


def _check_choices(source: DataSource) -> None:
    if source.test_data and not source.is_path:
        raise UserError(f"A test file goes with your own data, and not with {source.location}.")
    path, test = Path(source.location), source.test_data and Path(source.test_data)
    kind = _kind_of(path) if source.is_path else ""
    if source.has_table_choices and kind != TABLE:
        raise UserError(f"A target, sheets and column types are for tables, not {path.name}.")
    if test and test.samefile(path) and not source.test_sheet:
        advice = " Name its test sheet (--test-sheet)." * (path.suffix in WORKBOOKS)
        raise UserError(f"The test data is the training data, {path.name}.{advice}")
    if test and _kind_of(test) != kind:
        raise UserError(f"{path.name} is {kind}, and the test data, {test.name}, must be too.")


def is_table(path: Path) -> bool:
    return (
        path.is_file()
        and path.suffix.lower() not in (".npz", *PICTURE_SUFFIXES)
        and not idx_files(path)
    )


def _kind_of(path: Path) -> str:
    if is_table(path):
        return TABLE
    return PICTURES if path.is_dir() and not idx_files(path) else ARRAYS


def load_dataset(source: DataSource, progress: Progress = quietly) -> Dataset:
    check_source(source)
    if source.location in BUILT_IN:
        progress(f"Loading {BUILT_IN[source.location]}", None)
        return load_builtin(source)
    if not source.is_path:
        return load_download(source, progress)
    path = Path(source.location)
    with reporting_failure(f"Could not read {path}"):
        if (kind := _kind_of(path)) != ARRAYS:
            return _checked((read_table if kind == TABLE else read_folder)(source, progress))
        parts = _read_arrays(path, progress, only_named=bool(source.test_data))
        if source.test_data:
            parts = [parts[0], _read_arrays(Path(source.test_data), progress, only_named=True)[-1]]
        return _checked(from_parts(path.name, source, parts))


def _read_arrays(path: Path, progress: Progress, only_named: bool) -> list[Part]:
    if path.suffix.lower() == ".npz":
        return read_npz(path)
    if idx_files(path):
        return read_idx(path, progress, only_named)
    advice = "For pictures, choose the folder above the classes’ folders."
    raise UserError(f"{path.name} is not a data set. {advice}")


def _checked(dataset: Dataset) -> Dataset:
    """Every class has a training row, and there are two classes or more."""
    counts = np.bincount(dataset.labels[: dataset.test_start], minlength=len(dataset.classes))
    names, notes = np.array(dataset.classes, object), list(dataset.notes)

    def listed(chosen: np.ndarray) -> str:
        return some_of(names[chosen].tolist())

    if np.count_nonzero(known := counts > 0) < 2:
        only = f"only one class, {listed(known)}" if known.any() else "no labelled rows"
        raise UserError(f"{dataset.name} has {only}. Training needs two classes or more.")
    if (lone := counts == 1).any():
        notes.append(f"These classes have one row, so they are hardly learnt: {listed(lone)}.")
    if not known.all():
        kept = known[dataset.labels]
        if not kept[dataset.test_start :].any():
            raise UserError(
                f"The test rows’ classes ({listed(~known)}) are none of the training rows’ "
                f"({listed(known)})."
            )
        notes.append(
            f"Skipped {(~kept).sum():,} test rows of classes that training lacks: {listed(~known)}."
        )
        inputs, labels = dataset.inputs[kept], (np.cumsum(known) - 1)[dataset.labels[kept]]
        dataset = replace(dataset, inputs=inputs, labels=labels, classes=tuple(names[known]))
    return replace(dataset, notes=tuple(notes))
