"""Train without a window, and print the scores."""

import argparse
import json
from pathlib import Path

import numpy as np
from tqdm import tqdm

from ..core import (
    Run,
    Training,
    TrainingData,
    UserError,
    check_run_destination,
    describe,
    diagnose,
    fit_reference,
    new_run,
    save_run,
)
from .console import load_and_set_up, note, progress_line
from .options import add_recipe_arguments, recipe_from
from .report import Figures, figures_of_reference, figures_of_run, print_figures


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, metavar="RUN.npz", help="save the run")
    parser.add_argument("--reference", action="store_true", help="also fit scikit-learn's solution")
    parser.add_argument("--json", action="store_true", help="print the result as one JSON object")
    add_recipe_arguments(parser)


def run(options: argparse.Namespace) -> int:
    recipe = recipe_from(options)
    if options.out:  # before the work, and not only after it
        check_run_destination(options.out, recipe.source)
    data, settings = load_and_set_up(recipe)
    finished = _train(Training(new_run(data, settings), data))
    if hint := diagnose(finished, data):
        note(hint.text + (f" Suggested: {describe(hint.remedy)}." if hint.remedy else ""))
    if options.out:
        save_run(finished, options.out)
        note(f"Saved {options.out}")
    result = figures_of_run(finished, data)
    if options.reference:
        result |= _compare(finished, data)
    if options.json:
        print(json.dumps(result))
    else:
        print_figures(finished, result)
    return 0


def _train(training: Training) -> Run:
    epochs, rows = training.run.settings.epochs, training.run.data.train_rows
    layout = "{percentage:3.0f}% |{bar}| epoch {n:.1f} of {total}, {remaining} left"
    epoch_start, lines = 0, []
    with tqdm(total=epochs, bar_format=layout, leave=False, miniters=0) as bar:
        while training.can_advance:
            training.advance()
            run = training.run
            if run.failure:
                raise UserError(run.failure)
            if run.latest.samples % rows == 0:
                records, epoch_start = run.history[epoch_start:], run.batches
                sizes = np.diff(records["samples"], prepend=run.latest.samples - rows)
                loss = records["loss"] @ sizes / rows
                lines.append(f"epoch {run.epoch:.0f}: mean loss {loss:.4f}")
            # Lines wait for the bar's next repaint: a small table's epoch is quicker than a print.
            if (bar.update(run.epoch - bar.n) or run.finished) and lines:
                note("\n".join(lines))
                lines.clear()
    return training.run


def _compare(run: Run, data: TrainingData) -> Figures:
    with progress_line() as progress:
        reference = fit_reference(data, run.settings, progress)
    if reference.caveat:
        note(f"About the reference: {reference.caveat}")
    return figures_of_reference(reference, run, data)
