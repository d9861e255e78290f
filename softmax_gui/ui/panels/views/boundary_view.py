"""Decision regions on a plane, which the kind of input lets the user choose."""

from pathlib import Path

import numpy as np
from PySide6.QtCore import QTimer
from PySide6.QtGui import QResizeEvent

from ....core import runs, tr, tr_later, training
from ....state.commands.controller import Controller
from ...kinds.plane_controls import PlaneControls
from ...kinds.presenter import presenter_for
from ...plots.figures import save_figure
from ...plots.region_plot import RegionPlot, Shading
from ...theme import class_colour
from ...widgets.layout import LayoutSlot, OnDemand, column, holder, put_in_tab_order, row
from ...widgets.legend import Entry, Legend
from .view import View

GRID_LOGITS, GRID_FEATURES = 60_000, 4_000_000  # for all points of the grid together


class BoundaryView(View):
    title = tr_later("Boundary")
    figure_name = tr_later("Boundary")
    placeholder = tr_later("Press Train to see the regions that the model gives to each class.")

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller, controller.state.input.changed)
        self.plot, self.legend = RegionPlot(), Legend()
        self._controls_of = OnDemand(self._make_controls)
        self.controls = self._controls_of[presenter_for(self.state.kind).plane]
        self.plot.dragged.connect(lambda x, y: self.controls.drag(x, y))
        self.plot.nudged.connect(lambda x, y: self.controls.move_input(x, y))
        self._picture = holder(column((self.plot, 1), self.legend, spacing=0))
        self.set_content(body := row((self._picture, 5)))
        self._side = LayoutSlot(body)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._shape_plot()

    def save_figure(self, path: Path) -> None:
        across, up = self.controls.across.currentText(), self.controls.up.currentText()
        save_figure(
            self.plot, tr("{up} against {across}", up=up, across=across), self.legend.entries, path
        )

    def rebuild(self, run: runs.Run) -> None:
        self.controls.leave()
        self.controls = self._controls_of[presenter_for(run.kind).plane]
        self.needs_training = self.controls.needs_training
        self._side.display(*self.controls.parts)
        self._shape_plot()
        if self.state.current.data:
            self.legend.set_entries(
                [Entry(name, class_colour(n), 8) for n, name in enumerate(run.data.classes)]
            )
        else:
            self.plot.clear_regions()
        self.controls.rebuild(run)
        for widget, _ in reversed(self.controls.parts):
            put_in_tab_order(widget, after=self.plot)

    def refresh(self) -> None:
        controls = self.controls
        self.sentence.setText(
            controls.problem
            or tr(
                "Deeper colour is a surer answer. Dots are training rows, and triangles test rows."
            )
        )
        if self.state.is_waiting_for_edits and not self.needs_training:
            self.show_content()
            controls.follow_weights()
            return
        super().refresh()
        if controls.components and len(controls.components.directions) < 2:
            self.show_instead(tr("A boundary needs at least two features."))

    def draw(self, run: runs.Run, data: training.TrainingData) -> None:
        controls, ready = self.controls, self.state.input.ready
        if not (plane := controls.plane) or self.state.input.is_pending:
            return
        tried = ready.encoded
        self.plot.show_point(plane.coordinates(tried)[[ready.digit]] if tried else np.empty((0, 2)))
        if not run.batches:
            controls.follow_weights()
            self.plot.clear_regions()
            return
        count = min(GRID_LOGITS / len(run.data.classes), GRID_FEATURES / run.feature_map.width)
        side = int(np.clip(np.sqrt(count), 30, 90))
        (xs, ys), held = self.plot.grid(side, side), tried if controls.is_movable else None

        def shade() -> Shading:
            return Shading.of(plane.logits(run.model.deciding, held, xs, ys), xs, ys)

        def show(shading: Shading) -> None:
            if plane is self.controls.plane:
                self.plot.show_regions(shading, run.data.classes)
                QTimer.singleShot(
                    20, self, controls.follow_weights
                )  # the regions are painted first

        self.compute((run.latest, plane, held), shade, show)

    def _make_controls(self, make: type[PlaneControls]) -> PlaneControls:
        controls = make(self.controller, self.plot)
        controls.changed.connect(self.follow_now)
        return controls

    def _shape_plot(self) -> None:
        self._picture.setMaximumWidth(self.height() if self.controls.is_square else 2**20)
