"""Matches the rows that a model is to score, from a file or a program, with its columns."""

from collections.abc import Mapping, Sequence
from functools import cache, partial
from typing import Any

import numpy as np

from ...data.sources import TableOptions
from ...readers.tables.categories import distinct
from ...readers.tables.cells import gap_marks, tidy
from ...readers.tables.columns import ColumnValues
from ...support.errors import UserError, some_of
from .fitted_column import FittedColumn


def encode_texts(
    columns: Sequence[FittedColumn], read: ColumnValues, options: TableOptions
) -> None:
    for place, column in enumerate(columns):
        values, note = read.values[:, place], ""
        if column.codes:
            texts, places = distinct(read.texts[place])
            codes, note = column.codes_of(texts, gap_marks(options))
            values[:] = codes[places]
        elif column.date_order:
            values[:] = column.dates(read.texts[place], options.date_order)
        read.notes += filter(None, [note, column.range_note(values)])


def cells_of(inputs: Any, names: list[str]) -> list[Any]:
    """The cells of each named column."""
    if isinstance(inputs, Mapping) and not any(map(np.ndim, inputs.values())):
        inputs = [inputs]
    if isinstance(inputs, list) and inputs and isinstance(inputs[0], Mapping):
        keys_of = cache(partial(_matching_keys, names))  # most rows have the same ones
        rows = [[row[key] for key in keys_of(tuple(row))] for row in inputs]
        return [list(cells) for cells in zip(*rows, strict=True)]
    given = tuple(inputs if isinstance(inputs, Mapping) else getattr(inputs, "columns", ()))
    if any(isinstance(key, str) for key in given) or set(names) <= set(map(tidy, given)):
        return [inputs[key] for key in _matching_keys(names, given)]
    array = inputs if isinstance(inputs, np.ndarray) else np.array(inputs, object)
    if array.shape[1:] != (len(names),):
        raise UserError(
            "Expected rows of {names}, and got the shape {shape}.",
            names=some_of(names, 30),
            shape=array.shape,
        )
    return list(array.T)


def _matching_keys(names: list[str], given: tuple[Any, ...]) -> list[Any]:
    keys = {tidy(key).casefold(): key for key in given} | {tidy(key): key for key in given}
    if missing := [name for name in names if name.casefold() not in keys]:
        raise UserError("These columns are missing: {names}.", names=some_of(missing, 10))
    return [keys.get(name, keys[name.casefold()]) for name in names]
