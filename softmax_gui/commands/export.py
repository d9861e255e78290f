"""softmax-gui export"""

import argparse
from pathlib import Path

from ..core import UserError, export, storage, tr, tr_later

SUMMARY = tr_later(
    "Export a saved run: its model as ONNX, its numbers as CSV, or a report as HTML."
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("run", type=Path, metavar="RUN.npz")
    parser.add_argument("out", type=Path, metavar="OUT.onnx|OUT.csv|OUT.html")
    kinds = parser.add_mutually_exclusive_group()
    kinds.add_argument(
        "--history",
        action="store_true",
        help=tr("Write each batch's scores, and not the coefficients."),
    )
    kinds.add_argument(
        "--points", action="store_true", help=tr("Write the points that the run was trained on.")
    )
    kinds.add_argument(
        "--predictions",
        action="store_true",
        help=tr("Write the answers on the test rows, mistakes first."),
    )


def run(options: argparse.Namespace) -> int:
    asked = [kind for kind in ("history", "points", "predictions") if getattr(options, kind)]
    kinds = asked or ["onnx", "coefficients", "report"]
    by_suffix = {export.EXPORTS[kind]: kind for kind in kinds}
    if not (kind := by_suffix.get(options.out.suffix.lower())):
        raise UserError(
            "{name} must end in one of these: {suffixes}.",
            name=options.out.name,
            suffixes=", ".join(by_suffix),
        )
    export.export_run(storage.load_run(options.run), kind, options.out)
    return 0
