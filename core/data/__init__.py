"""Data sets, their sources and their splits."""

from .dataset import Dataset
from .points import CORNERS, POINT_CLASSES, REACH, Points
from .sources import (
    BUILT_IN,
    DOWNLOAD_PREFIX,
    TOYS,
    BuiltIn,
    Download,
    FileSource,
    Source,
    TableOptions,
    Toy,
    source_for,
)
