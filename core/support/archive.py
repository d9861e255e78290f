"""Opens `.npz` files that may be damaged, foreign or far larger than they look."""

import zipfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from .errors import UserError
from .files import reporting_read_failure
from .progress import Cancelled


@contextmanager
def open_archive(
    path: Path, size_limit: Callable[[int], int]
) -> Iterator[Mapping[str, np.ndarray]]:
    """The arrays in a file. `size_limit` maps its size on disk to the most it may unpack to."""
    with reporting_read_failure(path), path.open("rb") as file:
        if not zipfile.is_zipfile(file):
            raise UserError(
                "{name} is not a run file or a NumPy file, or it is damaged.", name=path.name
            )
        try:
            with np.lib.npyio.NpzFile(file, allow_pickle=False) as arrays:
                assert arrays.zip
                unpacked = sum(entry.file_size for entry in arrays.zip.infolist())
                if unpacked > (limit := size_limit(path.stat().st_size)):
                    raise UserError(
                        "{name} unpacks to {size:,.0f} MB, and its limit is {limit:,.0f} MB.",
                        name=path.name,
                        size=unpacked / 1e6,
                        limit=limit / 1e6,
                    )
                yield arrays
        except UserError, Cancelled:
            raise
        except Exception as error:  # zipfile, zlib and NumPy each have their own kinds
            raise UserError("{name} is damaged: {cause}.", name=path.name, cause=error) from error
