"""Settings, their defaults and presets, and the trainer."""

from .defaults import (
    applies,
    batch_size_note,
    check_chosen,
    complete_settings,
    set_up,
    values_to_try,
)
from .prepare import TrainingData, prepare, preview_with_features, split_rows
from .rows import Rows
from .settings import SPECS, Settings, describe
from .setups import PRESETS, Setup
from .spec import Value, format_value
from .trainer import Trainer
