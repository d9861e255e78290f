"""Fits each column of a table to the training rows."""

import itertools
import math
import re

import numpy as np

from ...data.dataset import Column, Dataset
from ...readers.tables.cells import MISSING
from ...readers.tables.dates import PARTS
from ...support.errors import UserError
from .fitted_column import POOLED, UNSEEN, FittedColumn

MOST_SAMPLED_ROWS = 100_000
FEW_CATEGORIES, LEAST_CATEGORY_ROWS = 20, 3  # among more than a few, rarer ones are pooled
MOST_CATEGORIES, MOST_CATEGORY_VALUES = 1000, 200_000_000  # in a column; in all columns and rows
CODE = re.compile(r"-?9+[78]?(\.9+)?|-?(77+|88+)|-[1-9]")  # what people write for a gap
MOST_GAIN, MOST_ROWS_FOR_GAIN = 10, 20_000
MOST_CODES = 3  # at each end of a column's range
# Beyond these sizes, squares overflow or vanish: in doubles if the column is standardised, and
# otherwise in the trainer's floats.
LARGEST, LARGEST_UNSCALED, SMALLEST = 1e150, 1e13, 1e-150


def fit_columns(dataset: Dataset, train: np.ndarray, scaling: str) -> tuple[FittedColumn, ...]:
    categorical = sum(1 for each in dataset.columns if each.categories)
    room = MOST_CATEGORY_VALUES // (len(dataset.labels) * max(categorical, 1))
    most = min(MOST_CATEGORIES, max(FEW_CATEGORIES, room))
    training_values = (each[train] for each in dataset.inputs.T)
    fitted = tuple(
        _fit_categories(column, values, most) if column.categories else _fit_numbers(column, values)
        for column, values in zip(dataset.columns, training_values, strict=True)
    )
    for column in fitted:
        _check_size(column, scaling)
    return fitted


def _fit_categories(column: Column, values: np.ndarray, most: int) -> FittedColumn:
    counts = np.bincount(values.astype(np.intp))
    kept = seen = np.flatnonzero(counts)
    if len(seen) > FEW_CATEGORIES:
        commonest = np.sort(np.argsort(-counts, kind="stable")[:most])
        empty = [code for code in seen if (column.categories or ())[code] == MISSING]
        kept = np.union1d(commonest[counts[commonest] >= LEAST_CATEGORY_ROWS], empty).astype(int)
    names = {int(code): (column.categories or ())[code] for code in kept}
    spellings = tuple(each for each in column.spellings if each[1] in names)
    names |= {UNSEEN: POOLED} if len(kept) < len(seen) else {}
    typical = counts.argmax() if len(kept) else UNSEEN
    return FittedColumn(
        column.name,
        float(typical),
        float(seen[0]),
        float(seen[-1]),
        tuple(names.values()),
        tuple(names),
        spellings,
    )


def _fit_numbers(column: Column, values: np.ndarray) -> FittedColumn:
    known = values[~np.isnan(values)]
    codes = () if column.date_order or column.has_no_codes or not len(known) else _gap_codes(known)
    has_gaps, known = len(known) < len(values), known[~np.isin(known, codes)] if codes else known
    known = known if len(known) else np.zeros(1)
    sample = known[:: len(known) // MOST_SAMPLED_ROWS + 1]
    parts = tuple(
        (part, tuple(map(int, np.unique(PARTS[part](sample))))) for part in column.date_parts
    )
    return FittedColumn(
        column.name,
        float(np.median(sample / 2) * 2),  # halved, so that a sum of two cannot overflow
        float(known.min()),
        float(known.max()),
        has_gaps=has_gaps,
        gap_codes=codes,
        date_parts=parts,
        date_order=column.date_order,
        is_order_known=column.is_order_known,
        last_year=column.last_year,
        has_code_features=True,
    )


def _gap_codes(values: np.ndarray) -> tuple[float, ...]:
    """Repeated values far outside the rest. One that looks like a code need not be as far."""
    if all(
        np.count_nonzero(values == end) < 2 and not CODE.fullmatch(f"{end:.12g}")
        for end in (values.min(), values.max())
    ):
        return ()
    distinct, counts = np.unique(values, return_counts=True)
    at_each_end = itertools.product(range(MOST_CODES + 1), repeat=2)
    for below, above in sorted(at_each_end, key=sum, reverse=True):
        places = [*range(below), *range(len(distinct) - above, len(distinct))]
        rest = distinct[below : max(len(distinct) - above, 0)]
        if len(rest) < 2 or not places or counts[places].max() < 2:
            continue
        usual_count = np.median(counts[below : len(distinct) - above])
        if all(_is_gap_code(distinct[n], counts[n], usual_count, rest) for n in places):
            return tuple(distinct[places].tolist())
    return ()


def _is_gap_code(value: float, count: int, usual_count: float, rest: np.ndarray) -> bool:
    low, high, value = float(rest[0]), float(rest[-1]), float(value)
    distance = max(low - value, value - high)
    far, text = distance / (high - low), f"{value:.12g}"
    are_prices = all(f"{each:.12g}".endswith("9") for each in rest[:50])
    if are_prices or not CODE.fullmatch(text):
        # A few levels that grow ever faster, as doses do, are real values and not codes.
        return far > 5 and count > 1 and len(rest) >= 5 and (len(rest) >= 10 or _is_even(rest))
    if "99" in text and len(rest) >= 10:
        stands_apart = count > 3 * usual_count and distance > np.diff(rest).max() and far > 0.1
        if stands_apart or value < 0 <= low:
            return True
    return far >= 0.75 and (len(rest) > 2 or far > 4)


def _is_even(levels: np.ndarray) -> bool:
    return bool(np.diff(levels).max() <= 2 * np.diff(levels).min())


def outlier_gains(x: np.ndarray) -> np.ndarray:
    """For standardised features: how much larger to make each, if outliers have shrunk the rest.

    L2 would otherwise hide such a feature. That matters less, the more rows there are.
    """
    low, high = np.percentile(x, [25, 75], axis=0)
    usual = (high - low) / 1.35  # the spread that these quartiles would mean without outliers
    needed = np.clip(usual * math.sqrt(max(1, len(x) / 200)), 1 / MOST_GAIN, 1)
    return np.where((usual > 0) & (usual < 1 / 3), 1 / needed, 1)


def _check_size(column: FittedColumn, scaling: str) -> None:
    size = max(abs(column.low), abs(column.high)) if column.kind == "number" else 1
    if size > LARGEST or 0 < size < SMALLEST:
        raise UserError(
            "{column} has values of about {size:.0e}, which are too large or too small to "
            "compute with. Rescale it, or leave it out.",
            column=column.name,
            size=size,
        )
    if size > LARGEST_UNSCALED and scaling != "standardise":
        raise UserError(
            "{column} has values of about {size:.0e}, which need the scaling “standardise”.",
            column=column.name,
            size=size,
        )
