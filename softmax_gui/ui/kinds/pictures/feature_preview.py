"""One training picture as each kind of features would give it to the model."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPixmap

from ....core import features, runs, tr
from ....state.commands.controller import Controller
from ...panel import Panel
from ...widgets.controls import tool
from ...widgets.layout import row
from .painter import FEATURE_DESCRIPTIONS, PicturePainter

SIDE = 44
FITTED_SMOOTHLY = Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation


class FeaturePreview(Panel):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.state.settings.changed.connect(self.follow_now)
        self.buttons = {
            method: tool(
                tr(name),
                tr(FEATURE_DESCRIPTIONS[method]),
                partial(controller.settings.change, {"features": method}),
            )
            for method, name in features.pictures.PictureFeatures.methods.items()
        }
        for each in self.buttons.values():
            each.setCheckable(True)
            each.setIconSize(QSize(SIDE, SIDE))
        first, second, third = self.buttons.values()
        self.setLayout(row(first, None, second, None, third, spacing=0))

    def rebuild(self, run: runs.Run) -> None:
        data, side = self.state.current.data, round(SIDE * self.devicePixelRatio())
        if data and isinstance(run.feature_map, features.pictures.PictureFeatures):
            picture = data.dataset.inputs[data.train.index[:1]]
            for method, each in self.buttons.items():
                other = replace(run.feature_map, method=method)
                values = features.pictures.extract(picture, method, other.has_dark_ink)[0]
                image = PicturePainter(other).unscaled(values)
                each.setIcon(QPixmap.fromImage(image.scaled(side, side, *FITTED_SMOOTHLY)))

    def refresh(self) -> None:
        for method, each in self.buttons.items():
            each.setChecked(method == self.state.settings.values.features)
