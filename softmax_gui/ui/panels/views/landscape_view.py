"""The objective on a plane of weights, with the paths of the runs and the optimum."""

import itertools
import math
import time
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QCheckBox, QStackedLayout

from ....core import analysis, runs, tr, tr_later, training
from ....state.commands.controller import Controller
from ...plots.figures import save_figure
from ...plots.landscape_plot import LandscapePlot
from ...theme import theme
from ...widgets.controls import Choice, button, keep_apart, tool
from ...widgets.layout import column, holder, named, row
from ...widgets.legend import Entry, Legend, look_beside
from ...widgets.text import percent, shortened
from .comparison import Comparison
from .view import View

MOST_WEIGHTS_TO_PICK, MOST_OTHER_RUNS = 200, 6
REST = 3  # while a run trains, each update is followed by a pause this many times as long


class LandscapeView(View):
    title = tr_later("Landscape")
    figure_name = tr_later("Landscape")
    placeholder = tr_later("The loss landscape appears here once the data has loaded.")
    needs_training = False

    def __init__(self, controller: Controller) -> None:
        state, commands = controller.state, controller.analysis
        super().__init__(controller, state.reference.changed, state.library.changed)
        self.shown: analysis.LandscapeWithPaths | None = None
        self._asked: analysis.LandscapeRequest | None = None
        self._asked_at = self._rests_until = 0.0
        self._computing = controller.new_task()
        self.plot, self.legend = LandscapePlot(), Legend(most_lines=2)
        self.kind = Choice(tr("Plane"))
        self.kind.setToolTip(tr("The plane that best holds the path, or that of two weights"))
        self.across, self.up = Choice(tr("Horizontal axis")), Choice(tr("Vertical axis"))
        for choice in (self.kind, self.across, self.up):
            choice.activated.connect(self._choose_axes)
        self.race = button(
            tr("Race the optimizers"),
            tr("Train with SGD, momentum and Adam from the same start"),
            commands.race,
        )
        self.optimum = named(QCheckBox(tr("Show the optimum")), tr("Show the optimum"))
        self.optimum.setToolTip(tr("scikit-learn solves the same problem, in the background."))
        self.optimum.clicked.connect(commands.show_optimum)
        self.comparison = Comparison(controller)
        self.compare = tool(
            tr("Compare the weights"),
            tr("Show this run’s weights beside the optimum’s"),
            self.follow_now,
        )
        self.compare.setCheckable(True)
        self._displays = QStackedLayout()
        self._displays.addWidget(holder(column((self.plot, 1), self.legend, spacing=0)))
        self._displays.addWidget(self.comparison.weights)
        planes = self.kind, self.across, self.up
        side = column(
            *planes, self.race, self.optimum, self.comparison, self.compare, None, spacing=4
        )
        self.set_content(row((self._displays, 5), (side, 2)))

    def save_figure(self, path: Path) -> None:
        save_figure(self.plot, tr("Loss landscape"), self.legend.entries, path)

    def resizeEvent(self, event: QResizeEvent) -> None:
        QTimer.singleShot(0, self, self.follow)  # once the plot has its new size

    def rebuild(self, run: runs.Run) -> None:
        self.shown = self._asked = None
        self._computing.cancel()
        is_small = len(run.latest.parameters) <= MOST_WEIGHTS_TO_PICK
        kinds = {"path": tr("Plane of the path"), "weights": tr("Two weights")}
        self.kind.set_options(kinds if is_small else {"path": kinds["path"]})
        self.kind.setVisible(is_small)
        names = _parameter_names(run.model) if is_small else {}
        for place, axis in enumerate((self.across, self.up)):
            axis.set_options(names)
            axis.setCurrentIndex(place)
        self._choose_axes()

    def draw(self, run: runs.Run, data: training.TrainingData) -> None:
        reference, newest = self.state.reference, self.state.current.newest or run
        self.optimum.setChecked(reference.is_on)
        self.compare.setVisible(bool(reference.result))
        is_comparing = bool(reference.result and self.compare.isChecked())
        self._displays.setCurrentIndex(is_comparing)
        if is_comparing:
            self.sentence.setText(tr("The closer the two objectives, the closer the weights."))
            return
        self._ask(run, newest, data)
        if self.shown and self.shown.request.run_id == newest.id:
            self._show(self.shown, run, newest)

    def _choose_axes(self) -> None:
        is_picked = self.kind.value == "weights"
        keep_apart(self.across, self.up, changed=self.sender())
        titles = tr("Main direction of the path"), tr("Second direction")
        for number, axis in enumerate((self.across, self.up)):
            axis.setVisible(is_picked)
            title = shortened(axis.currentText(), 32) if is_picked else titles[number]
            self.plot.set_title(number, title)
        self.refresh()

    def _ask(self, run: runs.Run, newest: runs.Run, data: training.TrainingData) -> None:
        others = [
            each
            for each in self.state.overlaid
            if each.belongs_to(data) and each.settings.same_objective_as(run.settings)
        ]
        request = analysis.LandscapeRequest(
            newest.id,
            run.settings.objective,
            tuple(others[-MOST_OTHER_RUNS:]),
            self.state.reference.result,
            (self.across.value, self.up.value) if self.kind.value == "weights" else None,
            round(self.plot.shape_of_view, 1),
        )
        old, is_running = self.shown, self.state.current.running
        is_answered = old and old.is_up_to_date(newest, is_running)
        is_resting = is_running and time.monotonic() < self._rests_until
        if request != self._asked or not (is_answered or is_resting or self._computing.busy):
            self._asked, self._asked_at = request, time.monotonic()
            work = partial(analysis.LandscapeWithPaths.of, request, newest, data, old, is_running)
            self._computing.start(work, self._take)

    def _take(self, shown: analysis.LandscapeWithPaths) -> None:
        if not self.shown or shown.landscape is not self.shown.landscape:
            self.plot.show_landscape(shown.landscape)
        now = time.monotonic()
        self.shown, self._rests_until = shown, now + REST * (now - self._asked_at)
        self.follow()

    def _show(self, shown: analysis.LandscapeWithPaths, run: runs.Run, newest: runs.Run) -> None:
        landscape, reference = shown.landscape, shown.request.reference
        plane, others = landscape.plane, shown.request.others
        # Other runs keep in step with this one, as in a race, until it has ended.
        last = math.inf if self.state.current.status in ("idle", "finished") else run.batches
        looks = [
            *(look_beside(each, newest) for each in others),
            Entry(tr("this run"), theme().link),
        ]
        lines = [shown.points[each.id][shown.paths[each.id].batches <= last] for each in others]
        before = shown.points[newest.id][shown.paths[newest.id].batches < run.batches]
        lines.append(np.vstack([before, plane.coordinates(run.latest.parameters)]))
        goal = plane.coordinates(reference.solution.parameters) if reference else landscape.lowest
        self.plot.show_paths(
            [(line, look.colour) for line, look in zip(lines, looks, strict=True)],
            goal,
            tr("optimum") if reference else tr("lowest here"),
        )
        self.legend.set_entries(looks)
        sentence = (
            tr_later("Contours of the objective. This plane holds {share} of the movement.")
            if len(landscape.rows) == run.data.train_rows
            else tr_later(
                "Contours of the objective on {rows:,} rows. This plane holds {share} of the "
                "movement."
            )
        )
        self.sentence.setText(tr(sentence, share=percent(shown.share), rows=len(landscape.rows)))


def _parameter_names(model: runs.Model) -> dict[int, str]:
    pairs = [
        *itertools.product(model.classes, model.feature_map.feature_names),
        *((name, tr("bias")) for name in model.classes),
    ]
    return {place: f"{name}: {feature}" for place, (name, feature) in enumerate(pairs)}
