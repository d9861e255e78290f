"""The colours and the figures that the window, the commands and the report show alike."""

import math
from collections.abc import Sequence

from ..maths.metrics import decimals_deserved, wilson_interval
from ..runs.summary import DataSummary
from ..support.translation import tr, tr_later
from .results import Areas

FOLDS_SENTENCES = {
    "accuracy": tr_later("Accuracy over {count} folds: {mean:.1%}, with a spread of {spread:.1%}."),
    "balanced_accuracy": tr_later(
        "Balanced accuracy over {count} folds: {mean:.1%}, with a spread of {spread:.1%}."
    ),
}
SPLIT_SENTENCES = {
    "given": tr_later("The test rows came with the data."),
    "random": tr_later("The test rows were chosen at random."),
    "groups": tr_later("The test rows are those of values of {column} that training never saw."),
    "last": tr_later("The test rows are the latest."),
}
BALANCE_CAVEAT = tr_later(
    "The classes were balanced in training, so the probabilities of rare classes are too high."
)
# A class has one colour everywhere.
# Matthew Petroff's ten colours, which stay apart under the common kinds of colour blindness.
CLASS_COLOURS = (
    "#3f90da", "#ffa90e", "#bd1f01", "#94a4a2", "#832db6",
    "#a96b59", "#e76300", "#b9ac70", "#717581", "#92dadd",
)  # fmt: skip


def percent_text(share: float, decimals: int = 0) -> str:
    """Only all reads 100%, and only none 0%."""
    if math.isnan(share):
        return "–"
    while 0 < share < 1 and round(100 * share, decimals) in (0, 100):
        decimals += 1
    return f"{share:.{decimals}%}"


def with_interval(share: float | None, interval: Sequence[float] | None) -> str:
    if share is None or not interval:
        return "–"
    return f"{percent_text(share)} ({100 * interval[0]:.0f}–{100 * interval[1]:.0f})"


def share_text(share: float, rows: int) -> str:
    """With no more digits than so many rows can tell. Only a perfect score reads 100 %."""
    decimals = decimals_deserved(share, rows)
    while share < 1 and round(100 * share, decimals) == 100:
        decimals += 1
    return f"{100 * share:.{decimals}f} %"


def interval_text(share: float, rows: float) -> str:
    (low, high), decimals = wilson_interval(share, rows), decimals_deserved(share, rows)
    return f"{100 * low:.{decimals}f}–{100 * high:.{decimals}f} %"


def split_text(data: DataSummary) -> str:
    """How the test rows were chosen. Runs of formats 1 and 2 do not say."""
    return tr(SPLIT_SENTENCES[data.split], column=data.group) if data.split else ""


def positive_text(classes: Sequence[str]) -> str:
    return tr("The positive class is {name}.", name=classes[1]) if len(classes) == 2 else ""


def areas_text(classes: Sequence[str], areas: Areas) -> str:
    if len(classes) == 2:
        text = tr_later(
            "For {name}, the area under the ROC curve is {auc:.3f}, and the average precision is "
            "{precision:.3f}."
        )
    else:
        text = tr_later("Area under the ROC curve: {auc:.3f}. Average precision: {precision:.3f}.")
    auc, precision = areas
    return "" if auc is None else tr(text, name=classes[1], auc=auc, precision=precision)
