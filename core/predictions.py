"""Scores pictures or tables with a model, and writes one CSV row for each input."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TextIO

import numpy as np

from .csv_out import write_rows
from .data.arrays import as_images
from .data.dataset import DataSource
from .errors import Progress, UserError, quietly
from .images.picture_file import PICTURE_SUFFIXES, files_under, read_picture
from .images.pipeline import ImagePipeline
from .model import Model
from .tables.fetch import Fetched, fetch, fetch_like
from .tables.pipeline import TablePipeline
from .tables.survey import ColumnSurvey, Survey, decimal_marks, in_pixel_order, survey
from .tables.table_file import TABLE_SUFFIXES, TableFile, open_table

ROWS_AT_ONCE = 20_000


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

    def write(self, paths: Sequence[Path], progress: Progress = quietly) -> Report:
        """A bad input is reported, and the others are still scored."""
        files = [
            file for path in paths for file in (files_under(path) if path.is_dir() else [path])
        ]
        if not files:
            raise UserError(f"There are no files in {paths[0]}.")
        pipeline = self._model.pipeline
        for number, file in enumerate(files):
            progress(
                f"Reading {len(files):,} files" if files[1:] else "Reading", number / len(files)
            )
            is_table = file in paths and file.suffix.lower() in TABLE_SUFFIXES
            try:
                if isinstance(pipeline, ImagePipeline) and not is_table:
                    image = pipeline.from_picture(read_picture(file, str(file)), str(file))
                    self._write([str(file)], image[None], [[""]] * len(self._keep))
                elif file.suffix.lower() in PICTURE_SUFFIXES:
                    raise UserError(f"{file} is a picture, and this run was trained on a table.")
                else:
                    self._write_table(file, f"{file}:" if files[1:] else "", progress)
            except UserError as error:
                self._report.failures.append(str(error))
        return self._report

    def _write_table(self, path: Path, prefix: str, progress: Progress) -> None:
        pipeline, reading = self._model.pipeline, self._reading
        names = (
            [each.name for each in pipeline.columns] if isinstance(pipeline, TablePipeline) else []
        )
        with open_table(path, reading.sheet, progress) as table:
            found = survey(table, reading, names)
            kept = [replace(found.require(name), kind="category") for name in self._keep]
            if isinstance(pipeline, TablePipeline):
                wanted = {
                    each.name: "category" if each.codes else "number" for each in pipeline.columns
                }
                fetched = fetch_like(
                    table, found, wanted, pipeline.layout, kept, reading.decimal, progress
                )
                inputs = self._with_model_codes(pipeline, fetched)
            else:
                fetched = self._fetch_pixels(pipeline, table, found, kept, progress)
                pixels = fetched.values[:, : int(np.prod(pipeline.shape))]
                inputs = as_images(pixels.reshape(-1, *pipeline.shape), path.name)
        self._report.notes += [*table.notes, *fetched.notes]
        first_kept = fetched.values.shape[1] - len(kept)
        texts = [np.array(fetched.texts[first_kept + n], object) for n in range(len(kept))]
        for start in range(0, len(inputs), ROWS_AT_ONCE):
            progress(f"Scoring {path.name}", start / len(inputs))
            part = slice(start, start + ROWS_AT_ONCE)
            codes = fetched.values[part, first_kept:].astype(int).T
            numbers = range(start + 1, start + len(inputs[part]) + 1)
            self._write(
                (f"{prefix}{number}" for number in numbers) if prefix else numbers,
                inputs[part],
                [each[code] for each, code in zip(texts, codes, strict=True)],
            )

    def _with_model_codes(self, pipeline: TablePipeline, fetched: Fetched) -> np.ndarray:
        for place, column in enumerate(pipeline.columns):
            if column.codes:
                codes, unseen = column.codes_of(fetched.texts[place])
                fetched.values[:, place] = codes[fetched.values[:, place].astype(int)]
                fetched.notes += [unseen] if unseen else []
        return fetched.values[:, : len(pipeline.columns)]

    def _fetch_pixels(
        self,
        pipeline: ImagePipeline,
        table: TableFile,
        found: Survey,
        kept: list[ColumnSurvey],
        progress: Progress,
    ) -> Fetched:
        size = int(np.prod(pipeline.shape))
        columns = found.columns
        if len(columns) > size:
            spare = {each.number for each in kept} | {
                each.number for each in columns if each.kind != "number"
            }
            columns = [each for each in columns if each.number not in spare]
        if len(columns) > size:
            columns.remove(replace(found, columns=columns).target(None))
        if len(columns) != size:
            raise UserError(
                f"{table.name} has {len(found.columns):,} columns, and this run needs {size:,} "
                "pixels."
            )
        pixels = [replace(each, kind="number") for each in in_pixel_order(columns)]
        return fetch(table, found, pixels + kept, decimal_marks(found, None, "point"), progress)

    def _write(
        self, names: Iterable[object], inputs: np.ndarray, carried: Sequence[Iterable[str]]
    ) -> None:
        classes = self._model.classes
        if not self._report.rows:
            write_rows(
                self._out,
                [["input", "prediction", *(f"p_{name}" for name in classes), *self._keep]],
            )
        shares = self._model.probabilities(inputs)
        answers = (classes[number] for number in shares.argmax(axis=1).tolist())
        write_rows(
            self._out, zip(names, answers, *shares.round(8).T.tolist(), *carried, strict=True)
        )
        self._report.rows += len(inputs)
