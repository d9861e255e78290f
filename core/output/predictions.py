"""Scores pictures or tables with a model, and writes one CSV row for each input."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TextIO

import numpy as np

from ..data.arrays import as_images
from ..data.dataset import DataSource
from ..errors import UserError
from ..images.picture_file import PICTURE_SUFFIXES, files_under, read_picture
from ..images.pipeline import ImagePipeline
from ..model import Model
from ..progress import Progress, quietly
from ..tables.fetch import Fetched, fetch
from ..tables.matching import matched_columns
from ..tables.pipeline import TablePipeline
from ..tables.survey import ColumnSurvey, Survey, decimal_marks, in_pixel_order, survey
from ..tables.table_file import TABLE_SUFFIXES, open_table
from .csv_out import as_text, write_rows, write_safe_rows

ROWS_AT_ONCE, PICTURES_AT_ONCE = 20_000, 256


@dataclass
class Report:
    rows: int = 0
    notes: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)  # inputs that got no row, and why


class Predictions:
    """`reading` says how to read tables, and `keep` which of their columns to carry along."""

    def __init__(
        self, model: Model, out: TextIO, reading: DataSource, keep: Sequence[str] = ()
    ) -> None:
        self._model, self._out, self._reading, self._keep = model, out, reading, keep
        self._report = Report()
        self._pictures: list[tuple[str, np.ndarray]] = []  # read, and not yet scored

    def write(self, paths: Sequence[Path], progress: Progress = quietly) -> Report:
        """A bad input is reported, and the others are still scored."""
        files = [file for path in paths for file in _files_at(path)]
        if not files:
            raise UserError(f"There are no files in {paths[0]}.")
        tables = {path for path in paths if path.suffix.lower() in TABLE_SUFFIXES}
        pipeline, is_one = self._model.pipeline, len(files) == 1
        for number, file in enumerate(files):
            progress("Reading" if is_one else f"Reading {len(files):,} files", number / len(files))
            try:
                if file.suffix.lower() == ".npz":
                    raise UserError(f"{file} holds arrays. Score those in Python, with load_model.")
                if isinstance(pipeline, ImagePipeline) and file not in tables:
                    self._take_picture(file, pipeline)
                elif file.suffix.lower() in PICTURE_SUFFIXES:
                    raise UserError(f"{file} is a picture, and this run was trained on a table.")
                else:
                    self._write_pictures()
                    self._write_table(file, "" if is_one else f"{file}:", progress)
            except UserError as error:
                self._report.failures.append(str(error))
        self._write_pictures()
        return self._report

    def _take_picture(self, file: Path, pipeline: ImagePipeline) -> None:
        name = str(file)
        self._pictures.append((name, pipeline.from_picture(read_picture(file, name), name)))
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
        inputs, kept = self._read_table(path, progress)
        prefix = as_text(prefix)
        for start in range(0, len(inputs), ROWS_AT_ONCE):
            progress(f"Scoring {path.name}", start / len(inputs))
            part = slice(start, start + ROWS_AT_ONCE)
            names = (f"{prefix}{number}" for number in range(1, len(inputs) + 1)[part])
            self._write(names, inputs[part], [cells[part] for cells in kept])

    def _read_table(self, path: Path, progress: Progress) -> tuple[np.ndarray, list[np.ndarray]]:
        """The model's inputs, and the cells of each column that is carried along."""
        pipeline, reading = self._model.pipeline, self._reading
        wanted = _wanted_columns(self._model)
        with open_table(path, reading.sheet, progress) as table:
            found = survey(table, reading, wanted)
            kept = [replace(found.require(name), kind="category") for name in self._keep]
            if isinstance(pipeline, TablePipeline):
                columns = matched_columns(found, wanted, pipeline.layout)
                marks = decimal_marks(found, reading.decimal, pipeline.layout.decimal)
                fetched = fetch(table, found, columns + kept, marks, progress)
                inputs = _with_model_codes(pipeline, fetched)
            else:
                pixels = _pixel_columns(pipeline, found, kept)
                marks = decimal_marks(found, None, "point")
                fetched = fetch(table, found, pixels + kept, marks, progress)
                values = fetched.values[:, : len(pixels)]
                inputs = as_images(values.reshape(-1, *pipeline.shape), path.name)
        self._report.notes += [*table.notes, *fetched.notes]
        width = fetched.values.shape[1]
        return inputs, [_cells(fetched, place) for place in range(width - len(kept), width)]

    def _write(
        self, names: Iterable[str], inputs: np.ndarray, carried: Sequence[Iterable[str]]
    ) -> None:
        """The names and the carried cells have been through `as_text`."""
        classes = self._model.classes
        if not self._report.rows:
            header = ["input", "prediction", *(f"p_{name}" for name in classes), *self._keep]
            write_rows(self._out, [header])
        shares = self._model.probabilities(inputs)
        answers = _as_texts(classes)[shares.argmax(axis=1)]
        rows = zip(names, answers, *shares.round(8).T.tolist(), *carried, strict=True)
        write_safe_rows(self._out, rows)
        self._report.rows += len(inputs)


def preview_for(model: Model, path: Path, progress: Progress = quietly) -> Survey:
    """A table's columns, or an error if they are not those that the model needs."""
    pipeline, wanted = model.pipeline, _wanted_columns(model)
    with open_table(path, None, progress, top_only=True) as table:
        found = survey(table, DataSource(""), wanted)
    if isinstance(pipeline, TablePipeline):
        matched_columns(found, wanted, pipeline.layout)
    else:
        _pixel_columns(pipeline, found, [])
    return found


def _wanted_columns(model: Model) -> dict[str, str]:
    columns = model.pipeline.columns if isinstance(model.pipeline, TablePipeline) else ()
    return {each.name: "category" if each.codes else "number" for each in columns}


def _files_at(path: Path) -> list[Path]:
    return files_under(path) if path.is_dir() else [path]


def _as_texts(texts: Iterable[str]) -> np.ndarray:
    return np.array(list(map(as_text, texts)), object)


def _cells(fetched: Fetched, place: int) -> np.ndarray:
    return _as_texts(fetched.texts[place])[fetched.values[:, place].astype(int)]


def _with_model_codes(pipeline: TablePipeline, fetched: Fetched) -> np.ndarray:
    for place, column in enumerate(pipeline.columns):
        if column.codes:
            codes, unseen = column.codes_of(fetched.texts[place])
            fetched.values[:, place] = codes[fetched.values[:, place].astype(int)]
            fetched.notes += [unseen] if unseen else []
        elif note := column.range_note(fetched.values[:, place]):
            fetched.notes.append(note)
    return fetched.values[:, : len(pipeline.columns)]


def _pixel_columns(
    pipeline: ImagePipeline, found: Survey, kept: list[ColumnSurvey]
) -> list[ColumnSurvey]:
    """All columns; if those are too many, less ids and text; and then less the label."""
    size, columns = int(np.prod(pipeline.shape)), found.columns
    if len(columns) > size:
        carried = {each.number for each in kept}
        columns = [each for each in columns if each.kind == "number" and each.number not in carried]
    if len(columns) > size:
        columns.remove(replace(found, columns=columns).target(None))
    if len(columns) != size:
        has = f"{found.name} has {len(found.columns):,} columns"
        raise UserError(f"{has}, and this run needs {size:,} pixels.")
    return [replace(each, kind="number") for each in in_pixel_order(columns)]
