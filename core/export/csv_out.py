"""CSV that a spreadsheet opens without running anything in it."""

import csv
import re
from collections.abc import Iterable
from typing import TextIO

NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")


def as_text(cell: str) -> str:
    """A leading apostrophe keeps a name from being taken for a formula. Numbers stay numbers."""
    risky = cell.lstrip(" ").startswith(("=", "+", "-", "@", "\t", "\r", "\n"))
    return "'" + cell if risky and not NUMBER.fullmatch(cell.strip()) else cell


def write_rows(out: TextIO, rows: Iterable[Iterable[object]]) -> None:
    safe = ([as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    write_safe_rows(out, safe)


def write_safe_rows(out: TextIO, rows: Iterable[Iterable[object]]) -> None:
    """For rows whose texts have been through `as_text`."""
    csv.writer(out, lineterminator="\n").writerows(rows)
