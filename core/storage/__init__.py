"""What is kept on disk: run files, the store of runs, and taught drawings."""

from .drawings import forget_drawing, keep_drawing, kept_drawings, start_run
from .run_file import check_run_destination, is_run_file, load_run, save_run
from .run_store import RunStore

__all__ = [
    "RunStore",
    "check_run_destination",
    "forget_drawing",
    "is_run_file",
    "keep_drawing",
    "kept_drawings",
    "load_run",
    "save_run",
    "start_run",
]
