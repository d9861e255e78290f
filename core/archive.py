"""Opens `.npz` files that may be damaged, foreign or far larger than they look."""

import zipfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from .errors import UserError
from .files import reporting_failure
from .progress import Cancelled


@contextmanager
def open_archive(
    path: Path, kind: str, size_limit: Callable[[int], int]
) -> Iterator[Mapping[str, np.ndarray]]:
    """The arrays in a file. `size_limit` maps its size on disk to the most it may unpack to."""
    with reporting_failure(f"Could not open {path}"), path.open("rb") as file:
        if not zipfile.is_zipfile(file):
            raise UserError(f"{path.name} is not a {kind}, or it is damaged: its end is missing.")
        try:
            with np.lib.npyio.NpzFile(file, allow_pickle=False) as arrays:
                assert arrays.zip
                unpacked = sum(entry.file_size for entry in arrays.zip.infolist())
                if unpacked > (limit := size_limit(path.stat().st_size)):
                    raise UserError(
                        f"{path.name} unpacks to {unpacked / 1e6:,.0f} MB, "
                        f"and the limit for this {kind} is {limit / 1e6:,.0f} MB."
                    )
                yield arrays
        except (UserError, Cancelled):
            raise
        except Exception as error:  # zipfile, zlib and NumPy each have their own kinds
            raise UserError(f"{path.name} is damaged: {error}.") from error
