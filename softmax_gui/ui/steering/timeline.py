"""Scrubs to any batch of the run."""

from PySide6.QtCore import QSignalBlocker

from ...control.controller import Controller
from ..panel import Panel
from ..widgets.controls import Slider, tool
from ..widgets.layout import row
from ..widgets.text import label


class Timeline(Panel):
    rest_ms = 250

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.slider = Slider("Timeline")
        self.slider.setToolTip("Drag to see the model at any earlier batch")
        self.slider.sliderPressed.connect(controller.pause)
        self.slider.valueChanged.connect(controller.seek)
        self.latest = tool("Latest", "Go back to the newest batch", self._go_to_latest)
        self.setLayout(row(label("Rewind", "caption"), (self.slider, 1), self.latest))

    def refresh(self) -> None:
        stage = self.controller.stage
        newest = stage.run.batches if stage.run else 0
        self.slider.setEnabled(bool(newest and stage.data))
        self.latest.setEnabled(stage.is_rewound)
        with QSignalBlocker(self.slider):
            self.slider.setMaximum(newest)
            self.slider.setPageStep(max(1, newest // 20))
        self.slider.show_value(newest if stage.sought is None else stage.sought)

    def _go_to_latest(self) -> None:
        self.slider.setValue(self.slider.maximum())
