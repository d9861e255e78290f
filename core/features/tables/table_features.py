"""The feature map for tables: it fills gaps, encodes categories and scales."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import Any, ClassVar, Self

import numpy as np

from ...data import limits
from ...data.dataset import Dataset, FileLayout
from ...data.sources import TableOptions
from ...readers.tables.blocks import TableFile
from ...readers.tables.cells import gap_marks
from ...readers.tables.columns import ColumnValues
from ...readers.tables.dates import PARTS
from ...readers.tables.matching import open_like
from ...readers.tables.numbers import NumberFormat, lack_percent_signs
from ...readers.tables.schema import ColumnSchema, Schema
from ...support.errors import UserError, some_of
from ...support.matrices import in_blocks
from ...support.progress import Progress
from ...support.translation import tr, tr_later
from ..feature_map import FeatureMap, FeatureMatrix, Recipe
from ..onnx_builder import Graph
from ..scaler import NO_SCALING, Scaler
from . import dependence
from .expansion import Expansion, OwnFeatures
from .fitted_column import UNSEEN, Encoding, FittedColumn
from .fitting import MOST_ROWS_FOR_GAIN, fit_columns, outlier_gains
from .new_rows import cells_of, encode_texts
from .onnx_columns import float_type, own_features
from .polynomial import Polynomial
from .rbf import Rbf
from .splines import Splines

PART_NAMES = {
    "year": tr_later("year"),
    "month": tr_later("month"),
    "weekday": tr_later("weekday"),
    "hour": tr_later("hour"),
}


EXPANSIONS = {each.tag: each for each in (Polynomial, Splines, Rbf)}
SAMPLE_ROWS, SAMPLE_CELLS = 10_000, 2_000_000  # that an expansion is fitted on


@dataclass(frozen=True)
class TableFeatures(FeatureMap):
    columns: tuple[FittedColumn, ...]
    scaler: Scaler
    layout: FileLayout = field(default_factory=FileLayout)
    expansion: Expansion | None = None
    dependent: tuple[str, ...] = ()  # the columns of which one follows exactly from others

    tag = "table"
    methods: ClassVar = {"linear": tr_later("Linear")} | {
        tag: each.label for tag, each in EXPANSIONS.items()
    }

    @classmethod
    def fit(
        cls, dataset: Dataset, train: np.ndarray, recipe: Recipe, progress: Progress
    ) -> tuple[Self, FeatureMatrix]:
        scaling = recipe.scaling
        draft = cls(fit_columns(dataset, train, scaling), NO_SCALING, dataset.layout)
        limits.FEATURES.check(dataset.name, draft.width)
        if draft.width <= dependence.MOST_FEATURES:
            own = draft.unscaled(dataset.inputs[train[:: len(train) // dependence.MOST_ROWS + 1]])
            places = dependence.dependent_columns(own, draft.encoding)
            draft = replace(draft, dependent=tuple(draft.columns[each].name for each in places))
        # Dividing a rare category by its tiny spread would let a few rows outweigh the rest.
        standardised = np.isnan(draft.encoding.equals)
        if recipe.features != "linear":
            sample = draft.sample_of(dataset.inputs, train)
            expansion = EXPANSIONS[recipe.features].fit(sample, recipe.terms)
            draft = replace(draft, expansion=expansion)
            standardised = np.append(standardised, expansion.needs_standardising(standardised))
        limits.FEATURE_VALUES.check(dataset.name, draft.width * len(dataset.inputs))
        blocks = (dataset.inputs[rows] for rows in in_blocks(train, draft.width))
        scaler = Scaler.fit(map(draft.unscaled, blocks), scaling, standardised=standardised)
        fitted = replace(draft, scaler=scaler)
        matrix = fitted.transform(dataset.inputs)
        is_small = scaling == "standardise" and len(train) < MOST_ROWS_FOR_GAIN
        count = len(draft.own_names)
        if is_small and (gains := outlier_gains(matrix[train, :count])).max() > 1:
            gains = np.append(gains, np.ones(draft.width - count))
            fitted = replace(draft, scaler=Scaler(scaler.offset, scaler.factor * gains))
            matrix = fitted.transform(dataset.inputs)
        return fitted, FeatureMatrix(matrix, dataset.labels)

    def sample_of(self, inputs: np.ndarray, train: np.ndarray) -> OwnFeatures:
        is_number = np.isnan(self.encoding.equals)
        count = min(len(train), SAMPLE_ROWS, max(200, SAMPLE_CELLS // len(is_number)))
        own = self._own_features(inputs[np.random.default_rng(0).choice(train, count, False)])
        fitted = Scaler.fit([own], "standardise", standardised=is_number)
        standardiser = Scaler(fitted.offset * is_number, fitted.factor)
        return OwnFeatures(standardiser, standardiser.apply(own), is_number, self.encoding.sources)

    @property
    def method(self) -> str:
        return self.expansion.tag if self.expansion else "linear"

    @property
    def is_plane(self) -> bool:
        """Whether its inputs are two numbers."""
        return [column.kind for column in self.columns] == ["number"] * 2

    @property
    def is_consistent(self) -> bool:
        has_orders = all(
            each.date_order in ("", "day first", "month first") for each in self.columns
        )
        return (
            has_orders
            and super().is_consistent
            and self.unscaled(self.typical_input[None]).size == self.width
        )

    @property
    def notes(self) -> list[str]:
        notes = [note for column in self.columns for note in _notes_on(column)]
        if gaps := [column.name for column in self.columns if column.has_gaps]:
            text = tr_later("Gaps get the training median and a “was missing” feature: {columns}.")
            notes.append(tr(text, columns=some_of(gaps)))
        return notes

    @property
    def weights_caveat(self) -> str:
        text = tr_later("{columns} depend exactly on each other, so they share their effect.")
        return tr(text, columns=some_of(self.dependent, 8)) if self.dependent else ""

    @cached_property
    def number_format(self) -> NumberFormat:
        marks = gap_marks(self.layout)
        return NumberFormat(self.layout.decimal or "point", marks, self.layout.repair)

    @property
    def typical_input(self) -> np.ndarray:
        return np.array([column.typical for column in self.columns])

    @cached_property
    def sources(self) -> list[tuple[int, ...]]:
        """For each feature, the places of the columns that it is computed from."""
        own = self.encoding.sources.tolist()
        columns_of = cache(lambda inputs: tuple(sorted({own[each] for each in inputs})))
        added = map(columns_of, self.expansion.inputs if self.expansion else ())
        return [*((column,) for column in own), *added]

    @cached_property
    def feature_names(self) -> list[str]:
        return self.own_names + (self.expansion.names(self.own_names) if self.expansion else [])

    @property
    def feature_formulas(self) -> list[str]:
        own = self.own_names
        return own + (self.expansion.definitions(own) if self.expansion else [])

    @cached_property
    def own_names(self) -> list[str]:
        """The names of the features that come straight from the columns, which come first."""
        return [feature.name for column in self.columns for feature in column.features]

    @property
    def added_features(self) -> int:
        return self.width - len(self.own_names)

    @property
    def parts(self) -> tuple[list[str], np.ndarray]:
        """Features that come from the same columns are one part."""
        numbers = {columns: n for n, columns in enumerate(dict.fromkeys(self.sources))}
        return list(map(self._part_name, numbers)), np.array(
            [numbers[each] for each in self.sources]
        )

    def _part_name(self, columns: tuple[int, ...]) -> str:
        if len(columns) > 2:
            return tr("all columns together")
        first, *others = (self.columns[each].name for each in columns)
        return tr("{first} with {second}", first=first, second=others[0]) if others else first

    def by_column(self, amounts: np.ndarray) -> np.ndarray:
        """One amount for each feature, added up over those that come from each column alone."""
        alone = [columns[0] if len(columns) == 1 else len(self.columns) for columns in self.sources]
        return np.bincount(alone, amounts)[: len(self.columns)]

    def is_in_range(self, inputs: np.ndarray) -> np.ndarray:
        low, high = np.array([(each.low, each.high) for each in self.columns]).T
        is_absurd = np.zeros(len(inputs), bool)
        for number in np.flatnonzero(((inputs < low) | (inputs > high)).any(axis=0)):
            is_absurd |= self.columns[number].is_absurd(inputs[:, number])
        return ~is_absurd

    def doubts(self, inputs: np.ndarray) -> list[tuple[np.ndarray, str]]:
        pairs = zip(self.columns, inputs.T, strict=True)
        return [each for column, values in pairs for each in column.doubts(values) if each[0].any()]

    def is_empty(self, inputs: np.ndarray) -> np.ndarray:
        is_empty = np.ones(len(inputs), bool)
        for column, values in zip(self.columns, inputs.T, strict=True):
            if not (is_empty := is_empty & column.is_empty(values)).any():
                break
        return is_empty

    def table_columns(
        self, table: TableFile, options: TableOptions, keep: Sequence[str]
    ) -> tuple[Schema, list[ColumnSchema]]:
        return open_like(
            table, options, {each.name: each.kind for each in self.columns}, self.layout
        )

    def table_inputs(self, read: ColumnValues, name: str, options: TableOptions) -> np.ndarray:
        encode_texts(self.columns, read, options)
        return read.values[:, : len(self.columns)]

    def parse(self, inputs: Any) -> np.ndarray:
        """From a data frame, a dict of columns, a list of dicts, or rows in the columns' order."""
        cells = cells_of(inputs, [column.name for column in self.columns])
        if len(set(map(np.ndim, cells))) > 1 or len(set(map(len, cells))) > 1:
            raise UserError("The columns must all have the same number of rows.")
        pairs = zip(self.columns, cells, strict=True)
        by_column = [column.parse(each, self.number_format) for column, each in pairs]
        parsed = np.array(by_column, float).T
        is_code = np.isin(parsed, self.number_format.codes) & self._is_number
        parsed[np.isinf(parsed) | is_code] = np.nan
        for column, each, values in zip(self.columns, cells, parsed.T, strict=True):
            if column.name in self.layout.shares and column.kind == "number":
                values[lack_percent_signs(each, values)] /= 100
        return parsed

    def unscaled(self, rows: np.ndarray) -> np.ndarray:
        own = self._own_features(rows)
        return self.expansion.appended_to(own) if self.expansion else own

    def _own_features(self, rows: np.ndarray) -> np.ndarray:
        """Gaps are filled in, and a category is 0 or 1."""
        sources, _, equals, fills = self.encoding
        raw = rows
        if self._irregular:
            rows = rows.copy()
            for number in self._irregular:
                rows[:, number] = self.columns[number].known(rows[:, number])
        values = rows[:, sources]
        is_gap = np.isnan(values)
        np.copyto(values, fills, where=is_gap)
        for part, places in self._places_of_parts.items():
            if part == "gap":
                is_coded = [not self.columns[each].has_code_features for each in sources[places]]
                values[:, places] = np.where(
                    is_coded, is_gap[:, places], np.isnan(raw[:, sources[places]])
                )
            elif part == "code":
                values[:, places] = raw[:, sources[places]]
            else:
                values[:, places] = PARTS[part](values[:, places])
        if not np.isnan(equals).all():
            np.copyto(values, values == equals, where=~np.isnan(equals))
        return values

    def transform(self, inputs: np.ndarray) -> np.ndarray:
        return self.scaler.in_float32(
            map(self.unscaled, in_blocks(inputs, self.width)), len(inputs)
        )

    def add_onnx_nodes(self, graph: Graph) -> str:
        dtype = float_type(self.scaler, self.encoding)
        x = own_features(graph, self.columns, self.encoding, self.number_format, dtype)
        if self.expansion and self.expansion.inputs:
            dtype = np.float64
            x = self.expansion.onnx_appended_to(graph.cast(x, dtype), graph)
        return graph.scaled(x, self.scaler.offset, self.scaler.factor, dtype)

    @cached_property
    def encoding(self) -> Encoding:
        entries = [
            (number, feature.part, feature.equals, UNSEEN if column.codes else column.typical)
            for number, column in enumerate(self.columns)
            for feature in column.features
        ]
        return Encoding(*map(np.array, zip(*entries, strict=True)))

    @cached_property
    def _places_of_parts(self) -> dict[str, np.ndarray]:
        parts = self.encoding.parts
        return {part: np.flatnonzero(parts == part) for part in set(parts.tolist()) - {"value"}}

    @cached_property
    def _irregular(self) -> list[int]:
        """The columns that have gap codes or pooled categories."""
        return [n for n, each in enumerate(self.columns) if each.gap_codes or UNSEEN in each.codes]

    @cached_property
    def _is_number(self) -> np.ndarray:
        return np.array([column.kind == "number" for column in self.columns])


def _notes_on(column: FittedColumn) -> Iterator[str]:
    if column.gap_codes:
        yield tr(
            "{column}: {codes} is far outside the other values, so it gets a feature of its own. "
            "To keep it as a number, use --as-number.",
            column=column.name,
            codes=", ".join(f"{code:.12g}" for code in column.gap_codes),
        )
    if UNSEEN in column.codes:
        yield tr(
            "{column}: the rare categories are pooled, and {count:,} keep their own feature.",
            column=column.name,
            count=len(column.codes) - 1,
        )
    if column.date_parts:
        yield tr(
            "{column}: these parts of its dates are used: {parts}.",
            column=column.name,
            parts=", ".join(tr(PART_NAMES[part]) for part, _ in column.date_parts),
        )
