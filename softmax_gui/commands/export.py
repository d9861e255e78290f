"""Export a saved run: its model as ONNX, or its coefficients or history as CSV."""

import argparse
from pathlib import Path

from ..core import EXPORTS, UserError, export, load_run


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("run", type=Path, metavar="RUN.npz")
    parser.add_argument("out", type=Path, metavar="OUT.onnx|OUT.csv")
    parser.add_argument(
        "--history", action="store_true", help="in a CSV: each batch, not the coefficients"
    )


def run(options: argparse.Namespace) -> int:
    kinds = ["history"] if options.history else ["onnx", "coefficients"]
    by_suffix = {EXPORTS[kind]: kind for kind in kinds}
    if not (kind := by_suffix.get(options.out.suffix.lower())):
        raise UserError(f"{options.out.name} must end in {' or '.join(by_suffix)}.")
    export(load_run(options.run), kind, options.out)
    return 0
