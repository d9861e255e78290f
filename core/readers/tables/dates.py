"""Reads cells as dates, which are kept as seconds since 1970 in their own local time."""

from collections.abc import Callable, Collection
from datetime import date

import numpy as np

from .categories import distinct
from .cells import SPACES, Cells, text_series

TIME = r"(?i)[ T:]+(?P<hour>\d\d?):(?P<minute>\d\d)[:\d.,]* *(?P<half>[ap]m)?.*$"
CLEAR_FORMATS = ("%Y %m %d", "%d %B %Y", "%d %B %y", "%B %d %Y", "%d%b%Y")
ORDERS = {"day first": ("%d %m %Y", "%d %m %y"), "month first": ("%m %d %Y", "%m %d %y")}
DOTTED = r"^\s*\d\d?\.\d\d?\."  # such a date always has the day first
LEAST_SHARE = 0.9  # of a column's filled cells, for it to hold dates
LAST_YEAR = date.today().year + 5  # that two digits can mean, unless a run says otherwise
PARTS: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "year": lambda seconds: _months(seconds) // 12 + 1970,
    "month": lambda seconds: _months(seconds) % 12 + 1,
    "weekday": lambda seconds: (seconds // 86_400 + 3) % 7 + 1,  # Monday is 1
    "hour": lambda seconds: seconds // 3600 % 24,
}


def _months(seconds: np.ndarray) -> np.ndarray:
    return seconds.astype(np.int64).astype("M8[s]").astype("M8[M]").astype(np.int64)


def dates_in(cells: Cells, order: str, last_year: int) -> np.ndarray:
    """NaN where a cell is no date. `order` says what 01/02/2024 means."""
    if len(cells) > 1000 and cells.n_unique() < len(cells) / 4:  # each day is parsed once
        texts, places = distinct(cells)
        return dates_in(text_series(texts), order, last_year)[places]
    cells = cells.str.strip_chars(SPACES)
    day = cells.str.replace(TIME, "").str.replace_all(r"[-/.,年月日\s]+", " ").str.strip_chars()
    days = np.full(len(cells), np.nan)
    for layout in (*CLEAR_FORMATS, *ORDERS[order]):
        if len(left := np.flatnonzero(np.isnan(days))):
            dates = day.gather(left).str.to_date(layout, strict=False)
            if "%y" in layout:
                dates = dates.dt.offset_by("-100y").zip_with(dates.dt.year() > last_year, dates)
            parsed = dates.to_physical().to_numpy()
            days[left] = np.where(np.abs(parsed) < 100_000, parsed, np.nan)  # and not the year 24
    hour, minute, half = cells.str.extract_groups(TIME).struct.unnest().get_columns()
    hours, minutes = (
        np.nan_to_num(each.cast(float, strict=False).to_numpy()) for each in (hour, minute)
    )
    half = half.str.to_lowercase().fill_null("")
    hours = np.where((half == "").to_numpy(), hours, hours % 12 + 12 * (half == "pm").to_numpy())
    return 86_400 * days + 3600 * hours + 60 * minutes


def date_readings(cells: Cells, filled: int, last_year: int = LAST_YEAR) -> dict[str, np.ndarray]:
    """The dates in whichever orders of day and month fit best, if the cells are dates."""
    top = cells.unique(maintain_order=True).head(200)
    if all(np.isnan(dates_in(top, order, last_year)).mean() > 0.5 for order in ORDERS):
        return {}
    has_dots = top.str.contains(DOTTED).any()
    readings = {
        order: dates_in(cells, order, last_year) for order in list(ORDERS)[: 1 if has_dots else 2]
    }
    counts = {order: int((~np.isnan(each)).sum()) for order, each in readings.items()}
    least = max(*counts.values(), LEAST_SHARE * filled)
    return {order: each for order, each in readings.items() if counts[order] >= least}


def useful_parts(readings: Collection[np.ndarray], may_be_order: bool) -> tuple[str, ...]:
    """Those that vary, are the same in every reading, and do not just follow the row order."""
    known = [each[~np.isnan(each)] for each in readings]
    steps = np.sign(np.diff(known[0]))
    trend = np.sign(steps.sum())
    is_sorted = may_be_order and (steps == -trend).sum() < 0.1 * np.count_nonzero(steps)

    def is_useful(values: np.ndarray, *others: np.ndarray) -> bool:
        cycles = (np.sign(np.diff(values)) == -trend).sum()
        is_clear = all(np.array_equal(values, each) for each in others)
        return bool(is_clear and len(set(values[:100_000])) > 1 and (cycles >= 3 or not is_sorted))

    return tuple(name for name, part in PARTS.items() if is_useful(*map(part, known)))
