"""Makes a data set from a table file, and from its test file if there is one."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np

from ...data.dataset import Column, Dataset, FileLayout
from ...data.sources import FileSource, TableOptions
from ...support.errors import UserError, some_of
from ...support.progress import Progress, quietly
from ...support.translation import tr, tr_later, tr_n
from ..pixels import are_pixels, joined_images
from .categories import name_categories, name_classes, refuse_if_continuous
from .cells import is_free_text
from .columns import ColumnValues, Marks, read_columns
from .matching import matched_columns
from .schema import (
    FREE_TEXT,
    IMAGE_COLUMNS,
    MOST_CATEGORIES,
    ColumnSchema,
    Schema,
    decimal_marks,
    in_pixel_order,
    infer_schema,
)
from .table_file import open_table


def preview_table(source: FileSource, progress: Progress = quietly) -> Schema:
    with open_table(Path(source.location), source.sheet, progress, top_only=True) as table:
        return infer_schema(table, source)


def read_table(source: FileSource, progress: Progress) -> Dataset:
    path = Path(source.location)
    with open_table(path, source.sheet, progress) as table:
        schema = infer_schema(table, source)
        *used, target = _columns_to_read(schema, source)
        marks = decimal_marks(schema, source.decimal)
        cells_read = read_columns(
            table, schema, [*used, target], marks, progress, skip_footnotes=True
        )
        # Text that only begins after the surveyed rows means reading again.
        if turned := [each for each in cells_read.mostly_text if not each.is_chosen]:
            used = [replace(each, kind="category") if each in turned else each for each in used]
            del cells_read
            cells_read = read_columns(
                table, schema, [*used, target], marks, progress, skip_footnotes=True
            )
            for each in turned:
                cells_read.notes.append(
                    tr("Read {column} as text: much of it is not numbers.", column=each.name)
                )
    notes = [*table.notes, *_choices(schema, source, target), *cells_read.notes]
    layout = FileLayout(tuple(each.name for each in schema.columns), target.name, _usual(marks))
    own_rows = len(cells_read.values)
    if source.test_file:
        test = _read_test_file(source, schema, layout, [*used, target], progress)
        notes += [tr("For testing: {note}", note=note) for note in test.notes]
        cells_read = _joined(cells_read, test)

    values, labels = cells_read.values[:, :-1], cells_read.values[:, -1]
    classes = name_classes(labels, cells_read.texts.pop(len(used)), target.name, notes)
    if (unlabelled := np.isnan(labels)).any():
        notes.append(
            tr_n(
                "Skipped {count:,} row without a {target}.",
                "Skipped {count:,} rows without a {target}.",
                unlabelled.sum(),
                target=target.name,
            )
        )
        own_rows -= int(unlabelled[:own_rows].sum())
        values, labels = values[~unlabelled], labels[~unlabelled]
    if not own_rows:
        raise UserError(
            tr("{name} has no rows with a {target}.", name=path.name, target=target.name)
        )
    dataset = Dataset(path.name, values, labels.astype(np.intp), classes, layout=layout)
    dataset = replace(dataset, test_start=own_rows if source.test_file else None)
    if not cells_read.texts and len(used) == IMAGE_COLUMNS and are_pixels(values):
        images = joined_images(np.split(values, [own_rows]), path.name)
        dataset = replace(dataset, inputs=images, noun="picture")
    else:
        dataset = _with_usable_columns(dataset, used, cells_read.texts, notes)
    return replace(dataset, notes=tuple(notes))


def _columns_to_read(schema: Schema, source: TableOptions) -> list[ColumnSchema]:
    """The features, and then the target."""
    if len(schema.columns) < 2:
        raise UserError(
            tr(
                "{name} has one column. Separate columns by commas, semicolons or tabs.",
                name=schema.name,
            )
        )
    target = schema.target(source.target)
    refuse_if_continuous(target.name, target.cells)
    used = [each for each in schema.columns if each is not target and each.kind != "ignore"]
    used = in_pixel_order(used) if len(used) == IMAGE_COLUMNS else used
    return [*used, replace(target, kind="category")]


def _usual(marks: Marks) -> str | None:
    given = list(marks.values())
    return max(("point", "comma"), key=given.count) if any(given) else None


def _choices(schema: Schema, source: TableOptions, target: ColumnSchema) -> list[str]:
    notes = [] if source.target else [tr("The target is {target}.", target=target.name)]
    if not schema.header_row and source.header_row is None:
        notes.append(tr("There is no header row, so columns are named by number."))
    if titles := schema.skip - bool(schema.header_row and schema.skip):
        notes.append(tr_n("Skipped {count} title row.", "Skipped {count} title rows.", titles))
    alike = defaultdict(list)
    for column in schema.columns:
        if column.reason and column.number != target.number:
            alike[column.kind, column.reason].append(column.name)
    for (kind, reason), names in alike.items():
        done = (
            tr_later("Left out {columns}.")
            if kind == "ignore"
            else tr_later("Read {columns} as categories.")
        )
        notes.append(f"{tr(done, columns=some_of(names, 12))} {reason}")
    return notes


def _read_test_file(
    source: FileSource,
    schema: Schema,
    layout: FileLayout,
    columns: list[ColumnSchema],
    progress: Progress,
) -> ColumnValues:
    wanted = {column.name: column.kind for column in columns}
    path = Path(source.test_file or "")
    with open_table(path, source.test_sheet, progress, usual_sheet=schema.sheet) as table:
        if path.samefile(source.location) and table.sheet == schema.sheet:
            raise UserError(
                tr(
                    "The test rows and the training rows are both in {name}.",
                    name=schema.sheet or path.name,
                )
            )
        reading = TableOptions(header_row=None if schema.header_row else 0)
        its_own = infer_schema(table, reading, wanted)
        marks = decimal_marks(its_own, source.decimal, layout.decimal)
        test = read_columns(
            table, its_own, matched_columns(its_own, wanted, layout), marks, progress
        )
    return replace(test, notes=[*table.notes, *test.notes])


def _joined(train: ColumnValues, test: ColumnValues) -> ColumnValues:
    for place, texts in test.texts.items():
        test.values[:, place] += len(train.texts[place])
        train.texts[place] += texts
    return ColumnValues(np.concatenate([train.values, test.values]), train.texts)


def _with_usable_columns(
    dataset: Dataset, schemas: list[ColumnSchema], texts: dict[int, list[str]], notes: list[str]
) -> Dataset:
    """Turns texts into category codes, and leaves out what nothing can be learnt from."""
    kept = {}
    for place, column in enumerate(schemas):
        values, categories, problem = dataset.inputs[:, place], None, ""
        if place in texts and not column.is_chosen:
            problem = _too_varied(len(texts[place]), len(values))
        if place in texts and not problem:
            categories = name_categories(values, texts[place], column.name, notes)
        if problem := problem or _too_dull(values):
            notes.append(tr("Left out {columns}.", columns=column.name) + " " + problem)
        else:
            kept[place] = Column(column.name, categories)
    if not kept:
        raise UserError(
            " ".join([tr("{name} has no column to learn from.", name=dataset.name), *notes])
        )
    gaps = {each.name: np.isnan(dataset.inputs[:, place]).sum() for place, each in kept.items()}
    if filled := [f"{name} ({count:,})" for name, count in gaps.items() if count]:
        notes.append(
            tr("Empty numbers get the training median: {columns}.", columns=some_of(filled))
        )
    inputs = dataset.inputs[:, list(kept)] if len(kept) < len(schemas) else dataset.inputs
    return replace(dataset, inputs=inputs, columns=tuple(kept.values()))


def _too_varied(distinct: int, rows: int) -> str:
    if distinct > MOST_CATEGORIES:
        return tr(
            "It has {count:,} categories, and the most is {limit}.",
            count=distinct,
            limit=MOST_CATEGORIES,
        )
    return tr(FREE_TEXT) if is_free_text(distinct, rows) else ""


def _too_dull(values: np.ndarray) -> str:
    low, high = np.fmin.reduce(values), np.fmax.reduce(values)
    if np.isnan(low):
        return tr("It is empty.")
    return tr("It never changes.") if low == high else ""
