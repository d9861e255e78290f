"""One self-contained page about a run, to hand in."""

from typing import Any

import numpy as np

from ..analysis.display import (
    BALANCE_CAVEAT,
    interval_text,
    positive_text,
    share_text,
    split_text,
    with_interval,
)
from ..analysis.explain import groups_by_importance
from ..analysis.results import Results, mean_area, precision_and_recall
from ..runs.model import Model
from ..runs.run import Run
from ..support.errors import some_of
from ..support.resources import RESOURCES
from ..support.translation import language, tr
from ..training.defaults import applies
from ..training.prepare import TrainingData
from ..training.settings import SPECS, describe
from ..training.spec import Value, format_value
from .command_line import repeating_command
from .report_figures import boundary, chart, signed_colours, weight_tiles

MOST_WEIGHT_ROWS, MOST_CLASSES = 40, 12


def report_page(run: Run, data: TrainingData | None) -> str:
    """Without the data, it lacks the results that need the test rows."""
    import jinja2

    pages = jinja2.Environment(
        loader=jinja2.FileSystemLoader(RESOURCES), autoescape=True, undefined=jinja2.StrictUndefined
    )
    model, rows, sheet = run.model, run.data.scored_rows, run.kind.sheet
    is_small = len(model.classes) <= MOST_CLASSES
    results = Results.of(model, data.scored) if data else None
    settings = {
        SPECS[name].label: _value_text(name, value)
        for name, value in vars(run.first_settings).items()
        if not data or (applies(name, data.dataset) and value != "")
    }
    remarks = [
        split_text(run.data) if run.data.test_rows else "",
        positive_text(model.classes),
        tr(BALANCE_CAVEAT) if run.has_inflated_probabilities else "",
    ]
    return pages.get_template("report.html").render(
        tr=tr,
        language=language(),
        run=run,
        classes=some_of(model.classes, 30),
        settings=settings,
        changes=[
            (event.batch, describe(event.changes) or tr("Taught a drawing")) for event in run.events
        ],
        accuracy=share_text(run.score.accuracy, rows),
        interval=interval_text(run.score.accuracy, run.independent_rows),
        remarks=filter(None, remarks),
        balanced=share_text(run.score.balanced_accuracy, rows),
        majority=share_text(run.data.commonest_class_accuracy, rows),
        auc=mean_area(results.roc_curves) if results else None,
        confusion=_confusion(results) if results and is_small else None,
        has_data=bool(data),
        charts={metric: chart(run, metric) for metric in ("loss", "accuracy") if run.batches},
        tiles=weight_tiles(model),
        weights=_weights(model, data) if run.feature_map.lists_weights and is_small else [],
        boundary=boundary(model, data.dataset, sheet) if data and sheet is not None else None,
        command=repeating_command(run),
    )


def _value_text(name: str, value: Value) -> str:
    if isinstance(value, bool):
        return tr("on") if value else tr("off")
    return tr(SPECS[name].choices.get(str(value), "")) or format_value(value)


def _confusion(results: Results) -> dict[str, Any]:
    pairs = zip(precision_and_recall(results.counts), results.intervals, strict=True)
    precision, recall = (list(map(with_interval, *pair, strict=True)) for pair in pairs)
    return {"counts": results.counts.tolist(), "precision": precision, "recall": recall}


def _weights(model: Model, data: TrainingData | None) -> list[tuple[str, list[tuple[float, str]]]]:
    """The most important features, and the biases: each weight with its background colour."""
    groups = groups_by_importance(model, data.train if data else None)
    shown = [feature for group in groups for feature in group.features][:MOST_WEIGHT_ROWS]
    names = [*(model.feature_map.feature_names[each] for each in shown), tr("bias")]
    values = np.vstack([model.weights.T[shown], model.bias])
    colours = signed_colours(0.55 * values / (np.abs(values).max() or 1))
    codes = [["#" + colour.tobytes().hex() for colour in row] for row in colours]
    rows = zip(names, values.tolist(), codes, strict=True)
    return [(name, list(zip(row, shades, strict=True))) for name, row, shades in rows]
