"""What is kept on disk: run files, the store of runs, and taught drawings."""

from .drawings import Drawing, forget_drawing, keep_drawing, kept_drawings, start_run
from .run_file import check_run_destination, is_run_file, load_run, save_run
from .run_store import RunStore
from .sheet import keep_unfinished_sheet, unfinished_sheet
from .symbols import export_symbols, keep_symbol, kept_symbols, symbols_dataset
