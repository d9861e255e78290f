"""A table's feature map as ONNX nodes. They follow `TableFeatures._own_features`."""

import itertools
from collections.abc import Collection, Iterable, Sequence

import numpy as np

from ...readers.tables.cells import NO_CATEGORY
from ...readers.tables.numbers import NO_NUMBER, NumberFormat
from ..onnx_builder import Graph
from ..scaler import Scaler
from .fitted_column import UNSEEN, Encoding, FittedColumn

# A mean this many spreads from zero leaves too few of a float32's digits for the spread.
MOST_FLOAT_SPREADS, MOST_FLOAT_SIZE = 1000, 1e30
MONTH_OFFSETS = (0, 0, 3, 2, 5, 0, 3, 5, 1, 4, 6, 2, 4)  # for Sakamoto's day of the week


def own_features(
    graph: Graph,
    columns: Sequence[FittedColumn],
    encoding: Encoding,
    form: NumberFormat,
    dtype: type,
) -> str:
    """One matrix if all columns are numbers, and otherwise one input for each column."""
    graph.columns_read, marks = [each.name for each in columns], form.marks
    parts: dict[tuple[str, int], str] = {}  # of the dates, each by its name and its column

    def raw(number: int, column: FittedColumn) -> str:
        if column.codes:
            return graph.cast(_codes(graph, column, marks), dtype)
        if not column.date_order:
            return graph.input(column.name, dtype, 1)
        is_gap, own = _date_parts(graph, column, marks)
        parts.update(
            {(name, number): graph.cast(own[name], dtype) for name, _ in column.date_parts}
        )
        return graph.add("Where", is_gap, graph.constant(np.nan, dtype), graph.constant(0, dtype))

    if all(column.kind == "number" for column in columns):
        values = graph.input("input", dtype, len(columns))
    else:
        values = graph.add("Concat", *itertools.starmap(raw, enumerate(columns)), axis=1)
    is_gap = graph.add("Not", graph.add("Equal", values, values))  # true for NaN

    def or_among(found: str, codes: Iterable[Sequence[float]]) -> str:
        for row in itertools.zip_longest(*codes, fillvalue=np.nan):
            with np.errstate(over="ignore"):  # a code too large for a float32 is infinity too
                is_code = graph.add("Equal", values, graph.constant(row, dtype))
            found = graph.add("Or", found, is_code)
        return found

    is_gap = or_among(is_gap, (form.codes if each.kind == "number" else () for each in columns))
    is_gap = or_among(
        is_gap, (() if each.has_code_features else each.gap_codes for each in columns)
    )
    is_no_value = or_among(is_gap, (each.gap_codes for each in columns))
    typical = graph.constant([each.typical for each in columns], dtype)
    filled = graph.add("Where", is_no_value, typical, values)

    places = [*itertools.product(("value", "gap", "code"), range(len(columns))), *parts]
    place_of = {key: place for place, key in enumerate(places)}
    everything = graph.add(
        "Concat", filled, graph.cast(is_gap, dtype), values, *parts.values(), axis=1
    )
    wanted = zip(encoding.parts.tolist(), encoding.sources.tolist(), strict=True)
    picked = graph.columns(everything, [place_of[key] for key in wanted])
    matches = graph.cast(graph.add("Equal", picked, graph.constant(encoding.equals, dtype)), dtype)
    return graph.add("Where", graph.constant(np.isnan(encoding.equals)), picked, matches)


def float_type(scaler: Scaler, encoding: Encoding) -> type:
    is_year = encoding.parts == "year"  # which is exact
    spreads = np.abs(scaler.offset * scaler.factor)[: len(is_year)]
    is_far_out = spreads[~is_year].max(initial=0) > MOST_FLOAT_SPREADS
    sizes = np.abs([*scaler.offset, *np.ravel(scaler.factor), *np.ravel(1 / scaler.factor)])
    return np.float64 if is_far_out or sizes.max() > MOST_FLOAT_SIZE else np.float32


def _spelled(names: Iterable[str]) -> list[str]:
    """Each as it may be written: in another case, after a space, or with Windows' line ends."""
    cased = {case(name) for name in names for case in (str, str.lower, str.upper, str.title)}
    cased |= {f"{name}.0" for name in cased if name.isdecimal()}
    return sorted(
        {each for name in cased for each in (name, f" {name}", name.replace("\n", "\r\n"))}
    )


def _codes(graph: Graph, column: FittedColumn, marks: Collection[str]) -> str:
    spellings = _spelled(
        [*(column.categories or ()), *dict(column.spellings), *NO_CATEGORY, *marks]
    )
    numbers = np.nan_to_num(column.codes_of(spellings, marks)[0], nan=UNSEEN).astype(int)
    codes = dict(zip(spellings, numbers.tolist(), strict=True))
    return graph.look_up(graph.input(column.name, object, 1), codes, UNSEEN)


def _date_parts(
    graph: Graph, column: FittedColumn, marks: Collection[str]
) -> tuple[str, dict[str, str]]:
    """Whether text such as "2024-12-31" or "2024-12-31 23:59" is missing, and its parts."""
    graph.opset = 20  # the first that can split text

    def pieces(text: str, mark: str, count: int, padding: str = "") -> list[str]:
        padded = graph.add("StringConcat", text, graph.constant(padding, object))
        split = graph.add("StringSplit", padded, delimiter=mark)
        return [
            graph.add("Gather", split, graph.constant(n, np.int64), axis=2) for n in range(count)
        ]

    def by(operator: str, values: str, number: int) -> str:
        return graph.add(operator, values, graph.constant(number, np.int64))

    text = graph.input(column.name, object, 1)
    gaps = dict.fromkeys(_spelled([*NO_NUMBER, "NaT", *marks]), 1)
    is_gap = graph.cast(graph.look_up(text, gaps, 0), bool)
    typical = graph.constant(str(np.datetime64(int(column.typical), "s")), object)
    text = graph.add("Where", is_gap, typical, text)
    before_t, after_t = pieces(text, "T", 2, "T0")
    spaced = graph.add("StringConcat", before_t, graph.constant(" ", object))
    joined = graph.add("StringConcat", spaced, after_t)
    date, time = pieces(joined, " ", 2)
    year, month, day, hour = (
        graph.cast(each, np.int64) for each in (*pieces(date, "-", 3), *pieces(time, ":", 1))
    )
    for half, start in (("am", 0), ("pm", 12)):
        is_half = graph.add("RegexFullMatch", text, pattern=rf"(?i).*\d *{half}.*")
        hour = graph.add("Where", is_half, by("Add", by("Mod", hour, 12), start), hour)
    # Looking the day up makes 31-12-2024 an error, where it would pass as the year 31.
    day = graph.add("Gather", graph.constant(np.arange(32), np.int64), day)
    y = graph.add("Sub", year, graph.cast(by("Less", month, 3), np.int64))
    offset = graph.add("Gather", graph.constant(MONTH_OFFSETS, np.int64), month)
    days = graph.add("Add", day, offset)
    for operator, years in (("Add", 1), ("Add", 4), ("Sub", 100), ("Add", 400)):
        days = graph.add(operator, days, by("Div", y, years))
    weekday = by("Add", by("Mod", by("Add", days, 6), 7), 1)
    return is_gap, {"year": year, "month": month, "weekday": weekday, "hour": hour}
