"""Makes a data set from a table file, and from its test file if there is one."""

import re
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np

from ...data.dataset import Dataset, FileLayout
from ...data.sources import FileSource, TableOptions
from ...support.errors import UserError, skipped, some_of
from ...support.progress import Progress
from ...support.translation import tr, tr_later
from ..pixels import are_pixels, joined_images
from .blocks import TableFile
from .categories import name_classes
from .cells import Cells, gap_marks
from .columns import ColumnValues, read_columns
from .copies import copied_columns
from .dependence import GROUP_NAMES, TIME_NAMES, groups_in, may_be_time, subject_column, time_order
from .matching import open_like
from .numbers import LIMIT
from .schema import (
    IMAGE_COLUMNS,
    ColumnSchema,
    in_pixel_order,
    infer_schema,
    reads_as_numbers,
)
from .table_file import open_table
from .usable import usable_column

NAMES_GROUPS = tr_later("It names the groups, which stay on one side of every split.")


def read_table(source: FileSource, progress: Progress) -> Dataset:
    progress(tr("Reading {name}", name=Path(source.location).name), None)
    with open_table(Path(source.location), source) as table:
        return TableReader(table, source).dataset(progress)


class TableReader:
    def __init__(self, table: TableFile, source: FileSource) -> None:
        self._table, self._source, self.schema = table, source, infer_schema(table, source)
        self._target = replace(self.schema.target(source.target), kind="category", reason="")
        named = [self.schema.require(source.group)] if source.group else []
        self._group = [replace(each, kind="category") for each in named]
        if any(each.number == self._target.number for each in self._group):
            raise UserError(
                "{column} cannot be both the target and the group.", column=source.group
            )
        self._revise([replace(each, kind="ignore", reason=tr(NAMES_GROUPS)) for each in named])
        others = [each for each in self.schema.columns if each.number != self._target.number]
        may_group = not (source.group or source.no_group)
        self._ids = [
            each
            for each in others
            if may_group and GROUP_NAMES.search(each.name) and not TIME_NAMES.fullmatch(each.name)
            if each.kind == "ignore" or not each.is_chosen
        ]
        self._times = [] if source.split == "random" else list(filter(may_be_time, others))
        marks = [each.format.decimal for each in self.schema.columns]
        self._layout = FileLayout(
            tuple(each.name for each in self.schema.columns),
            self._target.name,
            named[0].name if named else "",
            max(("point", "comma"), key=marks.count) if any(marks) else None,
            table.sheet,
            table.delimiter,
            (table.encoding,) if table.encoding else (),
            source.missing,
            source.repair,
            tuple(each.name for each in self.schema.columns if each.is_share),
            source.new_rules,
        )

    def dataset(self, progress: Progress) -> Dataset:
        name, target, source = self._table.name, self._target, self._source
        if len(self.schema.columns) < 2:
            raise UserError(
                "{name} has one column. Separate columns by commas, semicolons or tabs.", name=name
            )
        used, read = self._read(progress)
        own_rows, notes = len(read.rows), read.notes
        first = len(used) + 1 + len(self._group)
        judged = [read.texts.pop(place) for place in range(first, read.values.shape[1])]
        read.values = read.values[:, :first]
        if source.test_file:
            read = _joined(read, self._read_test_file([*used, target, *self._group], progress))
        classes, labels = name_classes(read.texts.pop(len(used)), target.name, source, notes)
        is_labelled, values = ~np.isnan(labels), read.values[:, : len(used)]
        sentence = tr_later("Skipped what has no {target}: {rows}.")
        in_own, in_test = (
            skipped(sentence, read.rows[part][~is_labelled[part]], target=target.name)
            for part in (slice(own_rows), slice(own_rows, None))
        )
        notes += in_own + _for_testing(in_test)
        if not (own_rows := int(is_labelled[:own_rows].sum())):
            raise UserError("{name} has no rows with a {target}.", name=name, target=target.name)
        kept = slice(None) if is_labelled.all() else is_labelled
        marks = gap_marks(source)
        dataset = Dataset(
            name,
            values[kept],
            labels[kept].astype(np.intp),
            classes,
            layout=self._layout,
            row_numbers=read.rows[kept],
            groups=groups_in(read.texts.pop(len(used) + 1), marks)[kept] if self._group else None,
            test_start=own_rows if source.test_file else None,
        )
        judged = [cells.filter(is_labelled[: len(cells)]) for cells in judged]
        dataset = self._with_subjects(dataset, judged[: len(self._ids)])
        dataset = self._with_time_order(dataset, judged[len(self._ids) :])
        if not read.texts and len(used) == IMAGE_COLUMNS and are_pixels(dataset.inputs):
            images = joined_images(np.split(dataset.inputs, [own_rows]), name)
            dataset = replace(dataset, inputs=images, kind="pictures")
        else:
            dataset = self._with_usable_columns(dataset, used, read, is_labelled)
        return replace(dataset, notes=(*self._choices(), *notes, *dataset.notes))

    def _read(self, progress: Progress) -> tuple[list[ColumnSchema], ColumnValues]:
        target, columns = self._target, self.schema.columns
        used = [each for each in columns if each.number != target.number and each.kind != "ignore"]
        used = in_pixel_order(used) if len(used) == IMAGE_COLUMNS else used
        judged = (replace(each, kind="category") for each in (*self._ids, *self._times))
        wanted = [*used, target, *self._group, *judged]
        read = read_columns(self._table, self.schema, wanted, self._source.repair, progress)
        # Text that only begins after the sampled rows means reading again.
        turned = []
        for place, words in read.words.items():
            numbers = read.values[:, place][~np.isnan(read.values[:, place])]
            filled, different = len(numbers) + words.total(), len(np.unique(numbers[:10_000]))
            if not used[place].is_chosen and not reads_as_numbers(filled, different, words):
                reason = tr("Much of it is not numbers. To read it as numbers, use --as-number.")
                turned.append(replace(used[place], kind="category", reason=reason))
        turned += [
            replace(each, kind="category")
            for each, values in zip(used, read.values.T, strict=False)
            if each.kind == "number" and not each.is_chosen and _is_one_value_or_gap(values)
        ]
        if not turned:
            return used, read
        del read
        self._revise(turned)
        return self._read(progress)

    def _with_subjects(self, dataset: Dataset, ids: list[Cells]) -> Dataset:
        """The rows of a test file are left as they are, each a group by itself."""
        named = {column.name: cells for column, cells in zip(self._ids, ids, strict=True)}
        marks = gap_marks(self._source)
        if not (name := subject_column(named, dataset.labels[: dataset.test_start], marks)):
            return dataset
        reason = tr(
            "It looks like an id and repeats, so its rows stay on one side of every split. "
            "To split them freely, use --no-group."
        )
        self._revise([replace(self.schema.require(name), kind="ignore", reason=reason)])
        own = groups_in(named[name], marks)
        groups = np.append(own, own.max() + 1 + np.arange(len(dataset.labels) - len(own)))
        return replace(dataset, groups=groups, layout=replace(dataset.layout, group=name))

    def _with_time_order(self, dataset: Dataset, times: list[Cells]) -> Dataset:
        for column, cells in zip(self._times, times, strict=True):
            if order := time_order(column, cells):
                note = tr(
                    "The rows are in the order of {column}, so tests and folds use later rows than "
                    "training does. To choose them at random, use --split random.",
                    column=column.name,
                )
                return replace(
                    dataset, time_order=order, notes=() if self._source.split else (note,)
                )
        return replace(dataset, time_order=int(self._source.split == "last"))

    def _read_test_file(self, columns: list[ColumnSchema], progress: Progress) -> ColumnValues:
        source, path = self._source, Path(self._source.test_file or "")
        options = TableOptions(
            header_row=None if self.schema.header_row else 0,
            decimal=source.decimal,
            sheet=source.test_sheet,
            missing=source.missing,
            repair=source.repair,
            new_rules=source.new_rules,
        )
        with open_table(path, options, self._layout) as table:
            if path.samefile(source.location) and table.sheet == self._table.sheet:
                raise UserError(
                    "The test rows and the training rows are both in {name}.",
                    name=table.sheet or path.name,
                )
            wanted = {column.name: column.kind for column in columns}
            schema, matched = open_like(table, options, wanted, self._layout)
            return read_columns(table, schema, matched, source.repair, progress)

    def _with_usable_columns(
        self, dataset: Dataset, used: list[ColumnSchema], read: ColumnValues, is_used: np.ndarray
    ) -> Dataset:
        labels = dataset.labels[: dataset.test_start]
        outcomes = [
            usable_column(
                column,
                dataset.inputs[:, place],
                read.texts.get(place),
                is_used,
                labels,
                self._source,
                read.notes,
            )
            if column.name != dataset.layout.group
            else (self.schema.require(column.name), None)
            for place, column in enumerate(used)
        ]
        usable = {place: each for place, (_, each) in enumerate(outcomes) if each}
        copies = (
            copied_columns(dataset.inputs[: len(labels)], usable) if self._source.new_rules else {}
        )
        for place, original in copies.items():
            if not used[place].is_chosen:
                reason = tr(
                    "It only repeats {column}. To use it, choose its type (--as-number or "
                    "--as-category).",
                    column=used[original].name,
                )
                outcomes[place] = replace(used[place], kind="ignore", reason=reason), None
        self._revise([column for column, _ in outcomes])
        if not (kept := {place: each for place, (_, each) in enumerate(outcomes) if each}):
            problem = tr("{name} has no column to learn from.", name=dataset.name)
            raise UserError(" ".join([problem, *self._choices()]))
        for new, old in enumerate(kept):  # in place, since the table may fill much of the memory
            if new != old:
                dataset.inputs[:, new] = dataset.inputs[:, old]
        return replace(dataset, inputs=dataset.inputs[:, : len(kept)], columns=tuple(kept.values()))

    def _revise(self, columns: list[ColumnSchema]) -> None:
        revised = {each.number: each for each in (*self.schema.columns, *columns)}
        self.schema = replace(self.schema, columns=list(revised.values()))

    def _choices(self) -> list[str]:
        source, target = self._source, self._target
        notes = (
            []
            if source.target
            else [
                tr("The target is {target}. To choose another, use --target.", target=target.name)
            ]
        )
        if not self.schema.header_row and source.header_row is None:
            notes.append(
                tr(
                    "There is no header row, so columns are named by number. "
                    "To name one, use --header-row."
                )
            )
        alike = defaultdict(list)
        for column in self.schema.columns:
            if column.reason and column.number != target.number:
                alike[column.kind, column.reason].append(column.name)
        for (kind, reason), names in alike.items():
            if kind == "ignore":
                done = tr_later("Left out {columns}.")
            else:
                done = tr_later("Read {columns} as categories.")
            notes.append(f"{tr(done, columns=some_of(names, 12))} {reason}")
        numeric = (each for each in self.schema.columns if each.kind == "number" and source.repair)
        for column in numeric:
            if limit := re.search(f"(?m)^{LIMIT}$", "\n".join(column.cells)):
                notes.append(
                    tr(
                        "{column}: a value such as “{cell}” is read as its limit.",
                        column=column.name,
                        cell=limit[0],
                    )
                )
        return notes


def _is_one_value_or_gap(values: np.ndarray) -> bool:
    """As in a column of boxes that are ticked or left empty."""
    return bool(np.isnan(values).any() and np.fmin.reduce(values) == np.fmax.reduce(values))


def _for_testing(notes: list[str]) -> list[str]:
    return [tr("In the test data: {note}", note=note) for note in notes]


def _joined(train: ColumnValues, test: ColumnValues) -> ColumnValues:
    for place, cells in train.texts.items():
        cells.append(test.texts[place])
    train.notes += _for_testing(test.notes)
    rows, values = np.append(train.rows, test.rows), np.concatenate([train.values, test.values])
    return replace(train, rows=rows, values=values)
