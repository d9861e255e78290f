"""Makes a data set from a table file, and from its test file if there is one."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from ..data.arrays import as_images
from ..data.dataset import Column, Dataset, DataSource, FileLayout
from ..data.limits import check_limit
from ..errors import Progress, UserError, quietly
from .cells import (
    NO_CATEGORY,
    category_of,
    category_or_missing,
    in_natural_order,
    is_free_text,
    is_number,
    merged_spellings,
)
from .fetch import Fetched, fetch, fetch_like
from .survey import (
    FREE_TEXT,
    IMAGE_COLUMNS,
    MOST_CATEGORIES,
    ColumnSurvey,
    Survey,
    decimal_marks,
    in_pixel_order,
    survey,
)
from .table_file import open_table

MOST_FRACTIONAL_CLASSES = 20


def preview_table(source: DataSource, progress: Progress = quietly) -> Survey:
    with open_table(Path(source.location), source.sheet, progress, top_only=True) as table:
        return survey(table, source)


def read_table(source: DataSource, progress: Progress) -> Dataset:
    path = Path(source.location)
    with open_table(path, source.sheet, progress) as table:
        found = survey(table, source)
        if len(found.columns) < 2:
            raise UserError(
                f"{path.name} has one column. Separate columns by commas, semicolons or tabs."
            )
        target = replace(found.target(source.target), kind="category")
        others = [each for each in found.columns if each.number != target.number]
        used = [each for each in others if each.kind != "ignore"]
        _check_target(target.name, Counter(target.cells), is_whole=False)
        asked = {found.require(name).number for name, _ in source.kinds}
        used = in_pixel_order(used) if len(used) == IMAGE_COLUMNS else used
        marks = decimal_marks(found, source.decimal)
        fetched = fetch(table, found, [*used, target], marks, progress, skip_footnotes=True)
        if turned := {each.number for each in fetched.mostly_text} - asked:  # after the sample
            used = [
                replace(each, kind="category") if each.number in turned else each for each in used
            ]
            del fetched
            fetched = fetch(table, found, [*used, target], marks, progress, skip_footnotes=True)
            fetched.notes += [
                f"Read {each.name} as text: much of it is not numbers."
                for each in used
                if each.number in turned
            ]
    notes = [*table.notes, *_choices(found, source, target, others), *fetched.notes]
    usual_mark = (
        max(("point", "comma"), key=list(marks.values()).count) if any(marks.values()) else None
    )
    layout = FileLayout(tuple(each.name for each in found.columns), target.name, usual_mark)
    own_rows = len(fetched.values)
    if source.test_data:
        fetched = _with_test_file(fetched, source, found, layout, [*used, target], notes, progress)

    classes = _name_classes(fetched, len(used), target.name, notes)
    values, labels = fetched.values[:, :-1], fetched.values[:, -1]
    if (unlabelled := np.isnan(labels)).any():
        notes.append(f"Skipped {unlabelled.sum():,} rows without a {target.name}.")
        own_rows -= int(unlabelled[:own_rows].sum())
        values, labels = values[~unlabelled], labels[~unlabelled]
    if not own_rows:
        raise UserError(f"{path.name} has no rows with a {target.name}.")
    dataset = Dataset(path.name, source, values, labels.astype(np.intp), classes, layout=layout)
    dataset = replace(dataset, test_start=own_rows if source.test_data else None)
    if not fetched.texts.keys() - {len(used)} and looks_like_pixels(values):
        return replace(
            dataset, inputs=as_images(values, path.name), noun="picture", notes=tuple(notes)
        )

    kept = {
        place: column
        for place, each in enumerate(used)
        if (
            column := _usable(
                each, values[:, place], fetched.texts.get(place), each.number in asked, notes
            )
        )
    }
    if not kept:
        raise UserError(" ".join([f"{path.name} has no column to learn from.", *notes]))
    inputs = values[:, list(kept)] if len(kept) < len(used) else values
    return replace(dataset, inputs=inputs, columns=tuple(kept.values()), notes=tuple(notes))


def looks_like_pixels(values: np.ndarray) -> bool:
    if values.shape[1] != IMAGE_COLUMNS or not 0 <= values.min() <= values.max() <= 255:
        return False
    return bool(values.max() <= 1 or not (values[:1000] % 1).any())


def _choices(
    found: Survey, source: DataSource, target: ColumnSurvey, others: list[ColumnSurvey]
) -> list[str]:
    notes = [] if source.target else [f"The target is {target.name}."]
    if not found.header_row and source.header_row is None:
        notes.append("There is no header row, so columns are named by number.")
    if titles := found.skip - bool(found.header_row and found.skip):
        notes.append(f"Skipped {titles} title rows.")
    alike = defaultdict(list)
    for column in others:
        if column.reason:
            alike[column.kind, column.reason].append(column.name)
    for (kind, reason), names in alike.items():
        done = "Left out {}" if kind == "ignore" else "Read {} as categories"
        notes.append(f"{done.format(', '.join(names))}: {reason}.")
    return notes


def _with_test_file(
    train: Fetched,
    source: DataSource,
    found: Survey,
    layout: FileLayout,
    columns: list[ColumnSurvey],
    notes: list[str],
    progress: Progress,
) -> Fetched:
    wanted = {column.name: column.kind for column in columns}
    with open_table(Path(source.test_data or ""), None, progress) as table:
        reading = DataSource(table.name, header_row=None if found.header_row else 0)
        test = fetch_like(
            table, survey(table, reading, wanted), wanted, layout, [], source.decimal, progress
        )
    notes += [f"In {table.name}, {note}" for note in test.notes]
    for place, texts in test.texts.items():
        test.values[:, place] += len(train.texts[place])
        train.texts[place] += texts
    return Fetched(np.concatenate([train.values, test.values]), train.texts)


def _name_classes(fetched: Fetched, place: int, name: str, notes: list[str]) -> tuple[str, ...]:
    values, texts = fetched.values[:, place], fetched.texts[place]
    counts = _count(values, texts)
    _check_target(name, counts, is_whole=True)
    # "NA" on a few rows is a gap; on many it is a class, such as North America.
    gaps = {
        text
        for text, count in counts.items()
        if text.lower() in NO_CATEGORY and (not text or count < 0.1 * len(values))
    }
    return _recode(
        values,
        [None if category_of(text) in gaps else category_of(text) for text in texts],
        name,
        notes,
    )


def _check_target(name: str, counts: Counter[str], is_whole: bool) -> None:
    advice = "Choose the column that holds the classes as the target."
    fractions = sum(
        is_number(text) and not category_of(text).lstrip("-").isdecimal() for text in counts
    )
    if fractions > MOST_FRACTIONAL_CLASSES:
        raise UserError(
            f"The target, {name}, is continuous, and this model predicts classes. {advice}"
        )
    if is_whole and len(counts) > max(counts.total() / 2, 10):
        raise UserError(
            f"The target, {name}, has {len(counts):,} different values in {counts.total():,} "
            f"rows. {advice}"
        )
    if is_whole:
        check_limit(f"The target, {name},", len(counts), "classes")


def _usable(
    column: ColumnSurvey,
    values: np.ndarray,
    texts: list[str] | None,
    asked_for: bool,
    notes: list[str],
) -> Column | None:
    """Turns texts into category codes in place. None means that the column is left out."""
    categories, problem = None, ""
    if texts is not None and len(texts) > MOST_CATEGORIES and not asked_for:
        problem = f"it has {len(texts):,} categories, and the most is {MOST_CATEGORIES}"
    elif texts is not None and is_free_text(len(texts), len(values)) and not asked_for:
        problem = FREE_TEXT
    elif texts is not None:
        names = [category_or_missing(text) for text in texts]
        categories = _recode(values, names, column.name, notes)
    low, high = np.fmin.reduce(values), np.fmax.reduce(values)
    if problem := problem or (
        "it is empty" if np.isnan(low) else "it never changes" if low == high else ""
    ):
        notes.append(f"Left out {column.name}: {problem}.")
        return None
    return Column(column.name, categories)


def _count(values: np.ndarray, texts: Sequence[str | None]) -> Counter[str]:
    counts = Counter[str]()
    for text, count in zip(
        texts, np.bincount(values.astype(np.intp), minlength=len(texts)), strict=True
    ):
        if text is not None:
            counts[category_of(text)] += int(count)
    return counts


def _recode(
    values: np.ndarray, names: Sequence[str | None], column: str, notes: list[str]
) -> tuple[str, ...]:
    """Replaces each text's place by its category's, or by NaN where its name is None."""
    merged = merged_spellings(_count(values, names))
    if changed := [f"“{name}” as “{usual}”" for name, usual in merged.items() if name != usual]:
        notes.append(f"{column}: read {', '.join(changed[:3])}.")
    categories = in_natural_order(set(merged.values()))
    codes = {name: code for code, name in enumerate(categories)}
    values[:] = np.array([np.nan if name is None else codes[merged[name]] for name in names])[
        values.astype(np.intp)
    ]
    return categories
