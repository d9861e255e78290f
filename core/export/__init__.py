"""What leaves the app: predictions, CSV and ONNX."""

from .exports import EXPORTS, export_run
from .predictions import Predictions
from .table_inputs import preview_for

__all__ = ["EXPORTS", "Predictions", "export_run", "preview_for"]
