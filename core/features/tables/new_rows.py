"""Matches the rows that a model is to score, from a file or a program, with its columns."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache, partial
from typing import Any

import numpy as np

from ...readers.tables.categories import distinct
from ...readers.tables.cells import tidy
from ...readers.tables.columns import ColumnValues
from ...readers.tables.dates import dates_in
from ...support.errors import UserError, skipped, some_of
from ...support.translation import tr_later
from .fitted_column import FittedColumn


def encode_texts(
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
