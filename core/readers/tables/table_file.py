"""Opens a CSV, Excel or Parquet file as blocks of rows."""

import codecs
import gzip
import re
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO, cast

from ...data import limits
from ...data.dataset import FileLayout
from ...data.sources import TableOptions
from ...support.errors import UserError
from ...support.files import reporting_read_failure
from .blocks import TableFile
from .parquet import open_parquet, parquet_parts
from .plain_text import CHUNK_BYTES, open_text
from .workbook import open_workbook

WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".tab", ".data", ".gz", *WORKBOOKS, ".parquet", ".pq")
SIGNATURES = {"workbook": rb"PK\x03\x04|\xd0\xcf\x11\xe0", "parquet": rb"PAR1"}
OTHER_FORMATS = {
    "ARFF": rb"(?i)(\s*%[^\n]*\n)*\s*@relation\b",
    "SPSS": rb"\$FL[23]",
    "Stata": rb"<stata_dta>|[\x66-\x73][\x01\x02]\x01\x00",
    "SAS": rb"\x00{12}\xc2\xea\x81\x60|HEADER RECORD\*{7}",
    "R": rb"RD[AX][23]\n|X\n\x00\x00",
    "MATLAB": rb"MATLAB \d",
    "NumPy .npy": rb"\x93NUMPY",
    "pickle": rb"\x80[\x02-\x05]",
    "Feather": rb"ARROW1|FEA1",
    "HDF5": rb"\x89HDF",
    "SQLite": rb"SQLite format",
    "PDF": rb"%PDF-",
    "bzip2, xz or 7z": rb"BZh\d1AY|\xfd7zXZ|7z\xbc\xaf",
    "JSON": rb'\s*(\[\s*[\[{]|\{\s*")',
    "HTML or XML": rb"(?i)\s*<(\?xml|!doctype|html|table|meta|head)\b",
    "LIBSVM": rb"(\S+( \d+:\S+)+ *\r?\n){3}",
}


@contextmanager
def open_table(
    path: Path, options: TableOptions, like: FileLayout | None = None
) -> Iterator[TableFile]:
    """`like` is the training file's layout, which settles what this file leaves open."""
    like = like or FileLayout()
    if path.is_dir() and (parts := parquet_parts(path)):
        yield from open_parquet(parts, path.name, options.new_rules)
        return
    with reporting_read_failure(path), ExitStack() as stack:
        file: BinaryIO = stack.enter_context(path.open("rb"))
        limits.BYTES.check(path.name, path.stat().st_size)
        if not file.seekable():  # a pipe can be read only once
            pipe, file = file, stack.enter_context(tempfile.TemporaryFile())
            while file.write(pipe.read(CHUNK_BYTES)):
                limits.BYTES.check(path.name, file.tell())
        try:
            if _start_of(file).startswith(b"\x1f\x8b"):
                file = cast(BinaryIO, stack.enter_context(gzip.open(file)))
            kind = format_of(_start_of(file))
            if kind in OTHER_FORMATS and options.repair:
                raise UserError(
                    "{name} is in {format} format. Save it as CSV, Excel or Parquet.",
                    name=path.name,
                    format=kind,
                )
            if kind == "workbook":
                yield open_workbook(file, path.name, options, like.sheet)
            elif kind == "parquet":
                yield from open_parquet(file, path.name, options.new_rules)
            else:
                table = open_text(file, path.name, options, like.encodings)
                yield table  # which must outlive the file: its text reader would close it
        except EOFError, zlib.error:
            raise UserError(
                "{name} is damaged or cut short. Download it again.", name=path.name
            ) from None


def _start_of(file: BinaryIO) -> bytes:
    file.seek(0)
    start = file.read(50_000)
    file.seek(0)
    return start


def format_of(start: bytes) -> str:
    start, signatures = start.removeprefix(codecs.BOM_UTF8), SIGNATURES | OTHER_FORMATS
    return next((kind for kind in signatures if re.match(signatures[kind], start)), "text")
