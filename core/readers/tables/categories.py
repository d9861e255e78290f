"""Turns the texts in a column into numbered categories, and those in the target into classes."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

import numpy as np

from ...data import limits
from ...data.dataset import Column
from ...data.sources import TableOptions
from ...support.errors import UserError
from ...support.translation import tr, tr_later
from .cells import (
    ERROR_MARKS,
    MISSING,
    NO_CATEGORY,
    Cells,
    category_of,
    category_or_missing,
    gap_marks,
    in_natural_order,
    merged_spellings,
    tidy,
)
from .numbers import NumberFormat

MOST_FRACTIONAL_CLASSES = 20
LEAST_SHARE_FOR_NA = 0.1  # "NA" on a few rows is a gap; on many it is a class: North America


def distinct(cells: Cells) -> tuple[list[str], np.ndarray]:
    """A column's different texts, and the place among them of each cell's."""
    from polars import Enum

    texts = cells.unique().sort()
    return texts.to_list(), cells.cast(Enum(texts)).to_physical().to_numpy().astype(np.intp)


def name_categories(
    cells: Cells, name: str, options: TableOptions, notes: list[str]
) -> tuple[Column, np.ndarray]:
    (texts, places), marks = distinct(cells), gap_marks(options)
    names = [category_or_missing(text, marks) for text in texts]
    notes += _errors_in(texts, marks, name)
    if options.new_rules:
        names = [
            each if _is_gap(text, marks) else category_of(text)
            for text, each in zip(texts, names, strict=True)
        ]
        notes += _kept_notes([each for each in names if each != MISSING], name)
    elif options.repair and "na" not in marks and "NA" in (written := list(map(tidy, texts))):
        # Among codes such as EU and AS, it is one too.
        if all(re.fullmatch("[A-Z]{2,5}", each) for each in set(names) - {MISSING}):
            names = [
                "NA" if text == "NA" else each for text, each in zip(written, names, strict=True)
            ]
            notes.append(tr("{column}: “NA” is a category like the other codes.", column=name))
        else:
            notes.append(
                tr("{column}: read “{name}” as “{usual}”.", column=name, name="NA", usual=MISSING)
            )
    categories, codes = _recode(places, names, name, notes)
    pairs = zip(texts, map(int, codes), strict=True)
    spellings = tuple((text, code) for text, code in pairs if text != categories[code])
    return Column(name, categories, spellings), codes[places]


def name_classes(
    cells: Cells, target: str, options: TableOptions, notes: list[str]
) -> tuple[tuple[str, ...], np.ndarray]:
    """A row without a class becomes NaN."""
    advice = tr("Choose the column that holds the classes as the target.")
    values = cells.unique()
    fractions = [NumberFormat(mark).parse(values) for mark in ("point", "comma")]
    if max((each[np.isfinite(each)] % 1 > 0).sum() for each in fractions) > MOST_FRACTIONAL_CLASSES:
        problem = tr(
            "The target, {target}, is continuous, and this model predicts classes.", target=target
        )
        raise UserError(f"{problem} {advice}")
    if len(values) > max(len(cells) / 2, 10):
        problem = tr(
            "The target, {target}, has {values:,} different values in {rows:,} rows.",
            target=target,
            values=len(values),
            rows=len(cells),
        )
        raise UserError(f"{problem} {advice}")
    (texts, places), marks = distinct(cells), gap_marks(options)
    counts = _count(places, written := list(map(category_of, texts)))
    notes += _errors_in(written, marks, target)
    limits.CLASSES.check(target, len(counts))
    least = LEAST_SHARE_FOR_NA * len(cells)
    if options.new_rules:
        least = min(least, max(5, len(cells) / len(counts) / 2))
    common = {name for name in counts if counts[name] >= least and not _is_gap(name, marks)}
    common &= set(counts) if options.new_rules else {"NA"}
    codes_for_gaps = _gaps_among_numbers(counts, marks) if options.repair else []
    notes += _kept_notes(sorted(common), target, codes_for_gaps)
    codes_for_gaps = [each for each in codes_for_gaps if each not in common]
    notes += _missing_notes(codes_for_gaps, target)
    marks += tuple(codes_for_gaps)
    is_gap = (
        category_or_missing(name, marks) == MISSING and name not in common for name in written
    )
    names = [None if gap else name for gap, name in zip(is_gap, written, strict=True)]
    classes, codes = _recode(places, names, target, notes)
    return classes, codes[places]


def _gaps_among_numbers(names: Collection[str], marks: Collection[str]) -> list[str]:
    """Stata's and SAS's dots, and codes such as -99, if the classes are a few small numbers."""
    gaps = [name for name in names if re.fullmatch(r"\.[a-z]?|-9+|99+", name)]
    rest = [
        name for name in names if name not in gaps and category_or_missing(name, marks) != MISSING
    ]
    return gaps if len(rest) > 1 and all(re.fullmatch(r"1?\d|-1", name) for name in rest) else []


def _is_gap(cell: str, marks: Collection[str]) -> bool:
    """Empty, a spreadsheet's error, or what the user has called a gap."""
    return category_of(cell).lower() in ("", "#n/a", MISSING, *marks)


def _kept_notes(names: list[str], column: str, codes: Collection[str] = ()) -> list[str]:
    text = tr_later("{column}: “{name}” is kept as a value. To make it a gap, use --missing.")
    return [
        tr(text, column=column, name=each)
        for each in names
        if each.lower() in (*NO_CATEGORY, *codes)
    ]


def _errors_in(texts: list[str], marks: Collection[str], column: str) -> list[str]:
    errors = [text for text in texts if text.lower() in ERROR_MARKS and text.lower() in marks]
    return _missing_notes(errors, column)


def _missing_notes(cells: list[str], column: str) -> list[str]:
    return [tr("{column}: “{cell}” counts as missing.", column=column, cell=each) for each in cells]


def _count(places: np.ndarray, names: Sequence[str | None]) -> Counter[str]:
    counts = Counter[str]()
    for name, count in zip(names, np.bincount(places).tolist(), strict=True):
        if name is not None:
            counts[name] += count
    return counts


def _recode(
    places: np.ndarray, names: Sequence[str | None], column: str, notes: list[str]
) -> tuple[tuple[str, ...], np.ndarray]:
    """The categories, and the code of each name, which is NaN for None."""
    merged = merged_spellings(_count(places, names))
    for name, usual in [pair for pair in merged.items() if pair[0] != pair[1]][:3]:
        notes.append(
            tr("{column}: read “{name}” as “{usual}”.", column=column, name=name, usual=usual)
        )
    categories = in_natural_order(set(merged.values()))
    codes = {name: code for code, name in enumerate(categories)}
    return categories, np.array([np.nan if name is None else codes[merged[name]] for name in names])
