"""One training picture as each kind of features would give it to the model."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QWidget

from ...core import SPECS, ImagePipeline, TrainingData, Value
from ..widgets.controls import tool
from ..widgets.feature_picture import KINDS, byte_picture
from ..widgets.layout import row

SIDE = 44
FITTED_SMOOTHLY = Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation


class FeaturePreview(QWidget):
    def __init__(self, change: Callable[[dict[str, Value]], None]) -> None:
        super().__init__()
        self.buttons = {
            kind: tool(kind, KINDS[kind], partial(change, {"features": kind}))
            for kind in SPECS["features"].choices
        }
        for each in self.buttons.values():
            each.setCheckable(True)
            each.setIconSize(QSize(SIDE, SIDE))
        first, second, third = self.buttons.values()
        self.setLayout(row(first, None, second, None, third, spacing=0))
        self.hide()

    def display(self, data: TrainingData | None) -> None:
        self.setVisible(bool(data and data.dataset.is_images))
        if not data or not isinstance(data.pipeline, ImagePipeline):
            return
        picture = data.dataset.inputs[data.train.index[:1]]
        side = round(SIDE * self.devicePixelRatio())
        for kind, each in self.buttons.items():
            pipeline = replace(data.pipeline, features=kind)
            image = byte_picture(pipeline, pipeline.extract(picture)[0])
            each.setIcon(QPixmap.fromImage(image.scaled(side, side, *FITTED_SMOOTHLY)))

    def select(self, chosen: str) -> None:
        for kind, each in self.buttons.items():
            each.setChecked(kind == chosen)
