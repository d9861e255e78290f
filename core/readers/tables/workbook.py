"""Reads one sheet of an Excel or OpenDocument workbook, as it looks on screen."""

import os
from collections.abc import Iterator
from typing import Any, BinaryIO

from ...data import limits
from ...data.sources import TableOptions
from ...support.errors import UserError
from ...support.translation import tr
from .blocks import SEPARATOR, Block, TableFile

BLOCK_ROWS = 5000


def open_workbook(file: BinaryIO, name: str, options: TableOptions, usual_sheet: str) -> TableFile:
    """The sheet that the options name, else the usual one, else the largest visible one."""
    import python_calamine as calamine

    limits.WORKBOOK.check(name, file.seek(0, os.SEEK_END))
    file.seek(0)
    try:
        with calamine.CalamineWorkbook.from_filelike(file) as book:
            names, shown = book.sheet_names, calamine.SheetVisibleEnum.Visible
            if options.sheet and options.sheet not in names:
                raise UserError(
                    "{name} has no sheet {sheet}, only {sheets}.",
                    name=name,
                    sheet=options.sheet,
                    sheets=", ".join(names),
                )
            visible = [
                each.name
                for each in book.sheets_metadata
                if each.visible == shown or not options.repair
            ]
            wanted = [options.sheet] if options.sheet else visible
            merges = options.repair
            try:
                sheets = [book.get_sheet_by_name(each, load_merged_cells=merges) for each in wanted]
            except calamine.MergedCellsNotSupported:  # in OpenDocument
                merges = False
                sheets = [book.get_sheet_by_name(each, load_merged_cells=False) for each in wanted]
    except calamine.CalamineError:
        raise UserError(
            "{name} cannot be read as a workbook. It is damaged, has a password, or is another "
            "kind of archive, such as a zip file to unpack.",
            name=name,
        ) from None
    if not (filled := [each for each in sheets if each.height]):
        raise UserError("{name} is empty.", name=name)
    sheet = max(filled, key=lambda each: (each.name == usual_sheet, each.height * each.width))
    limits.check_table_size(name, sheet.height, sheet.width)
    try:
        rows: list[Any] = sheet.to_python(preserve_errors=options.repair)
    except OverflowError:
        raise UserError(
            "{name} has a duration that is too long to read. Format that column as numbers.",
            name=name,
        ) from None
    top, left = sheet.start or (0, 0)
    for (first, column), (last, _) in (sheet.merged_cell_ranges or ()) if merges else ():
        if first >= top and 0 <= column - left < sheet.width:  # its value is in its first row only
            for row in rows[first - top + 1 : last - top + 1]:
                row[column - left] = rows[first - top][column - left]

    def blocks() -> Iterator[Block]:
        for start in range(0, len(rows), BLOCK_ROWS):
            texts = (map(_text_of, row) for row in rows[start : start + BLOCK_ROWS])
            yield Block.of_rows(top + start + 1, texts)

    note = tr("Read the sheet {sheet}, one of {count}.", sheet=sheet.name, count=len(names))
    is_a_choice = not options.sheet and (filled[1:] or visible != names)
    return TableFile(name, blocks, len(rows), [note] if is_a_choice else [], sheet=sheet.name)


def _text_of(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return str(cell).replace(SEPARATOR, " ")
