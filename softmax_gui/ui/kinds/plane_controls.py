"""Chooses the plane that the Boundary view shows, and puts the examples on it."""

import numpy as np
from PySide6.QtCore import QObject, Signal

from ...core import analysis, runs, tr, tr_later, training
from ...state.commands.controller import Controller
from ..plots.region_plot import RegionPlot
from ..widgets.controls import Choice, keep_apart
from ..widgets.layout import column, holder, row
from ..widgets.text import label, shortened

MOST_POINTS = 400, 150  # of the training rows and the test rows

type Categories = tuple[str, ...] | None


class PlaneControls(QObject):
    """It offers the directions in which the classes differ most."""

    changed = Signal()

    component_names = tr_later("Discriminants"), tr_later("Discriminant {number}")
    needs_training = True
    is_square = False

    def __init__(self, controller: Controller, plot: RegionPlot) -> None:
        super().__init__(controller.state)
        self.controller, self.state, self.plot = controller, controller.state, plot
        self.plane: analysis.Plane | None = None
        self.components: analysis.ComponentPlane | None = None
        self._finding = controller.new_task()
        self.kind = Choice(tr("Kind of axes"))
        self.kind.setToolTip(
            tr(
                "Components show how the rows vary most, and discriminants how the classes differ "
                "most."
            )
        )
        self.across, self.up = Choice(tr("Horizontal axis")), Choice(tr("Vertical axis"))
        self.kind.activated.connect(self.offer_axes)
        for axis in (self.across, self.up):
            axis.activated.connect(self._choose_plane)
        self.held = label(role="caption", wrap=True)
        across = row(label("→", "muted"), (self.across, 1))
        up = row(label("↑", "muted"), (self.up, 1))
        self.axes = holder(column(self.kind, across, up, self.held, None, spacing=4))
        self.parts = [(self.axes, 2)]  # each with its share of the width

    # What a kind may change

    @property
    def problem(self) -> str:
        """What the user must do before there can be regions."""
        return ""

    @property
    def is_movable(self) -> bool:
        """Whether the plane passes through the input, which can then be dragged."""
        return False

    def other_planes(self, data: training.TrainingData) -> dict[str, str]:
        return {}

    def find_components(self, data: training.TrainingData) -> analysis.ComponentPlane:
        """It runs on another thread."""
        return analysis.ComponentPlane.of_discriminants(data.train)

    def axis_names(self, data: training.TrainingData) -> tuple[list[str], tuple[int, int]]:
        """With the two to start from."""
        count = len(self.components.directions) if self.components else 0
        return [tr(self.component_names[1], number=n + 1) for n in range(count)], (0, 1)

    def plane_of(self, pair: tuple[int, int]) -> tuple[analysis.Plane | None, list[Categories]]:
        """With the categories along each axis."""
        return self.components and self.components.along(pair), [None, None]

    def follow_weights(self) -> None:
        """Called after the regions have been drawn."""

    def drag(self, x: float, y: float) -> None:
        self.move_input(x, y)

    def move_input(self, x: float, y: float) -> None:
        """Called by the arrow keys too."""

    # What all kinds share

    def rebuild(self, run: runs.Run) -> None:
        self.leave()
        if not (data := self.state.current.data):
            return

        def found(components: analysis.ComponentPlane) -> None:
            if data is self.state.current.data:
                self.components = components
                self.offer_axes()

        self.kind.set_options(self.other_planes(data) | {"components": tr(self.component_names[0])})
        if self.axes.isHidden():  # there is no choice
            self.kind.setCurrentIndex(0)
            self.offer_axes()
        else:
            self._finding.start(lambda _: self.find_components(data), found)

    def leave(self) -> None:
        self.plane = self.components = None
        self._finding.cancel()

    def offer_axes(self) -> None:
        if data := self.state.current.data:
            names, pair = self.axis_names(data)
            for axis, number in zip((self.across, self.up), pair, strict=True):
                axis.set_options(dict(enumerate(names)))
                axis.setCurrentIndex(number)
            if len(names) > 1:
                self._choose_plane()
            self.changed.emit()

    def show_examples(
        self, plane: analysis.Plane, data: training.TrainingData, categories: list[Categories]
    ) -> None:
        parts = []
        for rows, most in zip((data.train, data.test), MOST_POINTS, strict=True):
            index = rows.sample(most).index
            points = plane.coordinates_of(index, data)
            # Rows in the same category are spread out, or they would all hide behind one.
            jitter = np.random.default_rng(0).uniform(-0.3, 0.3, points.shape)
            jitter *= [bool(each) for each in categories]
            parts.append((points + jitter, rows.labels[index]))
        self.plot.show_examples(parts)
        self.plot.show_area(np.concatenate([points for points, _ in parts]))
        self.plot.clear_regions()

    def _choose_plane(self) -> None:
        keep_apart(self.across, self.up, changed=self.sender())
        self.plane, categories = self.plane_of((self.across.currentIndex(), self.up.currentIndex()))
        if not (self.plane and (data := self.state.current.data)):
            return
        self.plot.set_title(0, shortened(self.across.currentText(), 60))
        self.plot.set_title(1, shortened(self.up.currentText(), 24))
        self.held.setText(
            tr("All else is held at the form’s values. Drag the cross, and the form follows.")
            if self.is_movable
            else tr("All else is held at its average, so a point may lie outside its own region.")
        )
        for axis, names in zip(self.plot.axes, categories, strict=True):
            axis.setTicks(
                [[(n, shortened(name, 10)) for n, name in enumerate(names)]] if names else None
            )
        self.show_examples(self.plane, data, categories)
        self.changed.emit()
