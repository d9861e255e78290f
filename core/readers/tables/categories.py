"""Turns the texts in a column into numbered categories, and those in the target into classes.

A column arrives as `values`, each the place of a text in `texts`, and is renumbered in place.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from ...data.limits import check_limit
from ...support.errors import UserError
from ...support.translation import tr
from .cells import (
    NO_CATEGORY,
    category_of,
    category_or_missing,
    in_natural_order,
    is_number,
    merged_spellings,
)

MOST_FRACTIONAL_CLASSES = 20
LEAST_SHARE_FOR_NA = 0.1  # "NA" on a few rows is a gap; on many it is a class: North America


def name_categories(
    values: np.ndarray, texts: list[str], column: str, notes: list[str]
) -> tuple[str, ...]:
    return _recode(values, [category_or_missing(text) for text in texts], column, notes)


def name_classes(
    values: np.ndarray, texts: list[str], target: str, notes: list[str]
) -> tuple[str, ...]:
    """A row without a class becomes NaN."""
    counts = _count(values, texts)
    refuse_if_continuous(target, list(counts))
    if len(counts) > max(counts.total() / 2, 10):
        raise UserError(
            tr(
                "The target, {target}, has {values:,} different values in {rows:,} rows. "
                "Choose the column that holds the classes as the target.",
                target=target,
                values=len(counts),
                rows=counts.total(),
            )
        )
    check_limit(target, len(counts), "classes")

    def is_gap(name: str) -> bool:
        is_common = counts[name] >= LEAST_SHARE_FOR_NA * len(values)
        return name.lower() in NO_CATEGORY and not (name == "NA" and is_common)

    if not is_gap("NA"):
        notes.append(
            tr(
                "{column}: “NA” is common, so it is a class. Empty it to skip those rows.",
                column=target,
            )
        )
    names = [None if is_gap(name) else name for name in map(category_of, texts)]
    return _recode(values, names, target, notes)


def refuse_if_continuous(target: str, cells: list[str]) -> None:
    def is_fraction(text: str) -> bool:
        return is_number(text) and not category_of(text).lstrip("-").isdecimal()

    if sum(map(is_fraction, set(cells))) > MOST_FRACTIONAL_CLASSES:
        raise UserError(
            tr(
                "The target, {target}, is continuous, and this model predicts classes. "
                "Choose the column that holds the classes as the target.",
                target=target,
            )
        )


def _count(values: np.ndarray, texts: Sequence[str | None]) -> Counter[str]:
    counts, rows = Counter[str](), np.bincount(values.astype(np.intp), minlength=len(texts))
    for text, count in zip(texts, rows.tolist(), strict=True):
        if text is not None:
            counts[category_of(text)] += count
    return counts


def _recode(
    values: np.ndarray, names: Sequence[str | None], column: str, notes: list[str]
) -> tuple[str, ...]:
    """Replaces each text's place by its category's, or by NaN where its name is None."""
    merged = merged_spellings(_count(values, names))
    for name, usual in [pair for pair in merged.items() if pair[0] != pair[1]][:3]:
        notes.append(
            tr("{column}: read “{name}” as “{usual}”.", column=column, name=name, usual=usual)
        )
    categories = in_natural_order(set(merged.values()))
    codes = {name: code for code, name in enumerate(categories)}
    by_place = np.array([np.nan if name is None else codes[merged[name]] for name in names])
    values[:] = by_place[values.astype(np.intp)]
    return categories
