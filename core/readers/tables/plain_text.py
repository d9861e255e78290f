"""Rewrites a text file or a sheet as UTF-8, with one kind of line end and no blank lines."""

import csv
import gzip
import io
import re
import zlib
from pathlib import Path
from typing import BinaryIO, TextIO, cast

import numpy as np

from ...data.limits import check_limit, check_table_size
from ...support.errors import UserError
from ...support.progress import Progress
from ...support.translation import tr

ENCODINGS = ["utf_8", "utf_16", "cp1252", "cp1251", "cp932"]  # those that Excel saves in
CHUNK_BYTES = 2_000_000
BLANK_LINES = re.compile(r"\n(?:\s*\n|\s+\Z)")


def copy_text(path: Path, out: TextIO, progress: Progress, top_only: bool) -> tuple[str, bool]:
    """Returns the delimiter if the file declares one, and whether it has any quotes."""
    delimiter, is_quoted, rows = "", False, 0
    try:
        with path.open("rb") as raw, _unpacking(raw, path) as file:
            text = io.TextIOWrapper(file, _encoding(file, path.name, progress))
            while chunk := text.read(CHUNK_BYTES) + text.readline(CHUNK_BYTES):
                progress(tr("Reading {name}", name=path.name), raw.tell() / path.stat().st_size)
                if not rows:
                    chunk = chunk.lstrip("\ufeff")
                    if declared := re.match(r'"?sep=(.)"? *\n', chunk):  # Excel's convention
                        delimiter, chunk = declared[1], chunk[declared.end() :]
                check_limit(path.name, rows := rows + chunk.count("\n"), "rows")
                check_limit(path.name, file.tell(), "bytes")
                if "\0" in chunk:
                    raise UnicodeError
                is_quoted |= '"' in chunk
                out.write(BLANK_LINES.sub("\n", "\n" + chunk)[1:].rstrip("\x1a"))
                if top_only:
                    break
    except UnicodeError:
        raise UserError(
            tr(
                "{name} is not a table in a known encoding. Save it as CSV UTF-8 or as .xlsx.",
                name=path.name,
            )
        ) from None
    except (EOFError, zlib.error):
        raise UserError(
            tr("{name} is damaged or cut short. Download it again.", name=path.name)
        ) from None
    return delimiter, is_quoted


def _unpacking(raw: BinaryIO, path: Path) -> BinaryIO:
    return cast(BinaryIO, gzip.open(raw)) if path.suffix.lower() == ".gz" else raw


def _encoding(file: BinaryIO, name: str, progress: Progress) -> str:
    """Judged by the first stretch of lines that is more than ASCII."""
    from charset_normalizer import from_bytes

    rows = 0
    while (sample := file.read(CHUNK_BYTES) + file.readline(CHUNK_BYTES)) and sample.isascii():
        progress(tr("Reading {name}", name=name), None)
        lines = np.count_nonzero(np.frombuffer(sample, np.uint8) == ord("\n"))
        check_limit(name, rows := rows + int(lines), "rows")
        check_limit(name, file.tell(), "bytes")
        check_limit(name, 0 if lines or b"\r" in sample else len(sample), "bytes in a line")
    file.seek(0)
    sample += b"\0" * (len(sample) % 2)  # completes a line end in UTF-16
    matches = from_bytes(sample, cp_isolation=ENCODINGS, threshold=1, preemptive_behaviour=False)
    # Bytes are not valid UTF-8 by chance, however unusual the text.
    return min((each.encoding for each in matches), key="utf_8".__ne__, default="utf_8")


def copy_sheet(path: Path, sheet: str | None, usual: str, out: TextIO) -> tuple[str, list[str]]:
    """The named sheet, else the usual one, else the largest. Returns its name, and any note."""
    from python_calamine import CalamineError, CalamineWorkbook

    check_limit(path.name, path.stat().st_size, "bytes of workbook")
    try:
        with CalamineWorkbook.from_path(path) as book:
            names = book.sheet_names
            if sheet and sheet not in names:
                raise UserError(
                    tr(
                        "{name} has no sheet {sheet}, only {sheets}.",
                        name=path.name,
                        sheet=sheet,
                        sheets=", ".join(names),
                    )
                )
            wanted = [sheet] if sheet else names
            sheets = [book.get_sheet_by_name(name, load_merged_cells=False) for name in wanted]
    except CalamineError as error:
        raise UserError(
            tr("{name} cannot be read as a workbook: {cause}.", name=path.name, cause=error)
        ) from None
    if not (filled := [each for each in sheets if each.height]):
        return "", []
    chosen = max(filled, key=lambda each: (each.name == usual, each.height * each.width))
    check_table_size(path.name, chosen.height, chosen.width)
    csv.writer(out, lineterminator="\n").writerows(
        [int(cell) if isinstance(cell, float) and cell.is_integer() else cell for cell in row]
        for row in chosen.iter_rows()
        if any(cell != "" for cell in row)
    )
    note = tr(
        "Read the sheet {sheet}, the largest of {count}.", sheet=chosen.name, count=len(filled)
    )
    if chosen.name == usual:
        note = tr("Read the sheet {sheet}, as for training.", sheet=chosen.name)
    return chosen.name, [note] if filled[1:] else []
