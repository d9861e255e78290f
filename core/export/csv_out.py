"""CSV that a spreadsheet opens without running anything in it."""

import codecs
import csv
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import BinaryIO, TextIO

import numpy as np

from ..support.threads import load_polars

NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")


def as_text(cell: str) -> str:
    """A leading apostrophe keeps a name from being taken for a formula. Numbers stay numbers."""
    risky = cell.lstrip(" ").startswith(("=", "+", "-", "@", "\t", "\r", "\n"))
    return "'" + cell if risky and not NUMBER.fullmatch(cell.strip()) else cell


def as_texts(cells: Iterable[str]) -> np.ndarray:
    return np.array(list(map(as_text, cells)), object)


@contextmanager
def csv_text(file: BinaryIO) -> Iterator[TextIO]:
    """UTF-8. Excel needs a byte-order mark to know that, unless all of it is ASCII."""
    with tempfile.TemporaryFile() as draft:
        with open(draft.fileno(), "w", -1, "utf-8", "replace", "", closefd=False) as text:
            yield text
        draft.seek(0)
        if not all(chunk.isascii() for chunk in iter(partial(draft.read, 2**20), b"")):
            file.write(codecs.BOM_UTF8)
        draft.seek(0)
        shutil.copyfileobj(draft, file)


def write_rows(out: TextIO, rows: Iterable[Iterable[object]]) -> None:
    safe = ([as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    csv.writer(out, lineterminator="\n").writerows(safe)


def write_columns(out: TextIO, columns: Iterable[np.ndarray]) -> None:
    """For long results, whose texts have been through `as_text`."""
    load_polars()
    import polars  # ten times as fast as `csv` at writing numbers

    series = [
        polars.Series(each, dtype=polars.String).replace("", None)  # or it would be quoted
        if each.dtype == object
        else polars.Series(each)
        for each in columns
    ]
    out.write(polars.DataFrame(series).write_csv(include_header=False))
