"""softmax-gui, without a command: the window."""

import argparse
import math
from pathlib import Path

from ..core import UserError, lessons, readers, runs, storage, tr, tr_later, training
from ..language import chosen_language
from ..state.worker import Pace
from ..ui.system_help import naming_missing_library
from .options import add_setup_arguments, setup_from

SUMMARY = tr_later(
    "Watch a softmax classifier learn, steer it while it learns, and question it afterwards."
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", type=Path, metavar="FILE", help=tr("A saved run, a lesson or data.")
    )
    parser.add_argument(
        "--pace",
        type=_pace,
        metavar="max|BATCHES_PER_SECOND",
        help=tr("How fast to train. The default starts slowly, and speeds up."),
    )
    parser.add_argument("--start", action="store_true", help=tr("Start training at once."))
    add_setup_arguments(parser)


def run(options: argparse.Namespace) -> int:
    first = _first(options)
    with naming_missing_library():
        from ..ui.launch import launch
    return launch(first, options.pace, options.start, options.language or chosen_language())


def _first(options: argparse.Namespace) -> training.Setup | runs.Run | lessons.Lesson:
    file = options.file
    is_lesson = file and lessons.is_lesson_file(file)
    if is_lesson or (file and storage.is_run_file(file)):
        if any(getattr(options, name) is not None for name in (*training.SPECS, "data", "preset")):
            raise UserError(
                "{name} has its own data and settings, so leave those flags out.", name=file.name
            )
        return lessons.load_lesson(file) if is_lesson else storage.load_run(file)
    if file:
        options.data = str(file.absolute())
    setup = setup_from(options)
    readers.check_source(setup.source)
    return setup


def _pace(text: str) -> Pace:
    try:
        pace = math.inf if text == "max" else float(text)
    except ValueError:
        pace = 0
    if not pace >= 0.1:
        raise argparse.ArgumentTypeError(
            tr("It must be max or a number from 0.1 up, not {text!r}", text=text)
        )
    return pace
