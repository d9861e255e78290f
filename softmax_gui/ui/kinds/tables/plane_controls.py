"""Planes of a table: two columns or two principal components, with a row that can be dragged."""

import numpy as np

from ....core import analysis, features, runs, tr, tr_later, training
from ....state.commands.controller import Controller
from ...plots.region_plot import RegionPlot
from ...widgets.layout import column, holder
from ...widgets.text import Line
from ..plane_controls import Categories, PlaneControls
from .feature_gallery import FeatureGallery
from .input import table_of


class TablePlanes(PlaneControls):
    component_names = tr_later("Components"), tr_later("Component {number}")

    _table: features.tables.TableFeatures

    def __init__(self, controller: Controller, plot: RegionPlot) -> None:
        super().__init__(controller, plot)
        self.gallery, self._key = FeatureGallery(controller), Line(role="caption")
        self.side = column((self.gallery, 1), self._key, spacing=4)
        self._features = holder(self.side)
        self.parts.append((self._features, 3))

    @property
    def is_movable(self) -> bool:
        return isinstance(self.plane, analysis.tables.RowPlane)

    def rebuild(self, run: runs.Run) -> None:
        self._table, classes = table_of(run), run.data.classes
        self.axes.setVisible(not self._table.is_plane)
        self._features.setVisible(self._table.is_plane)
        self._key.setText(
            tr("Bars are weights, and numbers those of {name}.", name=classes[1])
            if len(classes) == 2
            else tr("Bars are each class’s weights.")
        )
        super().rebuild(run)

    def other_planes(self, data: training.TrainingData) -> dict[str, str]:
        return {"columns": tr("Columns")} if len(self._table.columns) > 1 else {}

    def find_components(self, data: training.TrainingData) -> analysis.ComponentPlane:
        return analysis.tables.principal_plane(data)

    def axis_names(self, data: training.TrainingData) -> tuple[list[str], tuple[int, int]]:
        if self.kind.value != "columns":
            return super().axis_names(data)
        names = [each.name for each in self._table.columns]
        if len(names) == 2:
            return names, (0, 1)
        return names, analysis.tables.most_separating_columns(self._table, data.train)

    def plane_of(self, pair: tuple[int, int]) -> tuple[analysis.Plane | None, list[Categories]]:
        if self.kind.value != "columns":
            return super().plane_of(pair)
        categories = [self._table.columns[number].categories for number in pair]
        return analysis.tables.ColumnPlane(self._table, pair), categories

    def follow_weights(self) -> None:
        if (
            (run := self.state.current.run)
            and run.feature_map is self._table
            and self._table.is_plane
        ):
            self.gallery.display(run)

    def move_input(self, x: float, y: float) -> None:
        held = self.state.input.ready.encoded
        if isinstance(self.plane, analysis.tables.RowPlane) and held:
            self.controller.input.set(self.plane.moved(held, np.array([[x, y]]))[0])
