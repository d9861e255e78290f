"""softmax-gui predict"""

import argparse
import sys
from pathlib import Path

from ..core import data, export, load_model, tr, tr_later
from .console import note, progress_line
from .options import add_reading_arguments

SUMMARY = tr_later("Classify pictures, folders of them or tables with a saved run, and print CSV.")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("run", type=Path, metavar="RUN.npz")
    parser.add_argument("inputs", type=Path, nargs="+", metavar="INPUT")
    tables = parser.add_argument_group(tr("Tables"))
    tables.add_argument(
        "--keep",
        action="append",
        default=[],
        metavar="COLUMN",
        help=tr("Copy a column, such as an id, into the output."),
    )
    add_reading_arguments(tables)


def run(options: argparse.Namespace) -> int:
    reading = data.TableOptions(
        header_row=options.header_row, sheet=options.sheet, decimal=options.decimal
    )
    predictions = export.Predictions(load_model(options.run), sys.stdout, reading, options.keep)
    with progress_line() as progress:
        report = predictions.write(options.inputs, progress)
    for text in (*report.notes, *report.failures):
        note(text)
    return 2 if report.failures else 0
