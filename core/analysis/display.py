"""The colours and the figures that the window, the commands and the report show alike."""

from ..maths.metrics import decimals_deserved, wilson_interval
from ..support.translation import tr_later

FOLDS_SENTENCES = {
    "accuracy": tr_later("Accuracy over {count} folds: {mean:.1%}, with a spread of {spread:.1%}."),
    "balanced_accuracy": tr_later(
        "Balanced accuracy over {count} folds: {mean:.1%}, with a spread of {spread:.1%}."
    ),
}
# A class has one colour everywhere.
# Matthew Petroff's ten colours, which stay apart under the common kinds of colour blindness.
CLASS_COLOURS = (
    "#3f90da", "#ffa90e", "#bd1f01", "#94a4a2", "#832db6",
    "#a96b59", "#e76300", "#b9ac70", "#717581", "#92dadd",
)  # fmt: skip


def share_text(share: float, rows: int) -> str:
    """With no more digits than so many rows can tell. Only a perfect score reads 100 %."""
    decimals = decimals_deserved(share, rows)
    while share < 1 and round(100 * share, decimals) == 100:
        decimals += 1
    return f"{100 * share:.{decimals}f} %"


def interval_text(share: float, rows: int) -> str:
    (low, high), decimals = wilson_interval(share, rows), decimals_deserved(share, rows)
    return f"{100 * low:.{decimals}f}–{100 * high:.{decimals}f} %"
