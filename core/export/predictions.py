"""Scores pictures or tables with a model, and writes one CSV row for each input."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TextIO

import numpy as np

from ..data.sources import TableOptions
from ..features.images.written import Written
from ..readers.picture_file import PICTURE_SUFFIXES, files_under, read_picture
from ..readers.row_notes import skipped
from ..readers.tables.formats import TABLE_SUFFIXES
from ..runs.model import Model
from ..support.errors import UserError, some_of
from ..support.files import readable
from ..support.progress import Progress, quietly
from ..support.speed.blocks import in_blocks
from ..support.speed.prefetch import one_ahead
from ..support.translation import tr, tr_later, tr_n
from .csv_out import as_text, as_texts, write_columns, write_rows
from .table_inputs import read_inputs

ROWS_AT_ONCE, PICTURES_AT_ONCE = 20_000, 256
UNFAMILIAR = tr_later(
    "{name} does not look like the training pictures, so do not trust its answer."
)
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
        self._pictures: list[tuple[str, Written]] = []  # read, and not yet scored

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
            suffix = file.suffix.lower()
            try:
                if suffix == ".npz":
                    raise UserError(
                        tr(
                            "{name} holds arrays. Score those in Python, with load_model.",
                            name=file,
                        )
                    )
                if suffix in PICTURE_SUFFIXES or (takes_pictures and file not in tables):
                    self._take_picture(file)
                else:
                    self._write_pictures()
                    self._write_table(file, "" if is_one else readable(f"{file}:"), progress)
            except UserError as error:
                # Such as a readme.txt, in a folder or among the pictures that a shell has listed.
                is_clutter = not is_one and suffix not in (*PICTURE_SUFFIXES, *DATA_SUFFIXES)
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
        self._pictures.append((name, self._model.read(read_picture(file, name), name)))
        if len(self._pictures) == PICTURES_AT_ONCE:
            self._write_pictures()

    def _write_pictures(self) -> None:
        if not self._pictures:
            return
        model, rows = self._model, []
        pictures = np.concatenate([each.pictures for _, each in self._pictures])
        features = model.feature_map.transform(pictures)
        shares = model.classify(features)
        answers = model.answers(shares)
        is_familiar, start = model.is_familiar(features, answers), 0
        for name, written in self._pictures:
            own = slice(start, start := start + len(written.pictures))
            text = written.spelled(model.classes[each] for each in answers[own])
            is_single = len(written.pictures) == 1
            cells = shares[own][0].round(8).tolist() if is_single else [""] * len(model.classes)
            rows.append([name, text, *cells, *[""] * len(self._keep)])
            if not is_familiar[own].all():
                self._report.notes.append(tr(UNFAMILIAR, name=name))
        self._begin(len(rows))
        write_rows(self._out, rows)
        self._pictures.clear()

    def _write_table(self, path: Path, prefix: str, progress: Progress) -> None:
        rows, inputs, kept, notes = read_inputs(
            self._model.feature_map, path, self._reading, self._keep, progress
        )
        self._report.notes += [f"{prefix} {note}".lstrip() for note in notes]
        prefix, answers = as_text(prefix), as_texts(self._model.classes)
        parts = [slice(n, n + ROWS_AT_ONCE) for n in range(0, len(inputs), ROWS_AT_ONCE)]
        scored = one_ahead((part, self._model.probabilities(inputs[part])) for part in parts)
        for part, shares in scored:
            progress(tr("Scoring {name}", name=path.name), part.start / len(inputs))
            names = prefix + rows[part].astype(str).astype(object) if prefix else rows[part]
            cells = answers[self._model.answers(shares)], *shares.round(8).T
            self._begin(len(shares))
            write_columns(self._out, [names, *cells, *(each[part] for each in kept)])
        if self._model.familiarity:
            self._name_unfamiliar(rows, inputs, prefix)

    def _name_unfamiliar(self, rows: np.ndarray, pictures: np.ndarray, prefix: str) -> None:
        model, is_familiar = self._model, [np.ones(0, bool)]
        for features in map(model.feature_map.transform, in_blocks(pictures, 100)):
            is_familiar.append(model.is_familiar(features, model.logits(features).argmax(axis=1)))
        sentence = tr_later("These do not look like the training pictures: {rows}.")
        notes = skipped(sentence, rows[~np.concatenate(is_familiar)])
        self._report.notes += [f"{prefix} {note}".lstrip() for note in notes]

    def _begin(self, count: int) -> None:
        """Counts the rows that are about to be written. The header goes before the first."""
        if not self._report.rows:
            shares = (f"p_{name}" for name in self._model.classes)
            write_rows(self._out, [["input", "prediction", *shares, *self._keep]])
        self._report.rows += count


def _files_at(path: Path) -> list[Path]:
    return files_under(path) if path.is_dir() else [path]
