"""Reads cells as numbers, for files and for programs alike."""

import math
import re
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .cells import NO_CATEGORY, SPACES, Cells

NO_NUMBER = (*NO_CATEGORY, "none", "nat", "-", "--", "−", "–", "—", ".")
FULL_WIDTH = [chr(0xFEE0 + ord(each)) for each in "0123456789.-"]
DECORATION = f"[{SPACES}'’$€£¥%]"
LIMIT = r"[<>≤≥]=? ?[\d.,]+"  # such as "<0.1"
_NUMBER = r"^[-+]?((\d+|[1-9]\d{{0,2}}({group}\d{{3}})+)({mark}\d*)?|{mark}\d+)([eE][-+]?\d+)?$"

# What a cell gives if it holds no finite number. An empty one gives NaN.
WORD, INFINITE = math.inf, -math.inf
UNCLEAR = -sys.float_info.min  # a number with a comma that could be either mark


def lack_percent_signs(cells: Iterable[object], values: np.ndarray) -> np.ndarray:
    """In a column of percentages: the cells without a sign, if one is too large for a fraction."""
    is_bare = np.array(["%" not in str(cell) for cell in cells], bool) & np.isfinite(values)
    limit = 2 if is_bare[np.isfinite(values)].all() else 1  # 1.05 may be Excel's 105 %
    return is_bare & (np.abs(values[is_bare]) > limit).any()


@dataclass(frozen=True)
class NumberFormat:
    decimal: str | None = "point"  # or "comma", or None if nothing says which it is
    marks: tuple[str, ...] = ()  # further texts that mean a missing value
    repair: bool = False  # whether "<0.1" is 0.1, and full-width digits count
    all_percent: bool = False  # whether 56 is 56 %

    def parse(self, cells: Cells, index: np.ndarray | None = None) -> np.ndarray:
        """The numbers in all cells, or in those at `index`."""
        plain, index = cells, np.arange(len(cells)) if index is None else index
        if self.decimal == "comma" and not cells.dtype.is_numeric():
            plain = cells.str.replace_many([".", ","], ["x", "."])
        # Nearly every cell is plain, and never gets as far as the patterns.
        parsed = plain.cast(float, strict=False)
        values = parsed.fill_null(np.nan).to_numpy().take(index)
        values[np.isinf(values)] = INFINITE
        for code in self.codes:
            values[values == code] = np.nan
        if self.all_percent:
            values /= 100
        places = np.flatnonzero(np.isnan(values))
        if len(places) and not cells.dtype.is_numeric():
            odd = cells.gather(index[places])
            if (stripped := odd.str.strip_chars(SPACES)).equals(odd):
                values[places] = self._parse_decorated(odd)
            else:
                values[places] = self.parse(stripped)
        return values

    @cached_property
    def codes(self) -> list[float]:
        """The marks that are numbers."""
        numbers = (each for each in self.marks if re.fullmatch(r"-?\d+([.,]\d+)?", each))
        return [float(each.replace(",", ".")) for each in numbers]

    def _parse_decorated(self, cells: Cells) -> np.ndarray:
        values = np.full(len(cells), np.nan)
        is_filled = ~cells.str.to_lowercase().is_in([*NO_NUMBER, *self.marks])
        cells = cells.filter(is_filled)
        bare = cells
        if self.repair:
            bare = bare.str.replace_many(FULL_WIDTH, list("0123456789.-"))
            bare = bare.str.replace("^[<>≤≥]=?", "")
        bare = bare.str.replace_all(DECORATION, "").str.replace("−", "-")
        # Accountants write a minus as brackets, and zero as "$ -".
        bare = bare.str.replace(r"^\((.*)\)$", "-$1").str.replace("^-$", "0")
        group, mark = (r"\.", ",") if self.decimal == "comma" else (",", r"\.")
        plain = bare.str.replace_all(group, "").str.replace(mark, ".").cast(float, strict=False)
        is_number = bare.str.contains(_NUMBER.format(group=group, mark=mark)) & plain.is_not_null()
        is_percent = cells.str.contains("%").to_numpy() | self.all_percent
        numbers = plain.to_numpy() / np.where(is_percent, 100, 1)
        numbers[~is_number.to_numpy()] = WORD
        if not self.decimal:
            numbers[bare.str.contains(r"^[-+]?[0-9.,]*,[0-9.,]*$").to_numpy()] = UNCLEAR
        values[is_filled.to_numpy()] = numbers
        return values
