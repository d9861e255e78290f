"""Reads a table's rows as a model's inputs: its named columns, or else its pixels."""

import math
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..data.dataset import FileLayout
from ..data.sources import TableOptions
from ..features.feature_map import FeatureMap
from ..features.tables.fitted_column import FittedColumn
from ..readers.pixels import as_images
from ..readers.row_notes import skipped
from ..readers.tables.blocks import TableFile
from ..readers.tables.categories import distinct
from ..readers.tables.cells import gap_marks
from ..readers.tables.columns import ColumnValues, read_columns
from ..readers.tables.dates import dates_in
from ..readers.tables.matching import open_like
from ..readers.tables.schema import ColumnSchema, Schema, in_pixel_order, infer_schema
from ..readers.tables.table_file import open_table
from ..runs.model import Model
from ..support.errors import UserError
from ..support.progress import Progress, quietly
from ..support.translation import tr, tr_later
from .csv_out import as_texts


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
        schema, columns = _input_columns(feature_map, table, options, keep)
        kept = [replace(schema.require(name), kind="category") for name in keep]
        read = read_columns(table, schema, columns + kept, options.repair, progress)
    inputs = read.values[:, : len(columns)]
    if feature_map.columns:
        _encode_texts(feature_map.columns, read, gap_marks(options.missing, options.repair))
    else:
        inputs = as_images(inputs.reshape(-1, *feature_map.input_shape), path.name)
    carried = (distinct(read.texts[len(columns) + place]) for place in range(len(kept)))
    cells = [as_texts(texts)[places] for texts, places in carried]
    return TableInputs(read.rows, inputs, cells, read.notes)


def preview_for(model: Model, path: Path, progress: Progress = quietly) -> Schema:
    """A table's columns, or an error if they are not those that the model needs."""
    options = _as_for_training(TableOptions(), model.feature_map.layout)
    with open_table(path, options, model.feature_map.layout) as table:
        return _input_columns(model.feature_map, table, options, ())[0]


def _as_for_training(options: TableOptions, layout: FileLayout) -> TableOptions:
    return replace(options, missing=(*layout.missing, *options.missing), repair=layout.repair)


def _input_columns(
    feature_map: FeatureMap, table: TableFile, options: TableOptions, keep: Sequence[str]
) -> tuple[Schema, list[ColumnSchema]]:
    if feature_map.columns:
        wanted = {each.name: each.kind for each in feature_map.columns}
        return open_like(table, options, wanted, feature_map.layout)
    schema = infer_schema(table, options, usual_decimal="point")
    kept = {schema.require(name).number for name in keep}
    return schema, _pixel_columns(math.prod(feature_map.input_shape), schema, kept)


def _encode_texts(
    columns: Sequence[FittedColumn], read: ColumnValues, marks: Collection[str]
) -> None:
    for place, column in enumerate(columns):
        values, note = read.values[:, place], ""
        if column.codes:
            texts, places = distinct(read.texts[place])
            codes, note = column.codes_of(texts, marks)
            values[:] = codes[places]
        elif column.date_order:
            values[:] = dates_in(read.texts[place], column.date_order)
        if not column.has_gaps or column.date_order:  # elsewhere, training has learnt from gaps
            sentence = tr_later(
                "{column} is empty or unreadable, and gets the training median: {rows}."
            )
            read.notes += skipped(sentence, read.rows[np.isnan(values)], column=column.name)
        read.notes += filter(None, [note, column.range_note(values)])
        sentence = tr_later(
            "{column} is far outside the training range, {low:g} to {high:g}, so the answer cannot "
            "be trusted: {rows}."
        )
        rows = read.rows[column.is_absurd(values)]
        read.notes += skipped(sentence, rows, column=column.name, low=column.low, high=column.high)


def _pixel_columns(size: int, schema: Schema, kept: set[int]) -> list[ColumnSchema]:
    """All columns. If those are too many, ids and text are left out, and then the label."""
    columns = schema.columns
    if len(columns) > size:
        columns = [each for each in columns if each.kind == "number" and each.number not in kept]
    if len(columns) > size:
        columns.remove(replace(schema, columns=columns).target(None))
    if len(columns) != size:
        raise UserError(
            tr(
                "{name} has {count:,} columns, and this run needs {size:,} pixels.",
                name=schema.name,
                count=len(schema.columns),
                size=size,
            )
        )
    return [replace(each, kind="number") for each in in_pixel_order(columns)]
