"""What leaves the app: predictions, CSV and ONNX."""

from .command_line import KIND_FLAGS, flags_for
from .csv_out import csv_text
from .exports import EXPORTS, export_run
from .predictions import Predictions, preview_for
