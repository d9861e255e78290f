"""What `train` says of a finished run: one dict, printed as JSON or as tables."""

from dataclasses import asdict, fields, replace
from typing import Any

from ..core import (
    Model,
    Reference,
    Run,
    Score,
    TablePipeline,
    TrainingData,
    is_diverging,
    judge,
    score,
)
from .console import print_table

Figures = dict[str, Any]
PARTS = {"train": "training", "test": "test"}


def figures_of_run(run: Run, data: TrainingData) -> Figures:
    on_train = score(run.latest.parameters, data.train) if len(data.test) else run.score
    figures = {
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
        figures["features"] = run.pipeline.feature_names
    return figures | _scores(on_train, run.score, data) | _weights(run.model)


def figures_of_reference(reference: Reference, run: Run, data: TrainingData) -> Figures:
    theirs = reference.solution
    figures = _scores(theirs.train, theirs.scored, data)
    figures |= {"penalised_loss": theirs.penalised_loss, "converged": not reference.caveat}
    figures |= _weights(replace(run.model, parameters=theirs.parameters))
    ours = judge(run.latest.parameters, data, run.settings).penalised_loss
    return {"penalised_loss": ours} | {
        f"reference_{name}": value for name, value in figures.items()
    }


def print_figures(run: Run, figures: Figures) -> None:
    has_reference = "penalised_loss" in figures
    # The prefix of each solution's keys, and that of its headings.
    solutions = {"": "", "reference_": "Reference, "} if has_reference else {"": ""}
    print(f"{run.data.name}: {run.batches:,} batches in {run.seconds:.2f} s\n")
    _print_scores(run, figures, solutions)
    if has_reference:
        ours, theirs = figures["penalised_loss"], figures["reference_penalised_loss"]
        print(f"Penalised loss: {ours:.6f}, and the reference's {theirs:.6f}")
    if "features" in figures:
        for prefix, whose in solutions.items():
            print(f"\n{(whose + 'weights').capitalize()} (scaling: {run.settings.scaling})")
            _print_weights(figures, prefix)


def _scores(train: Score, test: Score, data: TrainingData) -> Figures:
    on_test = asdict(test) if len(data.test) else dict.fromkeys(asdict(test))
    parts = zip(PARTS, (asdict(train), on_test), strict=True)
    return {f"{part}_{name}": value for part, scores in parts for name, value in scores.items()}


def _weights(model: Model) -> Figures:
    if not isinstance(model.pipeline, TablePipeline):
        return {}
    return {"weights": model.weights.tolist(), "biases": model.bias.tolist()}


def _print_scores(run: Run, figures: Figures, solutions: dict[str, str]) -> None:
    table = [["", "rows", "loss", "accuracy", "balanced accuracy"]]
    for prefix, whose in solutions.items():
        for part, name in PARTS.items():
            if rows := figures[f"{part}_rows"]:
                loss, *shares = (figures[f"{prefix}{part}_{each.name}"] for each in fields(Score))
                cells = f"{rows:,}", f"{loss:.4f}", *(f"{share:.2%}" for share in shares)
                table.append([(whose + name).capitalize(), *cells])
    print_table(table if run.data.is_uneven else [line[:-1] for line in table])
    if run.data.is_uneven:
        print(f"Always answering the commonest class: {figures['commonest_class_accuracy']:.2%}")


def _print_weights(figures: Figures, prefix: str) -> None:
    numbers = [*zip(*figures[f"{prefix}weights"], strict=True), figures[f"{prefix}biases"]]
    named = zip([*figures["features"], "bias"], numbers, strict=True)
    table = [[name, *(f"{value:+.4f}" for value in row)] for name, row in named]
    print_table([["", *figures["classes"]], *table])
