"""Data sets, their sources and their splits."""

from .dataset import Dataset
from .sources import (
    BUILT_IN,
    DOWNLOAD_PREFIX,
    BuiltIn,
    Download,
    FileSource,
    Source,
    TableOptions,
    source_for,
)

__all__ = [
    "BUILT_IN",
    "DOWNLOAD_PREFIX",
    "BuiltIn",
    "Dataset",
    "Download",
    "FileSource",
    "Source",
    "TableOptions",
    "source_for",
]
