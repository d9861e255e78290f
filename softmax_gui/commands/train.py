"""softmax-gui train"""

import argparse
import json
from pathlib import Path

import numpy as np
from tqdm import tqdm

from ..core import UserError, analysis, runs, storage, tr, tr_later, training
from .console import load_and_set_up, note, progress_line
from .options import add_setup_arguments, setup_from
from .report import Figures, figures_of_reference, figures_of_run, print_figures

SUMMARY = tr_later("Train without a window, and print the scores.")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, metavar="RUN.npz", help=tr("Save the run."))
    parser.add_argument(
        "--reference", action="store_true", help=tr("Also fit scikit-learn's solution.")
    )
    parser.add_argument(
        "--json", action="store_true", help=tr("Print the result as one JSON object.")
    )
    add_setup_arguments(parser)


def run(options: argparse.Namespace) -> int:
    setup = setup_from(options)
    if options.out:  # before the work, and not only after it
        storage.check_run_destination(options.out, setup.source)
    data, settings = load_and_set_up(setup)
    finished = _train(runs.Training(storage.start_run(data, settings), data))
    if hint := analysis.diagnose(finished, data):
        remedy = tr("Suggested: {settings}.", settings=training.describe(hint.remedy))
        note(f"{hint.text} {remedy}" if hint.remedy else hint.text)
    if options.out:
        storage.save_run(finished, options.out)
        note(tr("Saved {name}.", name=options.out))
    result = figures_of_run(finished, data)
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
    epoch_start, lines = 0, []
    with tqdm(total=epochs, bar_format=layout, leave=False, miniters=0) as bar:
        while recording.can_advance:
            recording.advance()
            run = recording.run
            if run.failure:
                raise UserError(run.failure)
            if run.latest.samples % rows == 0:
                records, epoch_start = run.history[epoch_start:], run.batches
                sizes = np.diff(records["samples"], prepend=run.latest.samples - rows)
                loss = records["loss"] @ sizes / rows
                lines.append(
                    tr("epoch {epoch:.0f}: mean loss {loss:.4f}", epoch=run.epoch, loss=loss)
                )
            # Lines wait for the bar's next repaint: a small table's epoch is quicker than a print.
            if (bar.update(run.epoch - bar.n) or run.finished) and lines:
                note("\n".join(lines))
                lines.clear()
    return recording.run


def _compare(run: runs.Run, data: training.TrainingData) -> Figures:
    with progress_line() as progress:
        reference = analysis.fit_reference(data, run.settings, progress)
    if reference.caveat:
        note(reference.caveat)
    return figures_of_reference(reference, run, data)
