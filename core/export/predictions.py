"""Scores pictures or tables with a model, and writes one CSV row for each input."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple, TextIO

import numpy as np

from ..analysis.display import BALANCE_CAVEAT
from ..data.dataset import FileLayout
from ..data.sources import TableOptions
from ..features.feature_map import FeatureMap
from ..features.written import Written
from ..readers.picture_file import PICTURE_SUFFIXES, files_under
from ..readers.tables.categories import distinct
from ..readers.tables.columns import read_columns
from ..readers.tables.schema import Schema
from ..readers.tables.table_file import TABLE_SUFFIXES, open_table
from ..runs.model import UNFAMILIAR, Model
from ..support.errors import UserError, rows_text, some_of
from ..support.files import readable
from ..support.progress import Progress, quietly
from ..support.speed.prefetch import one_ahead
from ..support.translation import tr, tr_n
from .csv_out import as_text, as_texts, write_columns, write_rows

ROWS_AT_ONCE, FILES_AT_ONCE = 20_000, 256
DATA_SUFFIXES = {*TABLE_SUFFIXES, ".npz"} - {".txt"}


class TableInputs(NamedTuple):
    rows: np.ndarray  # their numbers in the file
    inputs: np.ndarray
    kept: list[np.ndarray]  # the cells of each column that is carried along
    notes: list[str]


def read_inputs(
    feature_map: FeatureMap,
    path: Path,
    options: TableOptions,
    keep: Sequence[str],
    progress: Progress,
) -> TableInputs:
    options = _as_for_training(options, feature_map.layout)
    with open_table(path, options, feature_map.layout) as table:
        schema, columns = feature_map.table_columns(table, options, keep)
        kept = [replace(schema.require(name), kind="category") for name in keep]
        read = read_columns(table, schema, columns + kept, options.repair, progress, every_row=True)
    inputs = feature_map.table_inputs(read, path.name, options)
    carried = (distinct(read.texts[len(columns) + place]) for place in range(len(kept)))
    cells = [as_texts(texts)[places] for texts, places in carried]
    return TableInputs(read.rows, inputs, cells, read.notes)


def preview_for(model: Model, path: Path, progress: Progress = quietly) -> Schema:
    """A table's columns, or an error if they are not those that the model needs."""
    options = _as_for_training(TableOptions(), model.feature_map.layout)
    with open_table(path, options, model.feature_map.layout) as table:
        return model.feature_map.table_columns(table, options, ())[0]


def _as_for_training(options: TableOptions, layout: FileLayout) -> TableOptions:
    missing = (*layout.missing, *options.missing)
    return replace(options, missing=missing, repair=layout.repair, new_rules=layout.new_rules)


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
        self._files: list[tuple[str, Written]] = []  # read, and not yet scored

    def write(self, paths: Sequence[Path], progress: Progress = quietly) -> Report:
        """A bad input is reported, and the others are still scored."""
        files = [file for path in paths for file in _files_at(path)]
        if not files:
            raise UserError("There are no files in {folder}.", folder=paths[0])
        tables = {path for path in paths if path.suffix.lower() in TABLE_SUFFIXES or path.is_fifo()}
        reads_files, is_one = self._model.feature_map.reads_files, len(files) == 1
        reading = tr_n("Reading {count:,} file", "Reading {count:,} files", len(files))
        passed_over = []
        for number, file in enumerate(files):
            progress(reading, number / len(files))
            suffix = file.suffix.lower()
            try:
                if suffix == ".npz":
                    raise UserError(
                        "{name} holds arrays. Score those in Python, with load_model.", name=file
                    )
                if suffix in PICTURE_SUFFIXES or (reads_files and file not in tables):
                    self._take_file(file)
                else:
                    self._write_files()
                    self._write_table(file, "" if is_one else readable(f"{file}:"), progress)
            except UserError as error:
                # Such as a readme.txt, in a folder or among the pictures that a shell has listed.
                is_clutter = not is_one and suffix not in (*PICTURE_SUFFIXES, *DATA_SUFFIXES)
                if is_clutter and file.exists() and (reads_files or file not in paths):
                    passed_over.append(readable(str(file)))
                else:
                    self._report.failures.append(str(error))
        self._write_files()
        if self._report.rows and self._model.is_balanced:
            self._report.notes.append(tr(BALANCE_CAVEAT))
        if passed_over:
            told = self._report.notes if self._report.rows else self._report.failures
            told.append(
                tr("Passed over what is not an input: {names}.", names=some_of(passed_over))
            )
        return self._report

    def _take_file(self, file: Path) -> None:
        name = readable(str(file))
        self._files.append(
            (name, self._model.feature_map.read_file(file, name, self._model.classes))
        )
        if len(self._files) == FILES_AT_ONCE:
            self._write_files()

    def _write_files(self) -> None:
        if not self._files:
            return
        model, rows = self._model, []
        encoded = model.feature_map.encode(np.concatenate([each.inputs for _, each in self._files]))
        shares = model.classify(encoded.x)
        answers = model.answers(shares)
        is_familiar, start = model.is_familiar(encoded, answers), 0
        for name, written in self._files:
            own = slice(start, start := start + len(written.inputs))
            text = written.spelled(model.classes[each] for each in answers[own])
            is_single = len(written.inputs) == 1
            cells = shares[own][0].round(8).tolist() if is_single else [""] * len(model.classes)
            warning = "" if is_familiar[own].all() else tr(UNFAMILIAR)
            rows.append([name, text, *cells, *[""] * len(self._keep), warning])
            self._report.notes += [f"{name}: {warning}"] if warning else []
        self._begin(len(rows))
        write_rows(self._out, rows)
        self._files.clear()

    def _write_table(self, path: Path, prefix: str, progress: Progress) -> None:
        rows, inputs, kept, notes = read_inputs(
            self._model.feature_map, path, self._reading, self._keep, progress
        )
        self._report.notes += [f"{prefix} {note}".lstrip() for note in notes]
        is_empty, warnings = (
            self._model.feature_map.is_empty(inputs),
            np.full(len(rows), "", object),
        )
        for is_doubtful, doubt in self._model.doubts(inputs):
            warnings[is_doubtful] += f" {doubt}"
            self._report.notes.append(f"{prefix} {rows_text(rows[is_doubtful])}: {doubt}".lstrip())
        has_warning = warnings != ""
        warnings[has_warning] = as_texts([each[1:] for each in warnings[has_warning]])
        prefix, answers = as_text(prefix), as_texts(self._model.classes)
        parts = [slice(n, n + ROWS_AT_ONCE) for n in range(0, len(inputs), ROWS_AT_ONCE)]
        scored = one_ahead((part, self._model.probabilities(inputs[part])) for part in parts)
        for part, shares in scored:
            progress(tr("Scoring {name}", name=path.name), part.start / len(inputs))
            names = prefix + rows[part].astype(str).astype(object) if prefix else rows[part]
            cells = [answers[self._model.answers(shares)], *shares.round(8).T]
            if is_empty[part].any():
                cells = [
                    np.where(is_empty[part], "", each.astype(str)).astype(object) for each in cells
                ]
            self._begin(len(shares))
            write_columns(self._out, [names, *cells, *(each[part] for each in (*kept, warnings))])

    def _begin(self, count: int) -> None:
        """Counts the rows that are about to be written. The header goes before the first."""
        if not self._report.rows:
            shares = (f"p_{name}" for name in self._model.classes)
            write_rows(self._out, [["input", "prediction", *shares, *self._keep, "warning"]])
        self._report.rows += count


def _files_at(path: Path) -> list[Path]:
    return files_under(path) if path.is_dir() else [path]
