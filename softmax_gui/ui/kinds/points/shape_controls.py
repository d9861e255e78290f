"""Fills the sheet with points in a shape."""

import bisect
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt

from ....core import data, tr
from ....state.commands.controller import Controller
from ....state.commands.editors.points import PointsEditor
from ...panel import Panel
from ...widgets.controls import Choice, Slider
from ...widgets.layout import column, row
from ...widgets.text import Line

COUNTS = (20, 50, 100, 200, 400, 700, 1000, 1500)
NOISES = (0, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.6, 0.8, 1, 1.5)
BLANK = "blank"


def points_editor(controller: Controller) -> PointsEditor:
    editor = controller.editors["points"]
    assert isinstance(editor, PointsEditor)
    return editor


class ShapeControls(Panel):
    def __init__(self, controller: Controller) -> None:
        editor = points_editor(controller)
        super().__init__(controller, editor.changed)
        self._editor = editor
        shapes = {location: tr(name) for location, name in data.TOYS.items()}
        self.shape = Choice(tr("Shape"), shapes | {BLANK: tr("Blank sheet")})
        self.shape.setToolTip(tr("Start again from a shape. Undo brings your points back."))
        self.shape.setPlaceholderText(tr("Painted"))
        self.shape.chosen.connect(self._choose)
        self._stops: dict[str, Sequence[float]] = {
            "count": COUNTS,
            "classes": range(2, len(data.POINT_CLASSES) + 1),
            "noise": NOISES,
        }
        names = {"count": tr("Points"), "classes": tr("Classes"), "noise": tr("Noise")}
        self.sliders = {key: Slider(names[key], len(each) - 1) for key, each in self._stops.items()}
        self._values = {key: Line(role="muted") for key in names}
        layout = column(row((Line(tr("Shape")), 6), (self.shape, 9)), spacing=4)
        for key, slider in self.sliders.items():
            slider.valueChanged.connect(partial(self._change, key))
            slider.sliderPressed.connect(editor.begin_gesture)
            slider.sliderReleased.connect(editor.end_gesture)
            self._values[key].setAlignment(Qt.AlignmentFlag.AlignRight)
            layout.addLayout(row((Line(names[key]), 3), (slider, 4), (self._values[key], 2)))
        self.setLayout(layout)

    def refresh(self) -> None:
        points = self._editor
        painted = None if points.sheet and len(points.sheet.labels) else BLANK
        self.shape.select(points.shape.location if points.is_generated else painted)
        for key, slider in self.sliders.items():
            value = getattr(points.shape, key)
            slider.show_value(bisect.bisect_left(self._stops[key], value))
            slider.setEnabled(points.is_generated)
            self._values[key].setText(f"{value:g}" if points.is_generated else "")

    def _choose(self, location: str) -> None:
        if location == BLANK:
            self._editor.edit(data.Points())
        else:
            self._editor.generate(replace(self._editor.shape, location=location))

    def _change(self, key: str, place: int) -> None:
        change: dict[str, Any] = {key: self._stops[key][place]}
        self._editor.generate(replace(self._editor.shape, **change))
