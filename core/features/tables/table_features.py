"""The feature map for tables: it fills gaps, encodes categories and scales."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
from PIL import Image

from ...data.dataset import Dataset, FileLayout
from ...data.limits import check_limit
from ...readers.tables.cells import gap_marks, tidy
from ...readers.tables.dates import PARTS
from ...readers.tables.numbers import NumberFormat, lack_percent_signs
from ...support.errors import UserError, some_of
from ...support.progress import Progress
from ...support.speed.blocks import in_blocks
from ...support.translation import tr, tr_later
from ..recipe import Recipe
from ..scaler import NO_SCALING, Scaler
from .expansion import Expansion, Sample
from .fitted_column import UNSEEN, FittedColumn
from .fitting import MOST_ROWS_FOR_GAIN, fit_columns, outlier_gains
from .polynomial import Polynomial
from .rbf import Rbf
from .splines import Splines

PART_NAMES = {
    "year": tr_later("year"),
    "month": tr_later("month"),
    "weekday": tr_later("weekday"),
    "hour": tr_later("hour"),
}


EXPANSIONS = {each.kind: each for each in (Polynomial, Splines, Rbf)}
SAMPLE_ROWS, SAMPLE_CELLS = 10_000, 2_000_000  # that an expansion is fitted on


class Encoding(NamedTuple):
    """How each feature is made."""

    sources: np.ndarray  # its column
    parts: np.ndarray  # these two are as in a Feature
    equals: np.ndarray
    fills: np.ndarray  # what fills a gap


@dataclass(frozen=True)
class TableFeatures:
    columns: tuple[FittedColumn, ...]
    scaler: Scaler
    layout: FileLayout
    expansion: Expansion | None = None

    kinds: ClassVar[tuple[str, ...]] = ("linear", *EXPANSIONS)
    usual_scaling: ClassVar[str] = "standardise"
    least_l2: ClassVar[float] = 0
    matrix_scaler: ClassVar[None] = None

    @classmethod
    def fit(
        cls,
        dataset: Dataset,
        generated: np.ndarray,
        train: np.ndarray,
        recipe: Recipe,
        progress: Progress,
    ) -> tuple[Self, np.ndarray]:
        scaling = recipe.scaling
        unscaled = cls(fit_columns(dataset, train, scaling), NO_SCALING, dataset.layout)
        check_limit(dataset.name, unscaled.width, "features")
        # Dividing a rare category by its tiny spread would let a few rows outweigh the rest.
        standardised = np.isnan(unscaled.encoding.equals)
        if recipe.kind in EXPANSIONS:
            sample = unscaled.sample_of(dataset.inputs, train)
            expansion = EXPANSIONS[recipe.kind].fit(sample, recipe.terms)
            unscaled = replace(unscaled, expansion=expansion)
            standardised = np.append(standardised, expansion.needs_standardising(standardised))
        check_limit(dataset.name, unscaled.width * len(dataset.inputs), "feature values")
        blocks = (dataset.inputs[rows] for rows in in_blocks(train, unscaled.width))
        scaler = Scaler.fit(map(unscaled.encode, blocks), scaling, standardised=standardised)
        fitted = replace(unscaled, scaler=scaler)
        matrix = fitted.matrix(dataset, generated, progress)
        is_small = scaling == "standardise" and len(train) < MOST_ROWS_FOR_GAIN
        own = len(unscaled.encoding.sources)
        if is_small and (gains := outlier_gains(matrix[train, :own])).max() > 1:
            gains = np.append(gains, np.ones(unscaled.width - own))
            fitted = replace(unscaled, scaler=Scaler(scaler.offset, scaler.factor * gains))
            matrix = fitted.matrix(dataset, generated, progress)
        return fitted, matrix

    def matrix(self, dataset: Dataset, generated: np.ndarray, progress: Progress) -> np.ndarray:
        assert not len(generated), "only pictures are generated"
        return self.transform(dataset.inputs)

    def sample_of(self, inputs: np.ndarray, train: np.ndarray) -> Sample:
        is_number = np.isnan(self.encoding.equals)
        count = min(len(train), SAMPLE_ROWS, max(200, SAMPLE_CELLS // len(is_number)))
        own = self._own_features(inputs[np.random.default_rng(0).choice(train, count, False)])
        fitted = Scaler.fit([own], "standardise", standardised=is_number)
        standardiser = Scaler(fitted.offset * is_number, fitted.factor)
        return Sample(standardiser, standardiser.apply(own), is_number, self.encoding.sources)

    @property
    def kind(self) -> str:
        return self.expansion.kind if self.expansion else "linear"

    @property
    def input_shape(self) -> tuple[int, ...]:
        return (len(self.columns),)

    @property
    def notes(self) -> list[str]:
        notes = []
        for column in self.columns:
            if column.gap_codes:
                codes = ", ".join(f"{code:.12g}" for code in column.gap_codes)
                notes.append(
                    tr(
                        "{column}: {codes} is far outside the other values, and counts as missing.",
                        column=column.name,
                        codes=codes,
                    )
                )
            if UNSEEN in column.codes:
                notes.append(
                    tr(
                        "{column}: the rare categories are pooled, and {count:,} keep their own "
                        "feature.",
                        column=column.name,
                        count=len(column.codes) - 1,
                    )
                )
            if column.date_parts:
                parts = ", ".join(tr(PART_NAMES[part]) for part, _ in column.date_parts)
                notes.append(
                    tr(
                        "{column}: these parts of its dates are used: {parts}.",
                        column=column.name,
                        parts=parts,
                    )
                )
        if gaps := [column.name for column in self.columns if column.has_gaps]:
            notes.append(
                tr(
                    "Gaps get the training median and a “was missing” feature: {columns}.",
                    columns=some_of(gaps),
                )
            )
        return notes

    @cached_property
    def number_format(self) -> NumberFormat:
        marks = gap_marks(self.layout.missing, self.layout.repair)
        return NumberFormat(self.layout.decimal or "point", marks, self.layout.repair)

    @property
    def typical_input(self) -> np.ndarray:
        return np.array([column.typical for column in self.columns])

    @cached_property
    def sources(self) -> list[tuple[int, ...]]:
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
    def width(self) -> int:
        return len(self.feature_names)

    def from_picture(self, picture: Image.Image, name: str) -> np.ndarray:
        raise UserError(tr("{name} is a picture, and this run was trained on a table.", name=name))

    def parse(self, inputs: Any) -> np.ndarray:
        """From a data frame, a dict of columns, a list of dicts, or rows in the columns' order."""
        cells = _cells_of(inputs, [column.name for column in self.columns])
        if len(set(map(np.ndim, cells))) > 1 or len(set(map(len, cells))) > 1:
            raise UserError(tr("The columns must all have the same number of rows."))
        pairs = zip(self.columns, cells, strict=True)
        by_column = [column.parse(each, self.number_format) for column, each in pairs]
        parsed = np.array(by_column, float).T
        is_code = np.isin(parsed, self.number_format.codes) & self._is_number
        parsed[np.isinf(parsed) | is_code] = np.nan
        for column, each, values in zip(self.columns, cells, parsed.T, strict=True):
            if column.name in self.layout.shares and column.kind == "number":
                values[lack_percent_signs(each, values)] /= 100
        return parsed

    def encode(self, rows: np.ndarray) -> np.ndarray:
        """Unscaled features."""
        own = self._own_features(rows)
        return self.expansion.appended_to(own) if self.expansion else own

    def _own_features(self, rows: np.ndarray) -> np.ndarray:
        """Gaps are filled in, and a category is 0 or 1."""
        sources, _, equals, fills = self.encoding
        if self._irregular:
            rows = rows.copy()
            for number in self._irregular:
                rows[:, number] = self.columns[number].known(rows[:, number])
        values = rows[:, sources]
        is_gap = np.isnan(values)
        np.copyto(values, fills, where=is_gap)
        for part, places in self._places_of_parts.items():
            if part == "gap":
                values[:, places] = is_gap[:, places]
            else:
                values[:, places] = PARTS[part](values[:, places])
        if not np.isnan(equals).all():
            np.copyto(values, values == equals, where=~np.isnan(equals))
        return values

    def transform(self, rows: np.ndarray) -> np.ndarray:
        return self.scaler.in_float32(map(self.encode, in_blocks(rows, self.width)), len(rows))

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


def _cells_of(inputs: Any, names: list[str]) -> list[Any]:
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
            tr(
                "Expected rows of {names}, and got the shape {shape}.",
                names=some_of(names, 30),
                shape=array.shape,
            )
        )
    return list(array.T)


def _matching_keys(names: list[str], given: tuple[Any, ...]) -> list[Any]:
    keys = {tidy(key).casefold(): key for key in given} | {tidy(key): key for key in given}
    if missing := [name for name in names if name.casefold() not in keys]:
        raise UserError(tr("These columns are missing: {names}.", names=some_of(missing, 10)))
    return [keys.get(name, keys[name.casefold()]) for name in names]
