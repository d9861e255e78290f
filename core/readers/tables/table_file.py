"""Opens a CSV, Excel or Parquet file as something that DuckDB can query."""

import csv
import glob
import itertools
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...data.limits import check_limit, check_table_size
from ...support.errors import UserError
from ...support.files import reporting_read_failure
from ...support.progress import Progress, result_of
from ...support.scratch import scratch_folder
from ...support.translation import tr
from .cells import literal, tidy
from .plain_text import CHUNK_BYTES, copy_sheet, copy_text

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
PARQUET = (".parquet", ".pq")
TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".tab", ".data", ".gz", *WORKBOOKS, *PARQUET)
SAMPLE_CELLS, LEAST_SAMPLE_ROWS = 60_000, 60
SNIFF_BYTES = 250_000
QUOTED = re.compile(r'"((?:[^"]|"")*)"')
SPACED_CELL = re.compile(rf"{QUOTED.pattern}(?!\S)|(\S+)")
NUMBER_TYPES = re.compile(r"U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|FLOAT|DOUBLE|DECIMAL\([^)]*\)")


@dataclass
class TableFile:
    name: str
    database: "DuckDBPyConnection"
    scan: Callable[[int], str]  # SQL for its rows after skipping some, in columns c0, c1 and so on
    top: list[list[str]]  # its first rows, as tidy text
    stored_names: list[str] | None = None  # Parquet's, which are not a row
    stored_numbers: frozenset[int] = frozenset()  # columns that need no parsing
    notes: Sequence[str] = ()
    sheet: str = ""
    delimiter: str = ""
    has_row_names: bool = False  # as R writes them: the header has no cell for their column
    sniff: Callable[[int], str] = str  # SQL that asks whether a header follows the skipped rows

    @property
    def is_whole(self) -> bool:
        """Whether `top` holds every row."""
        return len(self.top) < _sample_rows(len(self.top[0]))

    def starts_with_header(self, skip: int) -> bool:
        return bool(self.one_value(self.sniff(skip)))

    def one_value(self, sql: str) -> Any:
        return self.database.execute(sql).fetchall()[0][0]

    def run(self, sql: str, progress: Progress) -> None:
        """A long query, which a raising progress callback interrupts."""
        with ThreadPoolExecutor(1) as thread:
            try:
                query = thread.submit(self.database.execute, sql)
                result_of(query, partial(progress, tr("Reading {name}", name=self.name), None))
            except BaseException:
                self.database.interrupt()
                raise


@contextmanager
def open_table(
    path: Path, sheet: str | None, progress: Progress, top_only: bool = False, usual_sheet: str = ""
) -> Iterator[TableFile]:
    import duckdb

    offline = {"autoinstall_known_extensions": False, "autoload_known_extensions": False}
    with (
        reporting_read_failure(path),
        scratch_folder() as scratch,
        duckdb.connect(config={**offline, "temp_directory": str(scratch)}) as database,
    ):
        path = _spooled(path, scratch) if path.is_fifo() else path
        check_limit(path.name, path.stat().st_size, "bytes")
        database.execute("SET enable_progress_bar = false")
        # This optimizer would work out, for every cell, what only odd cells need.
        database.execute("SET disabled_optimizers = 'common_subexpressions'")
        try:
            if path.suffix.lower() in PARQUET:
                yield _open_parquet(path, database)
            else:
                whole, notes = scratch / "table.csv", list[str]()
                with whole.open("w", encoding="utf-8", newline="") as out:
                    if path.suffix.lower() in WORKBOOKS:
                        sheet, notes = copy_sheet(path, sheet, usual_sheet, out)
                        declared = ",", True
                    else:
                        sheet, declared = "", copy_text(path, out, progress, top_only)
                table = _open_text(path.name, whole, database, *declared)
                yield replace(table, notes=notes, sheet=sheet)
        except duckdb.Error as error:
            cause = re.split(r"\n\s*\n|Possible (fix|[Ss]olution)|The search space", str(error))[0]
            cause = " ".join(cause.split("Error: ", 1)[-1].replace(str(scratch), "").split())
            raise UserError(
                tr("{name} cannot be read as a table: {cause}", name=path.name, cause=cause[:400])
            ) from error


def _spooled(pipe: Path, scratch: Path) -> Path:
    """A copy of what comes through a pipe, which itself can be read only once."""
    (folder := scratch / "piped").mkdir()
    with pipe.open("rb") as source, (folder / pipe.name).open("wb") as copy:
        while copy.write(source.read(CHUNK_BYTES)):
            check_limit(pipe.name, copy.tell(), "bytes")
    return folder / pipe.name


def _open_parquet(path: Path, database: "DuckDBPyConnection") -> TableFile:
    source = f"read_parquet({_exactly(path)}, hive_partitioning = false)"
    stored = database.sql(f"FROM {source}")
    (rows,) = stored.count("*").fetchall()[0]
    check_table_size(path.name, rows, width := len(stored.columns))
    scan = f"{source} AS stored({', '.join(f'c{number}' for number in range(width))})"
    kinds = map(str, stored.types)
    numbers = frozenset(n for n, kind in enumerate(kinds) if NUMBER_TYPES.fullmatch(kind))
    top = _top(database, scan, width)
    return TableFile(path.name, database, lambda _: scan, top, stored.columns, numbers)


def _open_text(
    name: str, whole: Path, database: "DuckDBPyConnection", delimiter: str, is_quoted: bool
) -> TableFile:
    head = whole.with_name("head.csv")
    with whole.open(encoding="utf-8") as text:
        lines = text.readlines(SNIFF_BYTES) + list(itertools.islice(text, 20))
    if not lines:
        raise UserError(tr("{name} is empty.", name=name))
    if _is_spaced(lines):
        tabbed = whole.with_name("tabbed.csv")
        with whole.open(encoding="utf-8") as text, tabbed.open("w", encoding="utf-8") as out:
            csv.writer(out, delimiter="\t", lineterminator="\n").writerows(_split_at_spaces(text))
        return _open_text(name, tabbed, database, "\t", is_quoted)
    head.write_text("".join(lines), "utf-8", newline="")
    check_limit(name, max(map(lines[-1].count, ",;\t|")), "columns")
    delimiter, quote = _dialect(database, head, lines, delimiter)
    marks = {"delim": delimiter, "quote": quote, "escape": quote, "comment": ""}
    dialect = ", ".join(f"{key} = {literal(mark)}" for key, mark in marks.items())
    # At least as many columns as the sample has. A spare one catches rows that are longer still.
    counts = sorted(line.count(delimiter) for line in lines)
    width = min(counts[-1], 2 * counts[len(counts) // 2] + 50) + 1
    columns = ", ".join(f"c{number}: 'VARCHAR'" for number in range(width + 1))
    options = f"{dialect}, auto_detect = false, header = false, columns = {{{columns}}}"
    options += ", null_padding = true, strict_mode = false"
    # DuckDB cannot pad short rows in parallel if a quoted cell might span lines.
    options += f", parallel = {not is_quoted and quote == chr(34)}"

    def scan(skip: int) -> str:
        return f"read_csv({_exactly(whole)}, {options}, skip = {skip})"

    def sniff(skip: int) -> str:
        lenient = f"{dialect}, ignore_errors = true, skip = {skip}"
        return f"SELECT HasHeader FROM sniff_csv({_exactly(head)}, {lenient})"

    top = _top(database, scan(0), width + 1)
    is_short = counts[0] == lines[0].count(delimiter) == counts[min(1, len(counts) - 1)] - 1
    return TableFile(
        name, database, scan, top, sniff=sniff, delimiter=delimiter, has_row_names=is_short
    )


def _is_spaced(lines: list[str]) -> bool:
    """Whether spaces are all that separates the columns."""
    if re.search(r"[,;\t|]", QUOTED.sub("", "".join(lines))):
        return False
    return min(map(len, _split_at_spaces(lines))) > 2


def _split_at_spaces(lines: Iterable[str]) -> Iterator[list[str]]:
    for line in lines:
        cells = SPACED_CELL.findall(line.replace(r"\"", '""'))  # R's way to write a quote
        yield [quoted.replace('""', '"') or bare for quoted, bare in cells]


def _dialect(
    database: "DuckDBPyConnection", head: Path, lines: list[str], declared: str
) -> tuple[str, str]:
    """The delimiter and the quote. The sniffer is asked only what is still open."""
    # With decimal commas a comma would split the lines too, so a mark that is on all of them wins.
    everywhere = (mark for mark in "\t;," if all(mark in line for line in lines))
    delimiter = declared or next(everywhere, "")
    text = "".join(lines)
    quote = "" if "'" in text and '"' not in text else '"'
    if delimiter and quote:
        return delimiter, quote
    known = {"delim": delimiter, "quote": quote, "escape": quote}
    options = "".join(f", {name} = {literal(mark)}" for name, mark in known.items() if mark)
    options += ", comment = '', null_padding = true, ignore_errors = true"
    sniffed = database.sql(f"SELECT Delimiter, Quote FROM sniff_csv({_exactly(head)}{options})")
    delimiter, quote = sniffed.fetchall()[0]
    # An apostrophe quotes only if it pairs up on every line.
    pairs_up = quote == "'" and not any(line.count(quote) % 2 for line in lines)
    return delimiter, quote if pairs_up else '"'


def _sample_rows(width: int) -> int:
    return max(LEAST_SAMPLE_ROWS, SAMPLE_CELLS // width)


def _top(database: "DuckDBPyConnection", scan: str, width: int) -> list[list[str]]:
    count = _sample_rows(width)
    rows = database.sql(f"SELECT COLUMNS(*)::VARCHAR FROM {scan} LIMIT {count}").fetchall()
    return [[tidy(cell) for cell in row] for row in rows]


def _exactly(path: Path) -> str:
    """DuckDB takes a path for a pattern, so that data[1].csv would match data1.csv."""
    return literal(glob.escape(str(path.resolve())))
