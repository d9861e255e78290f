"""Scrubs to any batch of the run."""

from PySide6.QtCore import QSignalBlocker

from ...core import tr
from ...state.commands.controller import Controller
from ..widgets.controls import Slider, tool
from ..widgets.layout import keeping_its_room, row
from ..widgets.text import label
from .panel import Panel


class Timeline(Panel):
    interval_ms = 250

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.slider = Slider(tr("Timeline"))
        self.slider.setToolTip(tr("Drag to see the model at any earlier batch"))
        self.slider.sliderPressed.connect(controller.training.pause)
        self.slider.valueChanged.connect(controller.training.seek)
        self.latest = tool(tr("Latest"), tr("Go back to the newest batch"), self._go_to_latest)
        self._caption = label(tr("Rewind"), "caption")
        caption, slider, latest = map(keeping_its_room, (self._caption, self.slider, self.latest))
        self.setLayout(row(caption, (slider, 1), latest))

    def refresh(self) -> None:
        current = self.state.current
        newest = current.newest.batches if current.newest else 0
        self.slider.setEnabled(bool(newest and current.data))
        for part in (self._caption, self.slider):
            part.setVisible(self.state.has_curves)
        self.latest.setVisible(current.is_rewound)
        with QSignalBlocker(self.slider):
            self.slider.setMaximum(newest)
            self.slider.setPageStep(max(1, newest // 20))
        self.slider.show_value(newest if current.sought is None else current.sought)

    def _go_to_latest(self) -> None:
        self.slider.setValue(self.slider.maximum())
