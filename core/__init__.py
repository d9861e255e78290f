"""Softmax regression in NumPy, with its data and its runs. Nothing here imports Qt.

Programs may rely on what docs/python.md describes. The other names are here for the app.
"""

from typing import TYPE_CHECKING

from .blas import one_blas_thread
from .data.dataset import BUILT_IN, DOWNLOAD_PREFIX, Dataset, DataSource
from .data.download import DOWNLOADS, default_download_folder
from .data.load import check_source, is_table, load_dataset
from .errors import UserError
from .files import RESOURCES, home, replacing, replacing_text
from .images.align import align
from .images.directions import DIRECTIONS, GRID
from .images.drawings import forget_drawing, keep_drawing, kept_drawings
from .images.picture_file import PICTURE_SUFFIXES, read_picture, resized
from .images.pipeline import ImagePipeline
from .insight.explain import NEAR_TIE_ODDS, explain
from .insight.health import RECENT_BATCHES, Hint, diagnose, is_diverging
from .insight.mistakes import Mistakes
from .insight.one_step import Step, follow_step
from .insight.planes import ColumnPlane, ComponentPlane, Plane, most_telling_columns, regions
from .insight.reference import Reference, Solution, fit_reference, judge
from .layers import Linear, Softmax, split_parameters
from .lessons import LESSONS, Lesson
from .metrics import Score, score
from .model import Model, Pipeline
from .optimizers import OPTIMIZERS
from .output.exports import EXPORTS, export
from .output.predictions import Predictions, preview_for
from .parallel import workers_that_give_way
from .prepare import TrainingData, prepare
from .progress import Cancelled, Progress, Result, quietly
from .recipes import (
    PRESETS,
    Recipe,
    applies,
    check_chosen,
    complete_settings,
    set_up,
    values_to_try,
)
from .runs.history import Envelope
from .runs.replay import rewind
from .runs.run import Event, Run, new_id
from .runs.run_file import check_run_destination, is_run_file, load_model, load_run, save_run
from .runs.run_store import RunStore
from .runs.training import Training, new_run
from .settings import SPECS, Settings, Value, describe, format_value
from .sweeps import SWEEPABLE, Sweep, Trial, best_of, sweep
from .tables.fitted_column import FittedColumn
from .tables.pipeline import TablePipeline
from .tables.read import preview_table
from .tables.survey import KINDS, ColumnSurvey, Survey
from .tables.table_file import TABLE_SUFFIXES, WORKBOOKS
from .trainer import Trainer

if TYPE_CHECKING:
    from .estimator import SoftmaxClassifier

__all__ = [
    "BUILT_IN",
    "DIRECTIONS",
    "DOWNLOADS",
    "DOWNLOAD_PREFIX",
    "EXPORTS",
    "GRID",
    "KINDS",
    "LESSONS",
    "NEAR_TIE_ODDS",
    "OPTIMIZERS",
    "PICTURE_SUFFIXES",
    "PRESETS",
    "RECENT_BATCHES",
    "RESOURCES",
    "SPECS",
    "SWEEPABLE",
    "TABLE_SUFFIXES",
    "WORKBOOKS",
    "Cancelled",
    "ColumnPlane",
    "ColumnSurvey",
    "ComponentPlane",
    "DataSource",
    "Dataset",
    "Envelope",
    "Event",
    "FittedColumn",
    "Hint",
    "ImagePipeline",
    "Lesson",
    "Linear",
    "Mistakes",
    "Model",
    "Pipeline",
    "Plane",
    "Predictions",
    "Progress",
    "Recipe",
    "Reference",
    "Result",
    "Run",
    "RunStore",
    "Score",
    "Settings",
    "Softmax",
    "SoftmaxClassifier",
    "Solution",
    "Step",
    "Survey",
    "Sweep",
    "TablePipeline",
    "Trainer",
    "Training",
    "TrainingData",
    "Trial",
    "UserError",
    "Value",
    "align",
    "applies",
    "best_of",
    "check_chosen",
    "check_run_destination",
    "check_source",
    "complete_settings",
    "default_download_folder",
    "describe",
    "diagnose",
    "explain",
    "export",
    "fit_reference",
    "follow_step",
    "forget_drawing",
    "format_value",
    "home",
    "is_diverging",
    "is_run_file",
    "is_table",
    "judge",
    "keep_drawing",
    "kept_drawings",
    "load_dataset",
    "load_model",
    "load_run",
    "most_telling_columns",
    "new_id",
    "new_run",
    "one_blas_thread",
    "prepare",
    "preview_for",
    "preview_table",
    "quietly",
    "read_picture",
    "regions",
    "replacing",
    "replacing_text",
    "resized",
    "rewind",
    "save_run",
    "score",
    "set_up",
    "split_parameters",
    "sweep",
    "values_to_try",
    "workers_that_give_way",
]


def __getattr__(name: str) -> object:
    if name == "SoftmaxClassifier":  # on first use, because scikit-learn is slow to import
        from .estimator import SoftmaxClassifier

        return SoftmaxClassifier
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
