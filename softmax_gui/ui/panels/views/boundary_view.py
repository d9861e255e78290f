"""Decision regions over two columns, two principal components or two discriminants."""

from pathlib import Path

import numpy as np
from PySide6.QtCore import QTimer
from PySide6.QtGui import QResizeEvent

from ....core import analysis, runs, tr, tr_later, training
from ....state.commands.controller import Controller
from ...plots.figures import save_figure
from ...plots.region_plot import RegionPlot
from ...plots.shading import Shading
from ...theme import class_colour
from ...widgets.controls import Choice, keep_apart
from ...widgets.feature_gallery import FeatureGallery
from ...widgets.layout import column, holder, row
from ...widgets.legend import Entry, Legend
from ...widgets.text import Line, label, shortened
from .point_tools import PointTools
from .view import View

MOST_POINTS = 400, 150  # of the training rows and the test rows
GRID_LOGITS, GRID_FEATURES = 60_000, 4_000_000  # for all points of the grid together


class BoundaryView(View):
    title = tr_later("Boundary")
    figure_name = tr_later("Boundary")
    placeholder = tr_later("Press Train to see the regions that the model gives to each class.")

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller, controller.state.input.changed, controller.state.points.edited)
        self.plot, self.legend = RegionPlot(), Legend()
        self.plot.dragged.connect(self._drag)
        self.plot.nudged.connect(self._move_cross)
        self.tools, self.gallery = PointTools(controller, self.plot), FeatureGallery()
        self.gallery.toggled.connect(controller.settings.toggle_term)
        self._shown_sheet: object = None
        self.kind = Choice(tr("Kind of axes"))
        self.across, self.up = Choice(tr("Horizontal axis")), Choice(tr("Vertical axis"))
        self.kind.activated.connect(self._offer_axes)
        for axis in (self.across, self.up):
            axis.activated.connect(self._choose_plane)
        self.held = label(role="caption", wrap=True)
        self.plane: analysis.Plane | None = None
        self._components: analysis.ComponentPlane | None = None
        self._finding = controller.new_task()
        self.kind.setToolTip(
            tr(
                "Components show how the rows vary most, and discriminants how the classes differ "
                "most."
            )
        )
        across = row(label("→", "muted"), (self.across, 1))
        up = row(label("↑", "muted"), (self.up, 1))
        self._axes = holder(column(self.kind, across, up, self.held, None, spacing=4))
        self._key = Line(role="caption")
        self._features = holder(column(self.tools, (self.gallery, 1), self._key, spacing=4))
        self._picture = holder(column((self.plot, 1), self.legend, spacing=0))
        self.set_content(row((self._picture, 5), (self._axes, 2), (self._features, 3)))
        self._features.hide()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._shape_plot()

    def _shape_plot(self) -> None:
        """A sheet of points is square."""
        self._picture.setMaximumWidth(self.height() if self.state.points.sheet else 2**20)

    def save_figure(self, path: Path) -> None:
        title = tr(
            "{up} against {across}", up=self.up.currentText(), across=self.across.currentText()
        )
        save_figure(self.plot, title, self.legend.entries, path)

    def rebuild(self, run: runs.Run) -> None:
        self.plane = self._components = None
        self._finding.cancel()
        is_plane = analysis.is_plane(run.feature_map)
        self._shown_sheet = None
        self._axes.setVisible(not is_plane)
        self._features.setVisible(is_plane)
        self.tools.setVisible(run.data.source.editor == "points")
        self._key.setText(
            tr("Bars are weights, and numbers those of {name}.", name=run.data.classes[1])
            if len(run.data.classes) == 2
            else tr("Bars are each class’s weights.")
        )
        if not (data := self.state.current.data):
            self.plot.clear_regions()
            return
        columns = {"columns": tr("Columns")} if len(data.feature_map.columns) > 1 else {}
        self.kind.set_options(
            columns
            | {"components": tr("Discriminants") if data.dataset.is_images else tr("Components")}
        )
        self.legend.set_entries(
            [Entry(name, class_colour(n), 8) for n, name in enumerate(run.data.classes)]
        )

        def found(components: analysis.ComponentPlane) -> None:
            if data is self.state.current.data:
                self._components = components
                self._offer_axes()

        if is_plane:
            self.kind.select("columns")
            self._offer_axes()
        else:
            self._finding.start(lambda _: analysis.ComponentPlane.of(data), found)

    def refresh(self) -> None:
        sheet, run = self.state.points.sheet, self.state.current.run
        self.sentence.setText(
            (sheet and sheet.problem)
            or tr(
                "Deeper colour is a surer answer. Dots are training rows, and triangles test rows."
            )
        )
        self.needs_training = not sheet
        if sheet is not self._shown_sheet:
            self._show_sheet()
        if sheet and run and not self.state.current.data:
            self.show_content()
            self._show_features()
            return
        super().refresh()
        if self._components and len(self._components.directions) < 2:
            self.show_instead(tr("A boundary needs at least two features."))

    def draw(self, run: runs.Run, data: training.TrainingData) -> None:
        if not (plane := self.plane):
            return
        tried, classes = self.state.input.values, len(run.data.classes)
        self.plot.show_point(np.empty((0, 2)) if tried is None else plane.coordinates(tried[None]))
        if (held := tried if plane.movable else None) is None and plane.movable:
            return
        if not run.batches:
            self._show_features()
            self.plot.clear_regions()
            return
        count = min(GRID_LOGITS / classes, GRID_FEATURES / run.feature_map.width)
        side = int(np.clip(np.sqrt(count), 30, 90))
        xs, ys = self.plot.grid(side, side)

        def shade() -> Shading:
            return Shading.of(analysis.grid_logits(run.model.deciding, plane, held, xs, ys), xs, ys)

        def show(shading: Shading) -> None:
            if plane is self.plane:
                self.plot.show_regions(shading, run.data.classes)
                QTimer.singleShot(20, self, self._show_features)  # the regions are painted first

        subject = run.latest, plane, None if held is None else held.tobytes()
        self.compute(subject, shade, show)

    def _show_features(self) -> None:
        if (run := self.state.current.run) and analysis.is_plane(run.feature_map):
            self.gallery.display(run.model, self.state.points.sheet)

    def _offer_axes(self) -> None:
        if not (data := self.state.current.data):
            return
        count = len(self._components.directions) if self._components else 0
        name = (
            tr_later("Discriminant {number}")
            if data.dataset.is_images
            else tr_later("Component {number}")
        )
        names = [tr(name, number=number + 1) for number in range(count)]
        first, second = 0, 1
        if self.kind.value == "columns":
            names = [each.name for each in data.feature_map.columns]
        if self.kind.value == "columns" and len(names) > 2:
            first, second = analysis.most_separating_columns(data.feature_map, data.train)
        for axis, number in ((self.across, first), (self.up, second)):
            axis.set_options(dict(enumerate(names)))
            axis.setCurrentIndex(number)
        if len(names) > 1:
            self._choose_plane()
        self.refresh()

    def _choose_plane(self) -> None:
        if not (data := self.state.current.data):
            return
        keep_apart(self.across, self.up, changed=self.sender())
        pair = self.across.currentIndex(), self.up.currentIndex()
        categories: list[tuple[str, ...] | None] = [None, None]
        if self.kind.value == "columns":
            self.plane = analysis.ColumnPlane(data.feature_map, pair)
            categories = [data.feature_map.columns[number].categories for number in pair]
        elif self._components:
            self.plane = self._components.along(pair)
        else:
            return
        self.plot.set_title(0, shortened(self.across.currentText(), 60))
        self.plot.set_title(1, shortened(self.up.currentText(), 24))
        self.held.setText(
            tr("All else is held at the form’s values. Drag the cross, and the form follows.")
            if self.plane.movable
            else tr("All else is held at its average, so a point may lie outside its own region.")
        )
        for axis, names in zip(self.plot.axes, categories, strict=True):
            axis.setTicks(
                [[(n, shortened(name, 10)) for n, name in enumerate(names)]] if names else None
            )
        if data.dataset.editor != "points":
            self._show_examples(self.plane, data, categories)
        self.refresh()

    def _show_sheet(self) -> None:
        sheet = self._shown_sheet = self.state.points.sheet
        self._shape_plot()
        if sheet:
            self.tools.undo.setEnabled(self.state.points.can_undo)
            self.plot.show_area(0.9 * sheet.corners)
            sides = ~sheet.is_test, sheet.is_test
            self.plot.show_examples([(sheet.xy[each], sheet.labels[each]) for each in sides])

    def _show_examples(
        self,
        plane: analysis.Plane,
        data: training.TrainingData,
        categories: list[tuple[str, ...] | None],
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

    def _drag(self, x: float, y: float) -> None:
        if not self.tools.use_at(x, y):
            self._move_cross(x, y)

    def _move_cross(self, x: float, y: float) -> None:
        if self.plane and self.plane.movable and (tried := self.state.input.values) is not None:
            self.controller.input.set(self.plane.moved(tried, np.array([[x, y]]))[0])
