"""Train without a window, and print the scores."""

import argparse
import itertools
import json
from dataclasses import asdict, fields, replace
from pathlib import Path
from typing import Any

import numpy as np
from tqdm import tqdm

from ..core import (
    Model,
    Run,
    Score,
    TablePipeline,
    Training,
    TrainingData,
    UserError,
    describe,
    diagnose,
    fit_reference,
    is_diverging,
    judge,
    new_run,
    save_run,
    score,
)
from .console import load_and_set_up, note, print_table, progress_line
from .options import add_recipe_arguments, recipe_from


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, metavar="RUN.npz", help="save the run")
    parser.add_argument("--reference", action="store_true", help="also fit scikit-learn's solution")
    parser.add_argument("--json", action="store_true", help="print the result as one JSON object")
    add_recipe_arguments(parser)


def run(options: argparse.Namespace) -> int:
    if options.out and not options.out.parent.is_dir():
        raise UserError(f"Cannot save {options.out}: the folder {options.out.parent} is missing.")
    data, settings = load_and_set_up(recipe_from(options))
    finished = _train(Training(new_run(data, settings), data))
    if hint := diagnose(finished, data):
        note(hint.text + (f" Suggested: {describe(hint.remedy)}." if hint.remedy else ""))
    if options.out:
        save_run(finished, options.out)
        note(f"Saved {options.out}")
    result = _result(finished, data)
    if options.reference:
        result |= _reference(finished, data)
    if options.json:
        print(json.dumps(result))
    else:
        _print_result(finished, result)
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
                lines.append(
                    f"epoch {run.epoch:.0f}: mean loss {records['loss'] @ sizes / rows:.4f}"
                )
            # Lines wait for the bar's next repaint: a small table's epoch is quicker than a print.
            if (bar.update(run.epoch - bar.n) or run.finished) and lines:
                note("\n".join(lines))
                lines.clear()
    return training.run


def _result(run: Run, data: TrainingData) -> dict[str, Any]:
    tested = len(data.test) > 0
    on_train = score(run.latest.parameters, data.train) if tested else run.score
    result = {
        "data": run.data.name,
        "classes": run.data.classes,
        "train_rows": run.data.train_rows,
        "generated_rows": data.generated_rows,
        "test_rows": run.data.test_rows,
        "batches": run.batches,
        "training_seconds": run.seconds,
        "commonest_class_accuracy": run.data.commonest_class_accuracy,
        "diverged": is_diverging(run),
        "settings": asdict(run.settings),
    }
    if isinstance(run.pipeline, TablePipeline):
        result["features"] = run.pipeline.feature_names
    return result | _scores(on_train, run.score, data) | _weights(run.model)


def _reference(run: Run, data: TrainingData) -> dict[str, Any]:
    with progress_line() as progress:
        reference = fit_reference(data, run.settings, progress)
    if reference.caveat:
        note(f"About the reference: {reference.caveat}")
    theirs = reference.solution
    result = _scores(theirs.train, theirs.scored, data)
    result |= {"penalised_loss": theirs.penalised_loss, "converged": not reference.caveat}
    result |= _weights(replace(run.model, parameters=theirs.parameters))
    ours = judge(run.latest.parameters, data, run.settings).penalised_loss
    return {"penalised_loss": ours} | {f"reference_{name}": value for name, value in result.items()}


def _scores(train: Score, test: Score, data: TrainingData) -> dict[str, Any]:
    return {f"train_{name}": value for name, value in asdict(train).items()} | {
        f"test_{name}": value if len(data.test) else None for name, value in asdict(test).items()
    }


def _weights(model: Model) -> dict[str, Any]:
    if not isinstance(model.pipeline, TablePipeline):
        return {}
    return {"weights": model.weights.tolist(), "biases": model.bias.tolist()}


def _print_result(run: Run, result: dict[str, Any]) -> None:
    print(f"{run.data.name}: {run.batches:,} batches in {run.seconds:.2f} s\n")
    sides = {"": ""} | ({"reference_": "Reference, "} if "penalised_loss" in result else {})
    table = [["", "rows", "loss", "accuracy", "balanced accuracy"]]
    for (side, whose), part in itertools.product(sides.items(), ("train", "test")):
        if rows := result[f"{part}_rows"]:
            loss, *shares = (result[f"{side}{part}_{each.name}"] for each in fields(Score))
            title = (whose + {"train": "training", "test": "test"}[part]).capitalize()
            table.append([title, f"{rows:,}", f"{loss:.4f}", *(f"{each:.2%}" for each in shares)])
    print_table(table if run.data.is_uneven else [line[:-1] for line in table])
    if run.data.is_uneven:
        print(f"Always answering the commonest class: {result['commonest_class_accuracy']:.2%}")
    if "penalised_loss" in result:
        ours, theirs = result["penalised_loss"], result["reference_penalised_loss"]
        print(f"Penalised loss: {ours:.6f}, and the reference's {theirs:.6f}")
    for side, whose in sides.items() if "features" in result else ():
        print(f"\n{(whose + 'weights').capitalize()} (scaling: {run.settings.scaling})")
        numbers = [*zip(*result[f"{side}weights"], strict=True), result[f"{side}biases"]]
        named = zip([*result["features"], "bias"], numbers, strict=True)
        table = [[name, *(f"{value:+.4f}" for value in row)] for name, row in named]
        print_table([["", *run.data.classes], *table])
