"""Softmax regression in NumPy, with its data and its runs. Nothing here imports Qt.

Programs may rely on what docs/python.md describes. The other names are here for the app.
"""

from .blas import one_blas_thread
from .data.dataset import BUILT_IN, DOWNLOAD_PREFIX, Dataset, DataSource
from .data.download import DOWNLOADS, default_download_folder
from .data.load import check_source, load_dataset
from .errors import Cancelled, Progress, UserError
from .files import RESOURCES, home
from .health import RECENT_BATCHES, is_diverging
from .history import Envelope
from .image_pipeline import ImagePipeline
from .ink import draw_strokes
from .metrics import score
from .model import Model
from .prepare import TrainingData, prepare
from .recipes import PRESETS, Recipe, check_chosen, complete_settings, set_up
from .run import Event, Run
from .run_file import load_model, load_run, save_run
from .settings import SPECS, Settings, Value, describe, format_value
from .table_pipeline import FittedColumn, TablePipeline
from .training import Training, new_run

__all__ = [
    "BUILT_IN",
    "DOWNLOADS",
    "DOWNLOAD_PREFIX",
    "PRESETS",
    "RECENT_BATCHES",
    "RESOURCES",
    "SPECS",
    "Cancelled",
    "DataSource",
    "Dataset",
    "Envelope",
    "Event",
    "FittedColumn",
    "ImagePipeline",
    "Model",
    "Progress",
    "Recipe",
    "Run",
    "Settings",
    "TablePipeline",
    "Training",
    "TrainingData",
    "UserError",
    "Value",
    "check_chosen",
    "check_source",
    "complete_settings",
    "default_download_folder",
    "describe",
    "draw_strokes",
    "format_value",
    "home",
    "is_diverging",
    "load_dataset",
    "load_model",
    "load_run",
    "new_run",
    "one_blas_thread",
    "prepare",
    "save_run",
    "score",
    "set_up",
]
