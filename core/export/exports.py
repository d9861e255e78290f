"""A run's model as ONNX, and its numbers as CSV."""

import contextlib
from pathlib import Path
from typing import TextIO

import numpy as np

from ..analysis.results import Results
from ..data.dataset import InMemory
from ..runs.model import Model
from ..runs.replay import data_of_run
from ..runs.run import Run
from ..support.errors import UserError
from ..support.files import replacing
from ..training.prepare import TrainingData
from .csv_out import as_texts, csv_text, write_columns, write_rows
from .report import report_page

EXPORTS = {
    "onnx": ".onnx",
    "coefficients": ".csv",
    "history": ".csv",
    "points": ".csv",
    "predictions": ".csv",
    "report": ".html",
}
ROWS_AT_ONCE = 10_000


def export_run(run: Run, kind: str, path: Path, data: TrainingData | None = None) -> None:
    """Some kinds need the run's data. It is read again, unless it is given."""
    run.data.source.protect(path)
    if kind == "onnx":
        from .onnx_graph import onnx_bytes  # onnx is slow to import

        with replacing(path) as file:
            file.write(onnx_bytes(run.model))
        return
    if kind == "report":
        with contextlib.suppress(UserError):  # the report says that the data is missing
            data = data or data_of_run(run)
        with replacing(path) as file:
            file.write(report_page(run, data).encode(errors="replace"))
        return
    with replacing(path) as file, csv_text(file) as out:
        if kind == "history":
            write_history(run, out)
        elif kind == "predictions":
            write_test_predictions(run.model, data or data_of_run(run), out)
        elif kind == "points":
            write_points(run, out)
        else:
            write_coefficients(run.model, out)


def write_history(run: Run, out: TextIO) -> None:
    """One row for each batch. The scores on the right are filled in where they were measured."""
    rows = "test" if run.data.test_rows else "training"
    write_rows(out, [["batch", "epoch", "loss", "accuracy", f"{rows}_loss", f"{rows}_accuracy"]])
    evaluations = run.evaluations[["batches", "loss", "accuracy"]].tolist()
    scored = {batch: f"{loss:.8g},{accuracy:.7g}" for batch, loss, accuracy in evaluations}
    for start in range(0, run.batches, ROWS_AT_ONCE):
        records = run.history[start : start + ROWS_AT_ONCE].tolist()
        for batch, (loss, accuracy, samples) in enumerate(records, start + 1):
            epoch = samples / run.data.train_rows
            out.write(f"{batch},{epoch:.9g},{loss:.8g},{accuracy:.7g},{scored.get(batch, ',')}\n")


def write_test_predictions(model: Model, data: TrainingData, out: TextIO) -> None:
    """With each row's number in its file. The surest mistakes come first."""
    if not len(data.test):
        raise UserError("This run has no test rows.")
    results, names = Results.of(model, data.test), as_texts(model.classes)
    write_rows(out, [["input", "true", "prediction", *(f"p_{name}" for name in model.classes)]])
    order = results.surest_mistakes_first()
    for part in np.split(order, range(ROWS_AT_ONCE, len(order), ROWS_AT_ONCE)):
        numbers = data.dataset.numbers_in_file[data.test.index[part]]
        classes = names[data.test.y[part]], names[results.answers[part]]
        write_columns(out, [numbers, *classes, *results.probabilities[part].round(8).T])


def write_points(run: Run, out: TextIO) -> None:
    if run.kind.sheet is None or not isinstance(source := run.data.source, InMemory):
        raise UserError("This run was not trained on points.")
    points = zip(source.dataset.inputs.tolist(), source.dataset.labels, strict=True)
    write_rows(out, [["x", "y", "class"], *([*xy, run.data.classes[n]] for xy, n in points)])


def write_coefficients(model: Model, out: TextIO) -> None:
    """For unscaled features. Two classes get one row: the log-odds of the second over the first."""
    weights, bias = model.feature_map.scaler.folded_into(model.weights, model.bias)
    numbers, names = np.column_stack([bias, weights]), model.classes
    if len(names) == 2:
        numbers, names = np.diff(numbers, axis=0), (f"{names[1]} vs {names[0]}",)
    body = ([name, *row] for name, row in zip(names, numbers.tolist(), strict=True))
    write_rows(out, [["class", "intercept", *model.feature_map.feature_formulas], *body])
