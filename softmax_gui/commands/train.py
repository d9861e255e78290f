"""Train without a window, and print the scores."""

import argparse
import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
from tqdm import tqdm

from ..core import (
    Run,
    TablePipeline,
    Training,
    TrainingData,
    UserError,
    is_diverging,
    new_run,
    save_run,
    score,
)
from .console import load_and_set_up, note, print_table
from .options import add_recipe_arguments, recipe_from


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, metavar="RUN.npz", help="save the run")
    parser.add_argument("--json", action="store_true", help="print the result as one JSON object")
    add_recipe_arguments(parser)


def run(options: argparse.Namespace) -> int:
    if options.out and not options.out.parent.is_dir():
        raise UserError(f"Cannot save {options.out}: the folder {options.out.parent} is missing.")
    data, settings = load_and_set_up(recipe_from(options))
    finished = _train(Training(new_run(data, settings), data))
    if is_diverging(finished):
        rate = min(data.curvature.suggested_rate(settings), settings.learning_rate / 10)
        note(f"The loss is diverging. Try a lower rate, such as --learning-rate {rate:g}.")
    if options.out:
        save_run(finished, options.out)
        note(f"Saved {options.out}")
    result = _result(finished, data)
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
        "diverged": is_diverging(run),
        "settings": asdict(run.settings),
    }
    result |= {f"train_{name}": value for name, value in asdict(on_train).items()}
    result |= {
        f"test_{name}": value if tested else None for name, value in asdict(run.score).items()
    }
    if isinstance(run.pipeline, TablePipeline):
        result["features"] = run.pipeline.feature_names
        result |= {"weights": run.model.weights.tolist(), "biases": run.model.bias.tolist()}
    return result


def _print_result(run: Run, result: dict[str, Any]) -> None:
    print(f"{run.data.name}: {run.batches:,} batches in {run.seconds:.2f} s\n")
    table = [["", "rows", "loss", "accuracy"]]
    for part, title in (("train", "Training"), ("test", "Test")):
        if rows := result[f"{part}_rows"]:
            loss, accuracy = result[f"{part}_loss"], result[f"{part}_accuracy"]
            table.append([title, f"{rows:,}", f"{loss:.4f}", f"{accuracy:.2%}"])
    print_table(table)
    if "features" in result:
        print(f"\nWeights (scaling: {run.settings.scaling})")
        numbers = np.vstack([run.model.weights.T, run.model.bias])
        named = zip([*result["features"], "bias"], numbers, strict=True)
        table = [[name, *(f"{value:+.4f}" for value in row)] for name, row in named]
        print_table([["", *run.data.classes], *table])
