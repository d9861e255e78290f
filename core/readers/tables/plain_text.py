"""Reads CSV and other delimited text. A row is a line, unless a quoted cell has several."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, BinaryIO, TextIO

import numpy as np

from ...data import limits
from ...data.sources import TableOptions
from ...support.errors import UserError
from ...support.translation import tr
from .blocks import SEPARATOR, Block, TableFile
from .cells import Cells, text_series

CHUNK_BYTES = 3_000_000
SAMPLE_LINES = 200
NOT_ASCII_LINE = re.compile(rb"^[\x01-\x09\x0b-\x7f]*+[\x00\x80-\xff].*", re.M)


def open_text(file: BinaryIO, name: str, options: TableOptions, usual: Sequence[str]) -> TableFile:
    lines, unusual = _scan(file, name)
    encoding, notes = options.encoding or _detected(unusual, usual), []
    try:
        is_unicode = codecs.lookup(encoding).name.startswith("utf")
        text = io.TextIOWrapper(file, encoding)
    except LookupError:
        raise UserError("There is no text encoding called {encoding}.", encoding=encoding) from None
    if unusual and not is_unicode:
        words = re.findall(
            r'[^\s,;|"]*[^\x00-\x7f][^\s,;|"]*', unusual[:2000].decode(encoding, "ignore")
        )
        notes.append(
            tr(
                "The text is not Unicode, and was read as {encoding}, which gives “{word}”. "
                "If that is wrong, choose another encoding (--encoding).",
                encoding=encoding,
                word="".join(words[:1])[:30],
            )
        )
    reader = _Reader(text, name, options.repair)
    return TableFile(
        name,
        reader.blocks,
        lines,
        notes,
        delimiter=reader.delimiter,
        encoding="" if is_unicode else encoding,
    )


def _scan(file: BinaryIO, name: str) -> tuple[int, bytes]:
    """Checks the limits. Returns the most lines that there can be, and some that are not ASCII."""
    lines, unusual = 1, b""
    while chunk := file.read(CHUNK_BYTES) + file.readline(limits.LINE.most):
        ends = int(np.count_nonzero(np.frombuffer(chunk, np.uint8) == ord("\n")))
        ends += chunk.count(b"\r") - chunk.count(b"\r\n") if b"\r" in chunk else 0
        limits.ROWS.check(name, (lines := lines + ends) - 2)
        limits.BYTES.check(name, file.tell())
        limits.LINE.check(name, 0 if ends else len(chunk))
        if not unusual and (not chunk.isascii() or b"\0" in chunk):
            unusual = b"\n".join(NOT_ASCII_LINE.findall(chunk)[:2000])
    return lines, unusual


def _detected(unusual: bytes, usual: Sequence[str]) -> str:
    """A file that is not Unicode is taken to be like the training file, if that was not either."""
    import chardet

    era = chardet.EncodingEra.MODERN_WEB
    found = chardet.detect(unusual, encoding_era=era, prefer_superset=True, compat_names=False)
    encoding = found["encoding"] or "utf-8"
    return usual[0] if len(usual) == 1 and not encoding.startswith("utf") else encoding


def _lines_of(chunk: str) -> Cells:
    return text_series([chunk]).str.split("\n").explode(empty_as_null=True)


class _Reader:
    def __init__(self, text: TextIO, name: str, checks_quotes: bool) -> None:
        self._text, self._name, self._checks_quotes = text, name, checks_quotes
        with self._from_the_start():
            top = self._chunk().lstrip("\ufeff")
        lines = [line for line in top.split("\n", SAMPLE_LINES)[:SAMPLE_LINES] if line.strip()]
        if not lines:
            raise UserError("{name} is empty.", name=name)
        self._declared = re.match(r'"?sep=(.)"? *\n', top)  # Excel's convention. It hides the line.
        # An apostrophe is the quote only if it starts cells and pairs up on every line.
        starts_cells = any(re.search(r"(^|[,;\t| ])'", line) for line in lines)
        is_paired = not any('"' in line or line.replace(r"\'", "").count("'") % 2 for line in lines)
        self._quote = "'" if starts_cells and is_paired else '"'
        if re.search(r'(?m)(^|[,;\t|])"[^"\n]*$', "\n".join(lines)):  # some lines are parts of rows
            lines = [line for line in lines if not line.count('"') % 2] or lines
        widths = {mark: self._usual_width(lines, mark) for mark in "\t;|,"}
        # With decimal commas a comma splits the lines too, so a tie goes to the other marks.
        best = max(widths, key=lambda mark: widths[mark][1])
        is_spaced = not widths[best][1] and self._usual_width(lines, " ")[0] > 2
        self.delimiter = self._declared[1] if self._declared else " " if is_spaced else best
        self._width = self._usual_width(lines, self.delimiter)[0]
        self._usual_numbers = np.median(list(map(self._count_numbers, lines)))

    def blocks(self) -> Iterator[Block]:
        with self._from_the_start():
            row, line = 1, 1 + bool(self._declared and self._text.readline())
            while chunk := self._chunk():
                if row == 1:
                    chunk = chunk.lstrip("\ufeff")
                chunk = chunk.rstrip("\x1a").removesuffix("\n")
                lines, delimiter = _lines_of(chunk), self.delimiter
                limits.LINE.check(self._name, lines.str.len_bytes().to_numpy().max())
                if self._quote in chunk and self._has_plain_quotes(lines):
                    parts = chunk.split(self._quote)  # which are outside and inside them in turn
                    parts[::2] = [part.replace(delimiter, SEPARATOR) for part in parts[::2]]
                    lines, delimiter = _lines_of("".join(parts)), SEPARATOR
                if delimiter == " " or (self._quote in chunk and delimiter != SEPARATOR):
                    rows, used = self._split_quoted(chunk.replace(SEPARATOR, " ").split("\n"), line)
                    block = Block.of_rows(row, rows)
                else:
                    block = Block.of_lines(row + np.arange(len(lines)), lines, delimiter)
                    used = len(lines)
                limits.COLUMNS.check(self._name, block.widths.max())
                row, line = row + len(block.rows), line + used
                yield block

    def _has_plain_quotes(self, lines: Cells) -> bool:
        """Whether quotes only enclose whole cells, and no cell holds a quote or a line break."""
        quote, mark = self._quote, rf"\x{ord(self.delimiter):02x}"
        cell = rf"({quote}[^{quote}\x1f]*{quote}|[^{quote}{mark}\x1f]*)"
        return self.delimiter in ",;|\t" and lines.str.contains(f"^{cell}({mark}{cell})*$").all()

    def _split_quoted(self, lines: list[str], first_line: int) -> tuple[list[list[str]], int]:
        """Rows, and how many lines they took. The last row may go on into further lines."""
        count, rows = len(lines), []

        def all_lines() -> Iterator[str]:
            yield from (line + "\n" for line in lines[:count])
            while line := self._text.readline(CHUNK_BYTES):
                lines.append(line.removesuffix("\n"))
                yield line.replace(SEPARATOR, " ")

        reader, start = self._csv(all_lines(), self.delimiter), 0
        try:
            while start < count:
                rows.append(next(reader))
                if reader.line_num > start + 1 and self._checks_quotes:
                    self._check_multiline(lines[start : reader.line_num])
                start = reader.line_num
        except csv.Error:
            # Tab-separated files often have no quoting, which shows in lines that are whole rows.
            plain = [line.split("\t") for line in lines]
            if self.delimiter == "\t" and all(len(row) == self._width for row in plain if any(row)):
                return plain, len(plain)
            raise UserError(
                "A quote on line {line} of {name} is not closed, and would hide the rows after "
                "it. Remove it, or close it.",
                line=first_line + start,
                name=self._name,
            ) from None
        return rows, start

    def _check_multiline(self, lines: list[str]) -> None:
        """A later stray quote can close an earlier one, with whole rows between them."""
        next(self._csv(lines, self.delimiter, strict=True))
        are_rows = [
            line.count(self.delimiter) + 1 >= self._width
            and self._count_numbers(line) >= self._usual_numbers / 2
            for line in lines
            if line.strip()
        ]
        least = 2 if self._usual_numbers else 3  # two lines of words may well be an address
        if self._width > 1 and len(are_rows) >= least and sum(are_rows) > 0.75 * len(are_rows):
            raise csv.Error

    def _count_numbers(self, line: str) -> int:
        cells = line.split(self.delimiter, 100)[:100]
        return sum(bool(re.fullmatch(r"\W*\d[\d.,]*\W*", cell[:40])) for cell in cells)

    def _csv(self, lines: Iterable[str], delimiter: str, strict: bool = False) -> Any:
        if delimiter == " ":  # as R writes it, with a backslash before a quote inside a cell
            lines = (line.strip().replace(r"\"", '""') for line in lines)
        elif self._quote == "'":  # as Weka does
            lines = (line.replace(r"\'", "''") for line in lines)
        return csv.reader(
            lines, delimiter=delimiter, quotechar=self._quote, skipinitialspace=True, strict=strict
        )

    def _usual_width(self, lines: list[str], delimiter: str) -> tuple[int, int]:
        """The commonest number of cells in a line, and how many lines have it if it is over 1."""
        widths = Counter[int]()
        for line in lines:
            with suppress(csv.Error):  # a cell that is too long
                widths[len(next(self._csv([line], delimiter)))] += 1
        width, count = max(widths.items(), key=lambda each: each[::-1], default=(1, 0))
        return width, count if width > 1 else 0

    def _chunk(self) -> str:
        chunk = self._text.read(CHUNK_BYTES) + self._text.readline(CHUNK_BYTES)
        if "\0" in chunk:
            raise UnicodeError
        return chunk

    @contextmanager
    def _from_the_start(self) -> Iterator[None]:
        self._text.seek(0)
        try:
            yield
        except UnicodeError:
            raise UserError(
                "{name} is not a table in the text encoding {encoding}. Choose its encoding "
                "(--encoding), or save it as CSV UTF-8.",
                name=self._name,
                encoding=self._text.encoding,
            ) from None
