"""Makes a data set from a table file, and from its test file if there is one."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np

from ..data.arrays import are_pixels, joined_images
from ..data.dataset import Column, Dataset, DataSource, FileLayout
from ..errors import UserError, some_of
from ..progress import Progress, quietly
from .categories import name_categories, name_classes, refuse_if_continuous
from .cells import (
    is_free_text,
)
from .fetch import Fetched, Marks, fetch
from .matching import matched_columns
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


def preview_table(source: DataSource, progress: Progress = quietly) -> Survey:
    with open_table(Path(source.location), source.sheet, progress, top_only=True) as table:
        return survey(table, source)


def read_table(source: DataSource, progress: Progress) -> Dataset:
    path = Path(source.location)
    with open_table(path, source.sheet, progress) as table:
        found = survey(table, source)
        *used, target = _columns_to_read(found, source)
        marks = decimal_marks(found, source.decimal)
        fetched = fetch(table, found, [*used, target], marks, progress, skip_footnotes=True)
        # Text that only begins after the surveyed rows means reading again.
        if turned := [each for each in fetched.mostly_text if not each.is_chosen]:
            used = [replace(each, kind="category") if each in turned else each for each in used]
            del fetched
            fetched = fetch(table, found, [*used, target], marks, progress, skip_footnotes=True)
            for each in turned:
                fetched.notes.append(f"Read {each.name} as text: much of it is not numbers.")
    notes = [*table.notes, *_choices(found, source, target), *fetched.notes]
    layout = FileLayout(tuple(each.name for each in found.columns), target.name, _usual(marks))
    own_rows = len(fetched.values)
    if source.test_file:
        test = _read_test_file(source, found, layout, [*used, target], progress)
        notes += [f"For testing: {note}" for note in test.notes]
        fetched = _joined(fetched, test)

    values, labels = fetched.values[:, :-1], fetched.values[:, -1]
    classes = name_classes(labels, fetched.texts.pop(len(used)), target.name, notes)
    if (unlabelled := np.isnan(labels)).any():
        notes.append(f"Skipped {unlabelled.sum():,} rows without a {target.name}.")
        own_rows -= int(unlabelled[:own_rows].sum())
        values, labels = values[~unlabelled], labels[~unlabelled]
    if not own_rows:
        raise UserError(f"{path.name} has no rows with a {target.name}.")
    dataset = Dataset(path.name, source, values, labels.astype(np.intp), classes, layout=layout)
    dataset = replace(dataset, test_start=own_rows if source.test_file else None)
    if not fetched.texts and len(used) == IMAGE_COLUMNS and are_pixels(values):
        images = joined_images(np.split(values, [own_rows]), path.name)
        dataset = replace(dataset, inputs=images, noun="picture")
    else:
        dataset = _with_usable_columns(dataset, used, fetched.texts, notes)
    return replace(dataset, notes=tuple(notes))


def _columns_to_read(found: Survey, source: DataSource) -> list[ColumnSurvey]:
    """The features, and then the target."""
    if len(found.columns) < 2:
        advice = "Separate columns by commas, semicolons or tabs."
        raise UserError(f"{found.name} has one column. {advice}")
    target = found.target(source.target)
    refuse_if_continuous(target.name, target.cells)
    used = [each for each in found.columns if each is not target and each.kind != "ignore"]
    used = in_pixel_order(used) if len(used) == IMAGE_COLUMNS else used
    return [*used, replace(target, kind="category")]


def _usual(marks: Marks) -> str | None:
    given = list(marks.values())
    return max(("point", "comma"), key=given.count) if any(given) else None


def _choices(found: Survey, source: DataSource, target: ColumnSurvey) -> list[str]:
    notes = [] if source.target else [f"The target is {target.name}."]
    if not found.header_row and source.header_row is None:
        notes.append("There is no header row, so columns are named by number.")
    if titles := found.skip - bool(found.header_row and found.skip):
        notes.append(f"Skipped {titles} title rows.")
    alike = defaultdict(list)
    for column in found.columns:
        if column.reason and column.number != target.number:
            alike[column.kind, column.reason].append(column.name)
    for (kind, reason), names in alike.items():
        done = "Left out {}" if kind == "ignore" else "Read {} as categories"
        notes.append(f"{done.format(some_of(names, 12))}: {reason}.")
    return notes


def _read_test_file(
    source: DataSource,
    found: Survey,
    layout: FileLayout,
    columns: list[ColumnSurvey],
    progress: Progress,
) -> Fetched:
    wanted = {column.name: column.kind for column in columns}
    path = Path(source.test_file or "")
    with open_table(path, source.test_sheet, progress, usual_sheet=found.sheet) as table:
        if path.samefile(source.location) and table.sheet == found.sheet:
            raise UserError(
                f"The test rows and the training rows are both in {found.sheet or path.name}."
            )
        reading = DataSource(table.name, header_row=None if found.header_row else 0)
        its_own = survey(table, reading, wanted)
        marks = decimal_marks(its_own, source.decimal, layout.decimal)
        test = fetch(table, its_own, matched_columns(its_own, wanted, layout), marks, progress)
    return replace(test, notes=[*table.notes, *test.notes])


def _joined(train: Fetched, test: Fetched) -> Fetched:
    for place, texts in test.texts.items():
        test.values[:, place] += len(train.texts[place])
        train.texts[place] += texts
    return Fetched(np.concatenate([train.values, test.values]), train.texts)


def _with_usable_columns(
    dataset: Dataset, surveys: list[ColumnSurvey], texts: dict[int, list[str]], notes: list[str]
) -> Dataset:
    """Turns texts into category codes, and leaves out what nothing can be learnt from."""
    kept = {}
    for place, column in enumerate(surveys):
        values, categories, problem = dataset.inputs[:, place], None, ""
        if place in texts and not column.is_chosen:
            problem = _too_varied(len(texts[place]), len(values))
        if place in texts and not problem:
            categories = name_categories(values, texts[place], column.name, notes)
        if problem := problem or _too_dull(values):
            notes.append(f"Left out {column.name}: {problem}.")
        else:
            kept[place] = Column(column.name, categories)
    if not kept:
        raise UserError(" ".join([f"{dataset.name} has no column to learn from.", *notes]))
    gaps = {each.name: np.isnan(dataset.inputs[:, place]).sum() for place, each in kept.items()}
    if filled := [f"{name} ({count:,})" for name, count in gaps.items() if count]:
        notes.append(f"Empty numbers get the training median: {some_of(filled)}.")
    inputs = dataset.inputs[:, list(kept)] if len(kept) < len(surveys) else dataset.inputs
    return replace(dataset, inputs=inputs, columns=tuple(kept.values()))


def _too_varied(distinct: int, rows: int) -> str:
    if distinct > MOST_CATEGORIES:
        return f"it has {distinct:,} categories, and the most is {MOST_CATEGORIES}"
    return FREE_TEXT if is_free_text(distinct, rows) else ""


def _too_dull(values: np.ndarray) -> str:
    low, high = np.fmin.reduce(values), np.fmax.reduce(values)
    if np.isnan(low):
        return "it is empty"
    return "it never changes" if low == high else ""
