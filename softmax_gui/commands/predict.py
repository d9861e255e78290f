"""Classify pictures, folders of them or tables with a saved run, and print CSV."""

import argparse
import sys
from pathlib import Path

from ..core import DataSource, Predictions, load_model
from .console import note, progress_line
from .options import add_reading_arguments


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("run", type=Path, metavar="RUN.npz")
    parser.add_argument("inputs", type=Path, nargs="+", metavar="INPUT")
    tables = parser.add_argument_group("tables")
    tables.add_argument(
        "--keep",
        action="append",
        default=[],
        metavar="COLUMN",
        help="carry a column, such as an id, into the output",
    )
    add_reading_arguments(tables)


def run(options: argparse.Namespace) -> int:
    reading = DataSource(
        "", header_row=options.header_row, sheet=options.sheet, decimal=options.decimal
    )
    predictions = Predictions(load_model(options.run), sys.stdout, reading, options.keep)
    with progress_line() as progress:
        report = predictions.write(options.inputs, progress)
    for text in (*report.notes, *report.failures):
        note(text)
    return 2 if report.failures else 0
