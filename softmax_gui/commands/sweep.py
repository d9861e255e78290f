"""Try a grid of settings on all cores, and choose the best on validation rows."""

import argparse
import json
from dataclasses import asdict
from typing import Any

from ..core import SPECS, SWEEPABLE, Sweep, Trial, UserError, Value, best_of, describe, format_value
from .console import load_and_set_up, print_table, progress_line
from .options import add_recipe_arguments, recipe_from

MEASURES = ("accuracy", "balanced_accuracy", "loss")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--vary",
        action="append",
        required=True,
        metavar="SETTING=A,B,C",
        help="such as learning-rate=0.01,0.1,1",
    )
    parser.add_argument("--repeats", type=int, default=1, metavar="N", help="seeds for each trial")
    parser.add_argument("--json", action="store_true", help="print the result as one JSON object")
    add_recipe_arguments(parser)


def run(options: argparse.Namespace) -> int:
    vary = dict(map(_parse, options.vary))
    if len(vary) < len(options.vary):
        raise UserError("Each setting can be given to --vary only once.")
    data, settings = load_and_set_up(recipe_from(options))
    keep_rate = options.learning_rate is not None
    sweep = Sweep(data, settings, vary, options.repeats, keep_rate)
    with progress_line() as progress:
        trials = sweep.run(progress)
    best, measure = best_of(trials), "balanced accuracy" if sweep.balanced else "accuracy"
    if options.json:
        described = [_described(each, asdict(settings)) for each in trials]
        winner = described[trials.index(best)] if best else None
        print(json.dumps({"chosen_by": measure, "trials": described, "best": winner}))
        return 0
    table = [[*(SPECS[name].label for name in vary), f"Validation {measure}", "Spread"]]
    for each in trials:
        result = ["diverged", ""] if each.diverged else [f"{each.merit:.2%}", f"{each.spread:.2%}"]
        table.append([*map(format_value, each.values.values()), *result])
    print_table(table)
    print()
    print(f"Best: {describe(best.values)}" if best else "Every trial diverged. Try lower rates.")
    return 0


def _parse(argument: str) -> tuple[str, list[Value]]:
    flag, _, values = argument.partition("=")
    if (name := flag.replace("-", "_")) not in SWEEPABLE or not values:
        flags = ", ".join(SWEEPABLE).replace("_", "-")
        raise UserError(f"--vary takes SETTING=A,B,C, not {argument}. The settings are {flags}.")
    return name, SPECS[name].parsed_list(values)


def _described(trial: Trial, shared: dict[str, Value]) -> dict[str, Any]:
    figures = {f"validation_{name}": trial.mean(name) for name in MEASURES}
    figures["spread"] = trial.spread
    return {
        "settings": asdict(trial.settings) if trial.settings else shared | trial.values,
        "diverged": trial.diverged,
        **(dict.fromkeys(figures) if trial.diverged else figures),
    }
