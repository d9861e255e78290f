"""What `train` says of a finished run: the one dict that --json prints."""

import math
from dataclasses import asdict, replace
from typing import Any

from ..core import analysis, maths, runs, training

Figures = dict[str, Any]
PARTS = ("train", "test")
MEASURES = ("loss", "accuracy", "balanced_accuracy")
TEST_FIGURES = (
    "test_accuracy_interval",
    "test_auc",
    "test_average_precision",
    "test_precision",
    "test_recall",
    "test_precision_intervals",
    "test_recall_intervals",
    "confusion",
)


def figures_of_run(run: runs.Run, data: training.TrainingData) -> Figures:
    on_train = (
        data.train.score(run.latest.parameters, run.settings.threshold)
        if len(data.test)
        else run.score
    )
    figures: Figures = {
        "data": run.data.name,
        "classes": run.data.classes,
        "positive_class": run.data.classes[1] if len(run.data.classes) == 2 else None,
        "split": run.data.split if run.data.test_rows else None,
        "group": run.data.group or None,
        "train_rows": run.data.train_rows,
        "generated_rows": data.generated_rows,
        "test_rows": run.data.test_rows,
        "notes": run.data.notes,
        "batches": run.batches,
        "training_seconds": run.seconds,
        "commonest_class_accuracy": run.data.commonest_class_accuracy,
        "zero_weights": int((run.model.weights == 0).sum()),
        "diverged": analysis.is_diverging(run),
        "settings": asdict(run.settings),
    }
    if run.feature_map.lists_weights:
        figures["features"] = run.feature_map.feature_names
    return figures | _scores(on_train, run.score, data) | _on_test(run, data) | _weights(run.model)


def figures_of_folds(folds: analysis.CrossValidation) -> Figures:
    return {
        "cv_folds": len(folds.scores),
        "cv_accuracy": folds.mean("accuracy"),
        "cv_spread": folds.spread("accuracy"),
        "cv_balanced_accuracy": folds.mean("balanced_accuracy"),
        "cv_balanced_spread": folds.spread("balanced_accuracy"),
        **{f"cv_{name}": area for name, area in analysis.Areas.mean(folds.areas)._asdict().items()},
    }


def figures_of_reference(
    reference: analysis.Reference, run: runs.Run, data: training.TrainingData
) -> Figures:
    theirs = reference.solution
    figures = _scores(theirs.train, theirs.scored, data)
    figures |= {"penalised_loss": theirs.penalised_loss, "converged": not reference.caveat}
    figures |= _weights(replace(run.model, parameters=theirs.parameters))
    ours = analysis.evaluate(run.latest.parameters, data, run.settings).penalised_loss
    return {"penalised_loss": ours} | {
        f"reference_{name}": value for name, value in figures.items()
    }


def _scores(train: maths.Score, test: maths.Score, data: training.TrainingData) -> Figures:
    parts = zip(PARTS, (train, test if len(data.test) else None), strict=True)
    return {
        f"{part}_{name}": getattr(score, name) if score else None
        for part, score in parts
        for name in MEASURES
    }


def _on_test(run: runs.Run, data: training.TrainingData) -> Figures:
    if not len(data.test):
        return dict.fromkeys(TEST_FIGURES)
    results = analysis.Results.of(run.model, data.test)
    values = (
        maths.wilson_interval(run.score.accuracy, run.independent_rows),
        *analysis.Areas.of(data.test.logits(run.latest.parameters), data.test.y),
        *(
            [None if math.isnan(share) else share for share in each.tolist()]
            for each in analysis.precision_and_recall(results.counts)
        ),
        *results.intervals,
        results.counts.tolist(),
    )
    return dict(zip(TEST_FIGURES, values, strict=True))


def _weights(model: runs.Model) -> Figures:
    if not model.feature_map.lists_weights:
        return {}
    return {"weights": model.weights.tolist(), "biases": model.bias.tolist()}
