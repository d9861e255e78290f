"""softmax-gui train"""

import argparse
import json
import math
from pathlib import Path

import numpy as np
from tqdm import tqdm

from ..core import UserError, analysis, export, runs, storage, tr, tr_later, training
from .console import load_and_set_up, note, progress_line
from .figures import Figures, figures_of_folds, figures_of_reference, figures_of_run
from .options import add_setup_arguments, setup_from
from .summary import print_figures

SUMMARY = tr_later("Train without a window, and print the scores.")


MOST_EPOCH_LINES = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, metavar="RUN.npz", help=tr("Save the run."))
    parser.add_argument(
        "--reference", action="store_true", help=tr("Also fit scikit-learn's solution.")
    )
    parser.add_argument(
        "--json", action="store_true", help=tr("Print the result as one JSON object.")
    )
    parser.add_argument(
        "--folds", type=int, metavar="N", help=tr("Also cross-validate, in N folds.")
    )
    add_setup_arguments(parser)


def run(options: argparse.Namespace) -> int:
    setup = setup_from(options)
    if options.folds is not None:
        analysis.check_folds(options.folds)
    if options.out:  # before the work, and not only after it
        storage.check_run_destination(options.out, setup.source)
    data, settings = load_and_set_up(setup)
    finished = _train(runs.Training(storage.start_run(data, settings), data))
    if hint := analysis.diagnose(finished, data):
        remedy = tr("Suggested: {settings}.", settings=" ".join(export.flags_for(hint.remedy)))
        note(f"{hint.text} {remedy}" if hint.remedy else hint.text)
    if options.out:
        storage.save_run(finished, options.out)
        note(tr("Saved {name}.", name=options.out))
    result = figures_of_run(finished, data)
    if options.folds:
        with progress_line() as progress:
            result |= figures_of_folds(
                analysis.CrossValidation.of(data.dataset, settings, options.folds, progress)
            )
    if options.reference:
        result |= _compare(finished, data)
    if options.json:
        print(json.dumps(result))
    else:
        print_figures(finished, result)
    return 0


def _train(recording: runs.Training) -> runs.Run:
    epochs, rows = recording.run.settings.epochs, recording.run.data.train_rows
    layout = "{percentage:3.0f}% |{bar}| " + tr("epoch {n:.1f} of {total}, {remaining} left")
    epoch_start, every = 0, math.ceil(epochs / MOST_EPOCH_LINES)
    with tqdm(total=epochs, bar_format=layout, leave=False, miniters=0, disable=None) as bar:
        while recording.can_advance:
            recording.advance()
            run = recording.run
            if run.failure:
                raise UserError(run.failure)
            if run.latest.samples % rows == 0:
                records, epoch_start = run.history[epoch_start:], run.batches
                sizes = np.diff(records["samples"], prepend=run.latest.samples - rows)
                loss = records["loss"] @ sizes / rows
                if run.epoch % every == 0 or run.finished:
                    note(tr("epoch {epoch:.0f}: mean loss {loss:.4f}", epoch=run.epoch, loss=loss))
            bar.update(run.epoch - bar.n)
    return recording.run


def _compare(run: runs.Run, data: training.TrainingData) -> Figures:
    with progress_line() as progress:
        reference = analysis.fit_reference(data, run.settings, progress)
    if reference.caveat:
        note(reference.caveat)
    return figures_of_reference(reference, run, data)
