"""Classify pictures, folders of them or tables with a saved run, and print CSV."""

import argparse
import sys
from pathlib import Path

from ..core import DataSource, Predictions, load_run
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
    model = load_run(options.run).model
    reading = DataSource(
        "", header_row=options.header_row, sheet=options.sheet, decimal=options.decimal
    )
    with progress_line() as progress:
        report = Predictions(model, sys.stdout, reading, options.keep).write(
            options.inputs, progress
        )
    for text in (*report.notes, *report.failures):
        note(text)
    return 2 if report.failures else 0
