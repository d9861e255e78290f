"""Chooses the reader for a data source."""

from ..errors import Progress, UserError, quietly
from .builtin import load_builtin
from .dataset import BUILT_IN, DOWNLOAD_PREFIX, Dataset, DataSource
from .download import check_download, load_download


def check_source(source: DataSource, may_download: bool = True) -> None:
    """Refuses at once what plainly cannot be loaded."""
    if source.location.startswith(DOWNLOAD_PREFIX):
        check_download(source, may_download)
    elif source.is_path:
        raise UserError(f"There is no data called {source.location}. Try {', '.join(BUILT_IN)}.")


def load_dataset(source: DataSource, progress: Progress = quietly) -> Dataset:
    check_source(source)
    if source.location in BUILT_IN:
        progress(f"Loading {BUILT_IN[source.location]}", None)
        return load_builtin(source)
    return load_download(source, progress)
