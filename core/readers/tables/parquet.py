"""Reads a Parquet file, with what pandas has noted in it about its index and its categories."""

import json
from collections.abc import Iterator
from typing import BinaryIO

from ...data import limits
from ...support.errors import UserError
from ...support.threads import load_polars
from .blocks import Block, FrameBlock, TableFile
from .cells import Cells, text_series

BLOCK_CELLS = 5_000_000


def open_parquet(file: BinaryIO, name: str, new_rules: bool) -> Iterator[TableFile]:
    load_polars()
    import polars as pl

    try:
        notes = pl.read_parquet_metadata(file).get("pandas", "{}") if new_rules else "{}"
        file.seek(0)
        stored = pl.scan_parquet(file)
        types, rows = stored.collect_schema(), stored.select(pl.len()).collect().item()
        limits.check_table_size(name, rows, len(types))
        pandas, step = json.loads(notes), BLOCK_CELLS // max(len(types), 1) + 1
        index = [each for each in types if each in pandas.get("index_columns", ())]
        # An index that has a name comes first, so that it is not taken for the target.
        names = [each for each in index if not each.startswith("__index_level_")]
        names += [each for each in types if each not in index]
        categories = {
            *(
                each["name"]
                for each in pandas.get("columns", ())
                if each["pandas_type"] == "categorical"
            ),
            *(each for each in types if new_rules and types[each] in (pl.Categorical, pl.Enum)),
        }

        def plain(column: Cells) -> Cells:
            if column.dtype.is_extension():
                return column.ext.storage()
            if column.dtype == pl.Binary and new_rules:
                cells = column.to_list()
                return text_series(
                    (each or b"").decode(errors="backslashreplace") for each in cells
                )
            return column

        def blocks() -> Iterator[Block]:
            for start in range(0, rows, step):
                columns = {each.name: each for each in stored.slice(start, step).collect()}
                yield FrameBlock(start + 1, [plain(columns[each]) for each in names])

        yield TableFile(
            name, blocks, rows, stored_names=names, category_names=frozenset(categories)
        )
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, json.JSONDecodeError) as error:
        cause = str(error).partition("\n")[0]
        raise UserError(
            "{name} cannot be read as a table: {cause}.", name=name, cause=cause
        ) from None
