"""Reads a Parquet file, with what pandas has noted in it about its index and its categories."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from ...data import limits
from ...support.errors import UserError
from ...support.threads import load_polars
from .blocks import Block, FrameBlock, TableFile
from .cells import Cells, text_series

BLOCK_CELLS = 5_000_000


def parquet_parts(folder: Path) -> list[Path]:
    """The files of one table, as Spark writes them, also in folders such as year=2024."""
    patterns = ("*=*/" * depth + "[!._]*.parquet" for depth in range(4))
    return sorted(part for pattern in patterns for part in folder.glob(pattern))


def open_parquet(file: BinaryIO | list[Path], name: str, new_rules: bool) -> Iterator[TableFile]:
    load_polars()
    import polars as pl

    try:
        first = file[0] if isinstance(file, list) else file
        pandas = json.loads(
            pl.read_parquet_metadata(first).get("pandas", "{}") if new_rules else "{}"
        )
        for column in pandas.get("columns", ()):
            if re.fullmatch(
                r"[+-]\d\d:(?!00)\d\d", (column.get("metadata") or {}).get("timezone") or ""
            ):
                raise UserError(
                    "{column} has a time zone that cannot be read. Convert it to a named zone, "
                    "such as Asia/Kolkata, or save the table as CSV.",
                    column=column["name"],
                )
        if not isinstance(file, list):
            file.seek(0)
        stored = pl.scan_parquet(file, glob=False, hive_partitioning=isinstance(file, list))
        types, rows = stored.collect_schema(), stored.select(pl.len()).collect().item()
        limits.check_table_size(name, rows, len(types))
        step = BLOCK_CELLS // max(len(types), 1) + 1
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
