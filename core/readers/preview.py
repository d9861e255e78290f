"""Reads the start of a table, to show how all of it will be read."""

import itertools
from dataclasses import dataclass, replace
from pathlib import Path

from ..data.dataset import Dataset
from ..data.sources import FileSource
from ..support.errors import UserError
from ..support.progress import Progress, quietly
from ..support.translation import tr
from .checks import checked
from .tables.read import TableReader
from .tables.schema import Schema
from .tables.table_file import open_table


@dataclass(frozen=True)
class Preview:
    """How a table will be read. For a long one, this is judged from its first rows."""

    schema: Schema
    dataset: Dataset | None  # of the rows that were read
    notes: tuple[str, ...]
    problem: str  # why it cannot be used as it is


def preview_table(source: FileSource, progress: Progress = quietly) -> Preview:
    with open_table(Path(source.location), source) as table:
        blocks = list(itertools.islice(table.blocks(), 2))
    first, others = blocks[:1], blocks[1:]
    count = sum(len(each.rows) for each in first)
    table = replace(table, blocks=lambda: iter(first), most_rows=count)
    reader = TableReader(table, replace(source, test_data=None, test_sheet=None))
    try:
        dataset = checked(reader.dataset(progress), source)
    except UserError as error:  # which the rest of a long file may put right
        notes = (*table.notes, *reader.schema.notes)
        return Preview(reader.schema, None, notes, "" if others else str(error))
    caveat = tr("These notes are from the first {count:,} rows.", count=count)
    notes = (caveat, *dataset.notes) if others else dataset.notes
    return Preview(reader.schema, dataset, notes, "")
