"""Reads a table's rows as a model's inputs: its named columns, or else its pixels."""

import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..data.sources import TableOptions
from ..features.feature_map import FeatureMap
from ..features.tables.fitted_column import FittedColumn
from ..features.tables.table_features import TableFeatures
from ..readers.pixels import as_images
from ..readers.tables.columns import ColumnValues, read_columns
from ..readers.tables.matching import matched_columns
from ..readers.tables.schema import (
    ColumnSchema,
    Schema,
    decimal_marks,
    in_pixel_order,
    infer_schema,
)
from ..readers.tables.table_file import open_table
from ..runs.model import Model
from ..support.errors import UserError
from ..support.progress import Progress, quietly
from ..support.translation import tr
from .csv_out import as_text


class TableInputs(NamedTuple):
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
    with open_table(path, options.sheet, progress) as table:
        schema = infer_schema(table, options, _wanted_columns(feature_map))
        kept = [replace(schema.require(name), kind="category") for name in keep]
        columns, usual_mark = _input_columns(feature_map, schema, kept)
        marks = decimal_marks(schema, options.decimal, usual_mark)
        read = read_columns(table, schema, columns + kept, marks, progress)
    inputs = read.values[:, : len(columns)]
    if feature_map.columns:
        _use_model_codes(feature_map.columns, read)
    else:
        inputs = as_images(inputs.reshape(-1, *feature_map.input_shape), path.name)
    cells = [
        np.array(list(map(as_text, read.texts[place])), object)[read.values[:, place].astype(int)]
        for place in range(len(columns), len(columns) + len(kept))
    ]
    return TableInputs(inputs, cells, [*table.notes, *read.notes])


def preview_for(model: Model, path: Path, progress: Progress = quietly) -> Schema:
    """A table's columns, or an error if they are not those that the model needs."""
    with open_table(path, None, progress, top_only=True) as table:
        schema = infer_schema(table, TableOptions(), _wanted_columns(model.feature_map))
    _input_columns(model.feature_map, schema, [])
    return schema


def _wanted_columns(feature_map: FeatureMap) -> dict[str, str]:
    return {each.name: "category" if each.codes else "number" for each in feature_map.columns}


def _input_columns(
    feature_map: FeatureMap, schema: Schema, kept: list[ColumnSchema]
) -> tuple[list[ColumnSchema], str | None]:
    """The columns to read, and the decimal mark to assume if the file shows none."""
    if isinstance(feature_map, TableFeatures):
        layout = feature_map.layout
        return matched_columns(schema, _wanted_columns(feature_map), layout), layout.decimal
    return _pixel_columns(math.prod(feature_map.input_shape), schema, kept), "point"


def _use_model_codes(columns: Sequence[FittedColumn], read: ColumnValues) -> None:
    for place, column in enumerate(columns):
        if column.codes:
            codes, unseen = column.codes_of(read.texts[place])
            read.values[:, place] = codes[read.values[:, place].astype(int)]
            read.notes += [unseen] if unseen else []
        elif note := column.range_note(read.values[:, place]):
            read.notes.append(note)


def _pixel_columns(size: int, schema: Schema, kept: list[ColumnSchema]) -> list[ColumnSchema]:
    """All columns. If those are too many, ids and text are left out, and then the label."""
    columns = schema.columns
    if len(columns) > size:
        carried = {each.number for each in kept}
        columns = [each for each in columns if each.kind == "number" and each.number not in carried]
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
