"""Scores pictures or tables with a model, and writes one CSV row for each input."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TextIO

import numpy as np

from ..data.sources import TableOptions
from ..readers.picture_file import PICTURE_SUFFIXES, files_under, read_picture
from ..readers.tables.formats import TABLE_SUFFIXES
from ..runs.model import Model
from ..support.errors import UserError, some_of
from ..support.files import readable
from ..support.progress import Progress, quietly
from ..support.translation import tr, tr_n
from .csv_out import as_text, write_rows, write_safe_rows
from .table_inputs import read_inputs

ROWS_AT_ONCE, PICTURES_AT_ONCE = 20_000, 256
DATA_SUFFIXES = {*TABLE_SUFFIXES, ".npz"} - {".txt"}


@dataclass
class Report:
    rows: int = 0
    notes: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)  # inputs that got no row, and why


class Predictions:
    """`reading` says how to read tables, and `keep` which of their columns to carry along."""

    def __init__(
        self, model: Model, out: TextIO, reading: TableOptions, keep: Sequence[str] = ()
    ) -> None:
        self._model, self._out, self._reading, self._keep = model, out, reading, keep
        self._report = Report()
        self._pictures: list[tuple[str, np.ndarray]] = []  # read, and not yet scored

    def write(self, paths: Sequence[Path], progress: Progress = quietly) -> Report:
        """A bad input is reported, and the others are still scored."""
        files = [file for path in paths for file in _files_at(path)]
        if not files:
            raise UserError(tr("There are no files in {folder}.", folder=paths[0]))
        tables = {path for path in paths if path.suffix.lower() in TABLE_SUFFIXES or path.is_fifo()}
        takes_pictures, is_one = not self._model.feature_map.columns, len(files) == 1
        reading = tr_n("Reading {count:,} file", "Reading {count:,} files", len(files))
        passed_over = []
        for number, file in enumerate(files):
            progress(reading, number / len(files))
            try:
                if file.suffix.lower() == ".npz":
                    raise UserError(
                        tr(
                            "{name} holds arrays. Score those in Python, with load_model.",
                            name=file,
                        )
                    )
                if file.suffix.lower() in PICTURE_SUFFIXES or (
                    takes_pictures and file not in tables
                ):
                    self._take_picture(file)
                else:
                    self._write_pictures()
                    self._write_table(file, "" if is_one else f"{file}:", progress)
            except UserError as error:
                # Such as a readme.txt, in a folder or among the pictures that a shell has listed.
                is_clutter = not is_one and file.suffix.lower() not in (
                    *PICTURE_SUFFIXES,
                    *DATA_SUFFIXES,
                )
                if is_clutter and file.exists() and (takes_pictures or file not in paths):
                    passed_over.append(readable(str(file)))
                else:
                    self._report.failures.append(str(error))
        self._write_pictures()
        if passed_over:
            told = self._report.notes if self._report.rows else self._report.failures
            told.append(
                tr("Passed over what is not an input: {names}.", names=some_of(passed_over))
            )
        return self._report

    def _take_picture(self, file: Path) -> None:
        name = readable(str(file))
        picture = self._model.feature_map.from_picture(read_picture(file, name), name)
        self._pictures.append((name, picture))
        if len(self._pictures) == PICTURES_AT_ONCE:
            self._write_pictures()

    def _write_pictures(self) -> None:
        if self._pictures:
            names, images = zip(*self._pictures, strict=True)
            self._write(
                map(as_text, names), np.array(images), [[""] * len(names)] * len(self._keep)
            )
            self._pictures.clear()

    def _write_table(self, path: Path, prefix: str, progress: Progress) -> None:
        rows, inputs, kept, notes = read_inputs(
            self._model.feature_map, path, self._reading, self._keep, progress
        )
        self._report.notes += [f"{prefix} {note}".lstrip() for note in notes]
        prefix = as_text(prefix)
        for start in range(0, len(inputs), ROWS_AT_ONCE):
            progress(tr("Scoring {name}", name=path.name), start / len(inputs))
            part = slice(start, start + ROWS_AT_ONCE)
            names = (f"{prefix}{number}" for number in rows[part].tolist())
            self._write(names, inputs[part], [cells[part] for cells in kept])

    def _write(
        self, names: Iterable[str], inputs: np.ndarray, carried: Sequence[Iterable[str]]
    ) -> None:
        """The names and the carried cells have been through `as_text`."""
        classes = self._model.classes
        if not self._report.rows:
            header = ["input", "prediction", *(f"p_{name}" for name in classes), *self._keep]
            write_rows(self._out, [header])
        shares = self._model.probabilities(inputs)
        answers = np.array(list(map(as_text, classes)), object)[shares.argmax(axis=1)]
        rows = zip(names, answers, *shares.round(8).T.tolist(), *carried, strict=True)
        write_safe_rows(self._out, rows)
        self._report.rows += len(inputs)


def _files_at(path: Path) -> list[Path]:
    return files_under(path) if path.is_dir() else [path]
