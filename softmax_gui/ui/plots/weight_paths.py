"""How each weight changes as a penalty grows."""

from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg

from ...core import analysis, tr, training
from ..theme import class_colour, colour_limit, theme
from ..widgets.text import shortened
from .plot import Plot

MOST_PATHS, MOST_NAMED = 200, 4


class WeightPaths(Plot):
    def __init__(self) -> None:
        super().__init__(tr("Each weight against the penalty"))
        self.view.setMouseEnabled(False, False)
        self.showGrid(y=True, alpha=1.0)
        self.lines: list[pg.PlotCurveItem] = []
        self._names: list[pg.TextItem] = []

    def display(self, sweep: analysis.Sweep, trials: Sequence[analysis.Trial | None]) -> None:
        """The trials are in the sweep's order. Each line has its class's colour."""
        for item in (*self.lines, *self._names):
            self.view.removeItem(item)
        self.lines, self._names = [], []
        ((penalty, values),) = sweep.vary.items()
        self.set_title(0, training.SPECS[penalty].label)
        self.axes[0].setTicks([list(enumerate(map(training.format_value, values)))])
        self.show_range(0, -0.2, len(values) - 0.8)
        known = {
            n: each.weights for n, each in enumerate(trials) if each and each.weights is not None
        }
        if not known:
            return
        paths = np.array(list(known.values())).reshape(len(known), -1).T
        largest = np.argsort(-np.abs(paths).max(axis=1), kind="stable")[:MOST_PATHS]
        is_all = len(largest) == len(paths)
        self.set_title(
            1, tr("Weight") if is_all else tr("Largest {count} weights", count=MOST_PATHS)
        )
        names, width = sweep.feature_names, len(paths) // len(sweep.classes)
        for place in largest.tolist():
            colour = class_colour(place // width)
            self.lines.append(
                pg.PlotCurveItem(list(known), paths[place], pen=colour, antialias=True)
            )
        limit, named = 1.15 * colour_limit(paths), list[float]()
        for place in largest[: MOST_NAMED if len(names) == width else 0].tolist():
            height = float(paths[place, 0])
            if all(abs(height - other) > limit / 5 for other in named):
                named.append(height)
                name = pg.TextItem(
                    shortened(names[place % width], 24), theme().text, anchor=(0, 0.8)
                )
                name.setPos(min(known), height)
                self._names.append(name)
        for item in (*self.lines, *self._names):
            self.view.addItem(item, ignoreBounds=True)
        self.show_range(1, -limit, limit)
