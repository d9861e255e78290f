"""Encodes the columns that were read, and leaves out those that nothing can be learnt from."""

from dataclasses import replace

import numpy as np

from ...data.dataset import Column
from ...data.sources import TableOptions
from ...support.errors import UserError
from ...support.translation import tr
from ..leaks import is_counter, renames_target
from .categories import name_categories
from .cells import MISSING, SPACES, Cells
from .dates import LAST_YEAR, date_readings, useful_parts
from .numbers import NO_NUMBER
from .schema import LOOKS_LIKE_AN_ID, MOST_LEVELS, ColumnSchema

LEAST_SHARE_REPEATED = 0.1  # of the rows, in values that come five times or more


def usable_column(
    column: ColumnSchema,
    values: np.ndarray,
    cells: Cells | None,
    is_used: np.ndarray,
    labels: np.ndarray,
    options: TableOptions,
    notes: list[str],
) -> tuple[ColumnSchema, Column | None]:
    """Fills in `values` from any `cells` that are used. The rows with `labels` are judged."""

    def left_out(reason: str) -> tuple[ColumnSchema, None]:
        return replace(column, kind="ignore", reason=reason), None

    own, result, is_free = (
        values[: len(labels)],
        Column(column.name, has_no_codes=column.is_chosen),
        not column.is_chosen,
    )
    if cells is None:
        if is_free and is_counter(column.name, own):
            return left_out(tr(LOOKS_LIKE_AN_ID))
    elif readings := _dates(column, cells.filter(is_used), options):
        order, values[:] = next(iter(readings.items()))
        parts = useful_parts([each[: len(labels)] for each in readings.values()], is_free)
        if not parts:
            return left_out(
                tr("Its dates only follow the row order. To use it, choose its type (--as-date).")
            )
        if not all(np.array_equal(values, each, equal_nan=True) for each in readings.values()):
            notes.append(
                tr(
                    "{column}: the day and the month cannot be told apart, so neither is used. "
                    "To use them, say which comes first (--date-order).",
                    column=column.name,
                )
            )
        last_year = options.last_year or LAST_YEAR
        result = Column(column.name, None, (), parts, order, len(readings) == 1, last_year)
        column = replace(column, kind="date")
    elif is_free and _is_free_text(cells):
        return left_out(
            tr(
                "Nearly every row differs, as with ids or free text. "
                "To use it, choose its type (--as-category)."
            )
        )
    else:
        result, codes = name_categories(cells, column.name, options, notes)
        values[:] = codes[is_used]
    low, high, has_gaps = np.fmin.reduce(values), np.fmax.reduce(values), np.isnan(values).any()
    if np.isnan(low) or result.categories == (MISSING,):
        return left_out(tr("It is empty."))
    if low == high and not has_gaps:
        return left_out(tr("It never changes."))
    readings_of_gaps = (own, _gaps_as_nan(own, result)) if result.categories else (own,)
    if is_free and any(renames_target(each, labels) for each in readings_of_gaps):
        return left_out(
            tr("It only renames the target. To use it, choose its type (--as-category).")
        )
    return column, result


def _gaps_as_nan(values: np.ndarray, column: Column) -> np.ndarray:
    names = column.categories or ()
    return np.where(values == names.index(MISSING), np.nan, values) if MISSING in names else values


def _dates(column: ColumnSchema, cells: Cells, options: TableOptions) -> dict[str, np.ndarray]:
    """A few different dates are categories, such as the rounds of a survey."""
    if column.kind != "date" and (column.is_chosen or cells.n_unique() <= MOST_LEVELS):
        return {}
    texts = cells.str.strip_chars(SPACES).str.to_lowercase()
    is_gap = texts.is_in([*NO_NUMBER, *column.format.marks])
    readings = date_readings(cells, len(cells) - int(is_gap.sum()), options.last_year or LAST_YEAR)
    if column.kind == "date" and not readings:
        raise UserError("{column} does not hold dates.", column=column.name)
    chosen = f"{options.date_order} first"
    return {chosen: readings[chosen]} if chosen in readings else readings


def _is_free_text(cells: Cells) -> bool:
    counts = cells.unique_counts().to_numpy()
    is_varied = len(counts) > max(5, (0.5 if len(counts) > 20 else 0.9) * len(cells))
    return bool(is_varied and counts[counts >= 5].sum() < LEAST_SHARE_REPEATED * len(cells))
