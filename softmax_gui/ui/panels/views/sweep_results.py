"""A sweep's trials: a curve for one setting, and a heat map for two."""

from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from ....core import analysis, best_of, tr, training
from ...plots.plot import Plot, percent_tick
from ...theme import class_colour, colour_limit, colour_ramp, theme
from ...widgets.heat_table import HeatTable
from ...widgets.layout import holder, row
from ...widgets.text import shortened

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


class SweepCurve(Plot):
    chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__(tr("Sweep results"))
        self.setAccessibleDescription(tr("Left and right open the previous and the next trial."))
        self.view.setMouseEnabled(False, False)
        self.showGrid(y=True, alpha=1.0)
        self.axes[1].text_of = percent_tick
        self.spreads, self.dots = pg.ErrorBarItem(beam=0.1), pg.ScatterPlotItem(size=10)
        self.line = pg.PlotCurveItem(antialias=True)
        for item in (self.spreads, self.line, self.dots):
            self.view.addItem(item, ignoreBounds=True)
        self._place, self._count = -1, 1

    def display(
        self, names: list[str], trials: list[analysis.Trial | None], best: analysis.Trial | None
    ) -> None:
        self.restyle()
        self.axes[1].setWidth(self.fontMetrics().horizontalAdvance("99.95 %") + 4)
        self._count, colours = len(names), theme()
        labels = [
            tr("{value}: diverged", value=name) if each and each.diverged else name
            for name, each in zip(names, trials, strict=True)
        ]
        self.axes[0].setTicks([list(enumerate(labels))])
        sound = [(place, each) for place, each in enumerate(trials) if each and not each.diverged]
        points = [(place, each.merit, each.spread) for place, each in sound]
        x, y, spread = np.reshape(points, (-1, 3)).T
        self.spreads.setData(x=x, y=y, height=2 * spread, pen=pg.mkPen(colours.faint))
        self.line.setData(x, y, pen=pg.mkPen(colours.link, width=2))
        brushes = [pg.mkBrush(colours.test if each is best else colours.link) for _, each in sound]
        self.dots.setData(x, y, pen=None, brush=brushes)
        low, high = ((y - spread).min(), (y + spread).max()) if sound else (0, 1)
        margin = max(0.1 * (high - low), 0.002)
        self.show_range(0, -0.5, len(names) - 0.5)
        self.show_range(1, float(low - margin), float(high + margin))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self._choose(round(self.point_at(event.position()).x()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._choose(self._place + (1 if event.key() == Qt.Key.Key_Right else -1))
        else:
            event.ignore()

    def _choose(self, place: int) -> None:
        self._place = min(max(place, 0), self._count - 1)
        self.chosen.emit(self._place)


class SweepResults(QStackedWidget):
    chosen = Signal(object)  # a trial

    def __init__(self) -> None:
        super().__init__()
        self.curve, self.table = SweepCurve(), HeatTable(tr("Sweep results"), letters=9)
        self.paths = WeightPaths()
        self._plots = holder(row(self.curve, self.paths))
        self.addWidget(self._plots)
        self.addWidget(self.table)
        self._grid: list[analysis.Trial | None] = []
        self.curve.chosen.connect(self._choose)
        self.table.chosen.connect(
            lambda row, column: self._choose(row * self.table.model().columnCount() + column)
        )

    def display(self, swept: analysis.Sweep, trials: list[analysis.Trial]) -> None:
        arrived, best = {tuple(each.values.values()): each for each in trials}, best_of(trials)
        grid = self._grid = [arrived.get(tuple(values.values())) for values in swept.grid]
        rows, *others = (list(map(training.format_value, values)) for values in swept.vary.values())
        self.setCurrentWidget(self.table if others else self._plots)
        if not others:
            self.curve.set_title(0, training.SPECS[next(iter(swept.vary))].label)
            self.paths.setVisible(swept.traces_weights)
            if swept.traces_weights:
                self.paths.display(swept, grid)
            self.curve.display(rows, grid, best)
            return

        def text(row: int, column: int) -> str:
            if not (trial := grid[row * len(others[0]) + column]) or trial.diverged:
                return tr("diverged") if trial else ""
            spread = f" ± {100 * trial.spread:.1f}" if trial.scores[1:] else ""
            return f"{'★ ' * (trial is best)}{100 * trial.merit:.1f}{spread}"

        # Shaded by how many trials are clearly better, so that those within the spread look alike.
        merits = np.array([each.merit if each else np.nan for each in grid])
        spreads = np.array([each.uncertainty if each and each.scores else 0 for each in grid])
        better = (merits - merits[:, None] > np.hypot(spreads, spreads[:, None])).sum(axis=1)
        ranks = np.isfinite(merits) * (1 - better / max(1, int(np.isfinite(merits).sum()) - 1))
        shades = colour_ramp((theme().window, theme().accent)).take((254 * ranks**2).astype(int))
        self.table.set_labels(rows, others[0])
        self.table.set_cells(shades.reshape(len(rows), -1), text)

    @property
    def figure(self) -> QWidget:
        """What an export shows."""
        is_one_plot = self.currentWidget() is self._plots and self.paths.isHidden()
        return self.curve if is_one_plot else self.currentWidget() or self

    def _choose(self, place: int) -> None:
        if (trial := self._grid[place]) and trial.settings:
            self.chosen.emit(trial)
