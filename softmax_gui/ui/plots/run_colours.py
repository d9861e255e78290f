"""A run keeps one look in the list and on the plots."""

from PySide6.QtCore import Qt

from ...core import runs, training
from ..widgets.legend import Entry

# From Paul Tol's colour-blind-safe schemes: those that show on both light and dark.
# Runs that follow each other are often compared, so neighbours are far apart in hue.
COLOURS = ("#009988", "#ee3377", "#999933", "#33bbee", "#cc6677", "#228833", "#aa4499")
STYLES = (Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine)


def look_of(run: runs.Run) -> Entry:
    turn, colour = divmod(run.label.number, len(COLOURS))
    return Entry(run.label.title, COLOURS[colour], 2, STYLES[turn % len(STYLES)])


def look_beside(run: runs.Run, current: runs.Run) -> Entry:
    """A run without a name of its own goes by what sets it apart."""
    apart = training.describe(run.first_settings.differences(current.first_settings))
    text = run.label.name or f"{run.label.title}: {apart}".removesuffix(": ")
    return look_of(run)._replace(text=text)
