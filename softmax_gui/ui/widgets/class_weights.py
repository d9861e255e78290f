"""Shows something that is shaped like the weights: as pictures, or as a grid with the biases."""

import numpy as np
from PySide6.QtWidgets import QWidget

from ...core import features, runs, tr
from ..theme import colour_limit
from .heat_table import HeatTable
from .layout import row
from .tiles import Tiles

# Until the weights outgrow this, they are shown faintly, as the small noise that they are.
LEAST_LIMIT = 0.1


class ClassWeights(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.tiles, self.table = Tiles(name), HeatTable(name)
        self.setLayout(row(self.tiles, self.table))

    def mark_zeros(self, is_on: bool) -> None:
        self.tiles.grey_zeros = self.table.grey_zeros = is_on

    def display(
        self, model: runs.Model, least_limit: float = 0, decimals: int = 3, held_limit: float = 0
    ) -> None:
        """Values far below `least_limit` are drawn faintly. `held_limit` fixes pictures' scale."""
        feature_map, classes = model.feature_map, model.classes
        self.tiles.setVisible(not feature_map.columns)
        self.table.setVisible(bool(feature_map.columns))
        if isinstance(feature_map, features.ImageFeatures):
            limit = held_limit or max(colour_limit(model.weights), least_limit)
            self.tiles.display(model.weights, classes, feature_map, limit)
        else:
            self.table.set_labels([*feature_map.feature_names, tr("bias")], classes, len(classes))
            self.table.set_numbers(np.vstack([model.weights.T, model.bias]), least_limit, decimals)
