"""softmax-gui sweep"""

import argparse
import json
from dataclasses import asdict
from typing import Any

from ..core import UserError, analysis, best_of, tr, tr_later, training
from .console import load_and_set_up, print_table, progress_line
from .options import add_setup_arguments, setup_from

SUMMARY = tr_later("Try a grid of settings on all cores, and choose the best on validation rows.")
MEASURES = ("accuracy", "balanced_accuracy", "loss")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--vary",
        action="append",
        required=True,
        metavar="SETTING=A,B,C",
        help=tr("A setting and its values, such as learning-rate=0.01,0.1,1."),
    )
    parser.add_argument(
        "--repeats",
        type=int,
        default=1,
        metavar="N",
        help=tr("The number of seeds for each trial."),
    )
    parser.add_argument(
        "--json", action="store_true", help=tr("Print the result as one JSON object.")
    )
    add_setup_arguments(parser)


def run(options: argparse.Namespace) -> int:
    vary = dict(map(_parse, options.vary))
    if len(vary) < len(options.vary):
        raise UserError("Each setting can be given to --vary only once.")
    data, settings = load_and_set_up(setup_from(options))
    keep_rate = options.learning_rate is not None
    grid = analysis.Sweep(data, settings, vary, options.repeats, keep_rate)
    with progress_line() as progress:
        trials = grid.run(progress)
    best = best_of(trials)
    if options.json:
        measure = "balanced accuracy" if grid.balanced else "accuracy"
        described = [_described(each, asdict(settings)) for each in trials]
        winner = described[trials.index(best)] if best else None
        print(json.dumps({"chosen_by": measure, "trials": described, "best": winner}))
        return 0
    merit = tr("Validation balanced accuracy") if grid.balanced else tr("Validation accuracy")
    headings = [merit, tr("Spread"), "AUC", tr("Average precision")]
    table = [[*(training.SPECS[name].label for name in vary), *headings]]
    table += [[*map(training.format_value, each.values.values()), *_cells(each)] for each in trials]
    print_table(table)
    print()
    if positive := analysis.positive_text(data.dataset.classes):
        print(positive)
    print(
        tr("Best: {settings}", settings=training.describe(best.values))
        if best
        else tr("Every trial diverged. Try lower rates.")
    )
    return 0


def _cells(trial: analysis.Trial) -> list[str]:
    if trial.diverged:
        return [tr("diverged"), "", "", ""]
    areas = ("–" if each is None else f"{each:.3f}" for each in analysis.Areas.mean(trial.areas))
    spread = f"{trial.spread:.2%}" if trial.scores[1:] else "–"
    return [analysis.percent_text(trial.merit, 2), spread, *areas]


def _parse(argument: str) -> tuple[str, list[training.Value]]:
    flag, _, values = argument.partition("=")
    if (name := flag.replace("-", "_")) not in analysis.SWEEPABLE or not values:
        flags = ", ".join(analysis.SWEEPABLE).replace("_", "-")
        raise UserError(
            "--vary takes SETTING=A,B,C, not {text}. The settings are {names}.",
            text=argument,
            names=flags,
        )
    return name, training.SPECS[name].parsed_list(values)


def _described(trial: analysis.Trial, shared: dict[str, training.Value]) -> dict[str, Any]:
    means = {name: trial.mean(name) for name in MEASURES} | analysis.Areas.mean(
        trial.areas
    )._asdict()
    figures: dict[str, float | None] = {f"validation_{name}": each for name, each in means.items()}
    figures["spread"] = trial.spread if trial.scores[1:] else None
    return {
        "settings": asdict(trial.settings) if trial.settings else shared | trial.values,
        "diverged": trial.diverged,
        **(dict.fromkeys(figures) if trial.diverged else figures),
    }
