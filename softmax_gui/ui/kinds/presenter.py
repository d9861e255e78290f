"""What the window asks a kind of input. The defaults suit any features that have names."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any

import numpy as np
from PySide6.QtGui import QImage, QPixmap
from PySide6.QtWidgets import QWidget

from ...core import analysis, features
from ...state.commands.controller import Controller
from ..widgets.tiles import FeaturePainter
from .attempt import Attempt, ShownInput
from .evidence import Evidence, EvidenceBars
from .input_controls import InputControls
from .plane_controls import PlaneControls
from .weight_pages import ListedWeights, WeightPages


class Presenter:
    input: type[InputControls]
    evidence: type[Evidence] = EvidenceBars
    weights: type[WeightPages] = ListedWeights
    plane: type[PlaneControls] = PlaneControls
    feature_preview: Callable[[Controller], QWidget] | None = None  # under the setting `features`
    editor: Callable[[Controller], QWidget] | None = None  # above the settings
    thumbnail: Callable[[np.ndarray, int], QPixmap] | None = None  # of an input, with this side
    main_view = ""  # if one is to be opened, and given more height
    shows_data_name = True
    placeholder = ""  # in place of the weights, while its editor has too little to train on

    def painter(self, feature_map: features.FeatureMap) -> FeaturePainter | None:
        """Without one, numbers that go with the features are shown in tables."""
        return None

    def shown(self, encoded: features.Encoded, rows: slice) -> ShownInput:
        """The average of these inputs."""
        return ShownInput(encoded.x[rows].mean(axis=0))

    def smallest_change(self, attempt: Attempt, target: int) -> analysis.Change | None:
        """It runs on another thread."""
        return None

    def describe_change(self, change: Any, values: np.ndarray) -> tuple[str, list[QImage]]:
        """Its details and, if there is a painter, pictures of the values and of the difference."""
        return "", []


@cache
def presenter_for(kind: features.Kind) -> Presenter:
    return import_module(f".{kind.name}", __package__).PRESENTER()
