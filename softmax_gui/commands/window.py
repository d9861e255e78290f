"""Watch a softmax classifier learn, steer it while it learns, and question it afterwards."""

import argparse
import math
from pathlib import Path

from ..control.pace import Pace
from ..core import UserError, check_source, is_run_file, load_run
from .options import add_recipe_arguments, recipe_from


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a saved run, or data")
    parser.add_argument(
        "--pace",
        type=_pace,
        metavar="max|BATCHES_PER_SECOND",
        help="how fast to train (default: slowly at first, then faster)",
    )
    parser.add_argument("--start", action="store_true", help="start training at once")
    add_recipe_arguments(parser)


def run(options: argparse.Namespace) -> int:
    run_file = options.file if options.file and is_run_file(options.file) else None
    if options.file and not run_file:
        options.data = str(options.file.absolute())
    recipe = recipe_from(options)
    check_source(recipe.source)
    first = load_run(run_file) if run_file else recipe
    try:
        from ..ui.launch import launch
    except ImportError as error:
        if ".so" not in str(error):
            raise
        from ..ui.system_help import missing_library

        raise UserError(missing_library(str(error))) from None
    return launch(first, options.pace, options.start)


def _pace(text: str) -> Pace:
    try:
        pace = math.inf if text == "max" else float(text)
    except ValueError:
        pace = 0
    if not pace >= 0.1:
        raise argparse.ArgumentTypeError(f"must be max or a number from 0.1 up, not {text!r}")
    return pace
