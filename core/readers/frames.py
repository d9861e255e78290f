"""Hands a pandas or polars data frame to the table reader, as a Parquet file."""

import sys
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np

from ..data.sources import FileSource
from ..support.errors import UserError
from ..support.threads import load_polars
from .tables.cells import Cells


def is_frame(value: object) -> bool:
    return _is_a(value, "pandas", "DataFrame") or _is_a(value, "polars", "DataFrame")


def frame_as_file(frame: Any, labels: Any, path: Path) -> FileSource:
    """Writes the file, and says how to read it."""
    load_polars()
    import polars as pl

    names = [str(name) for name in frame.columns]
    if not (names and len(frame)):
        raise UserError("The data frame is empty.")
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise UserError("The data frame has several columns called {name}.", name=repeated[0])
    given = {name: frame[key] for name, key in zip(names, frame.columns, strict=True)}
    columns = {name: _series(column) for name, column in given.items()}
    if labels is None or np.isscalar(labels):
        target = None if labels is None else str(labels)
    else:
        own_name = getattr(labels, "name", None)
        target = "class" if own_name in (None, "") else str(own_name)
        values = _label_series(labels, len(frame))
        while target in columns and not columns[target].equals(values):
            target += "_"
        columns[target] = values
    pl.DataFrame(columns).write_parquet(path, compression="uncompressed")
    # Categories such as 1, 2 and 3 would otherwise be read as numbers.
    declared = (name for name, column in given.items() if name != target and _is_category(column))
    return FileSource(
        str(path), target=target, kinds=tuple((name, "category") for name in declared)
    )


def _is_a(value: object, library: str, kind: str) -> bool:
    """Without importing the library, which need not be installed."""
    return isinstance(value, getattr(sys.modules.get(library), kind, ()))


def _is_category(column: Any) -> bool:
    return type(column.dtype).__name__ in ("CategoricalDtype", "Categorical", "Enum")


def _label_series(labels: Any, rows: int) -> Cells:
    shape = np.asarray(labels, object).shape
    if shape not in ((rows,), (rows, 1)):
        raise UserError(
            "X has {rows:,} rows, so y must name a column or have one label for each. "
            "Its shape is {shape}.",
            rows=rows,
            shape=shape,
        )
    if _is_a(labels, "pandas", "Series") or _is_a(labels, "polars", "Series"):
        return _series(labels)
    return _of_cells(np.asarray(labels, object).ravel().tolist())


def _series(column: Any) -> Cells:
    """Polars' own conversion from pandas would need pyarrow."""
    import polars as pl

    if isinstance(column, pl.Series):
        return _of_cells(column.to_list()) if column.dtype == pl.Object else column
    if column.dtype.kind == "M" and not hasattr(column.dtype, "pyarrow_dtype"):
        return pl.Series(column.dt.tz_localize(None).to_numpy("M8[us]"))  # in its own local time
    if isinstance(column.dtype, np.dtype) and column.dtype.kind in "biuf":
        return pl.Series(column.to_numpy(), nan_to_null=True)
    gaps = column.isna().tolist()
    return _of_cells([None if gap else cell for cell, gap in zip(column, gaps, strict=True)])


def _of_cells(cells: list[Any]) -> Cells:
    """Anything but plain numbers goes as text, which the reader judges as it would a CSV file's."""
    import polars as pl

    cells = [cell.item() if isinstance(cell, np.number | np.bool_) else cell for cell in cells]
    if {type(cell) for cell in cells if cell is not None} in ({bool}, {float}, {int, float}):
        return pl.Series(cells, strict=False)
    return pl.Series([None if cell is None else str(cell) for cell in cells], dtype=pl.String)
