"""Classify pictures or folders of them with a saved run, and print CSV."""

import argparse
import sys
from pathlib import Path

from ..core import load_model, write_predictions
from .console import note


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("run", type=Path, metavar="RUN.npz")
    parser.add_argument("inputs", type=Path, nargs="+", metavar="INPUT")


def run(options: argparse.Namespace) -> int:
    report = write_predictions(load_model(options.run), options.inputs, sys.stdout)
    for text in (*report.notes, *report.failures):
        note(text)
    return 2 if report.failures else 0
