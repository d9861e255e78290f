"""Shows something that is shaped like the weights: as pictures, or as a grid with the biases."""

import numpy as np
from PySide6.QtWidgets import QWidget

from ...core import runs, tr
from ..theme import colour_limit
from .heat_table import HeatTable
from .layout import row
from .tiles import FeaturePainter, Tiles

# Until the weights outgrow this, they are shown faintly, as the small noise that they are.
LEAST_LIMIT = 0.1


class ClassWeights(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.tiles, self.table = Tiles(name), HeatTable(name)
        self.setLayout(row(self.tiles, self.table))

    def display(
        self,
        model: runs.Model,
        painter: FeaturePainter | None,
        least_limit: float = 0,
        decimals: int = 3,
    ) -> None:
        """Values far below `least_limit` are drawn faintly."""
        self.tiles.setVisible(bool(painter))
        self.table.setVisible(not painter)
        if painter:
            self.tiles.display(
                model.weights, model.classes, painter, max(colour_limit(model.weights), least_limit)
            )
        else:
            self.table.set_labels(
                [*model.feature_map.feature_names, tr("bias")], model.classes, len(model.classes)
            )
            self.table.set_numbers(np.vstack([model.weights.T, model.bias]), least_limit, decimals)
