"""The weights: a picture for each class, or a grid of features and classes."""

import numpy as np

from ..control.controller import Controller
from ..core import ImagePipeline, Run
from .heat_table import HeatTable
from .theme import diverging_colours
from .tiles import Tiles, colour_limit
from .view import View
from .widgets import row

FOR_GREY = "Brightness speaks for a class on orange pixels, and against it on blue ones."
FOR_COLOUR = "Each picture shows the colours that speak for a class. Mid-grey counts for nothing."
FOR_DIRECTIONS = (
    "Each side of a ring is an edge at that angle: orange speaks for a class, blue against."
)
FOR_INK = "Ink on orange pixels speaks for a class, and ink on blue pixels against it."
FOR_TABLES = (
    "A large value of a feature speaks for a class where it is orange, and against where blue."
)

# Until the weights outgrow this, they are shown faintly, as the small noise that they are.
LEAST_LIMIT = 0.1


class WeightsView(View):
    title = "Weights"
    placeholder = "The weights appear here once the data has loaded."
    needs_data = needs_training = False
    rest_ms = 50

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._how_to_read = ""
        self.tiles, self.table = Tiles("Weight images"), HeatTable("Weights")
        self.tiles.pointed.connect(lambda text: self.sentence.setText(text or self._how_to_read))
        self._drawn: object = None
        self.set_content(row(self.tiles, self.table))

    def rebuild(self, run: Run) -> None:
        pipeline, classes = run.pipeline, run.data.classes
        self._drawn = None
        self.tiles.setVisible(isinstance(pipeline, ImagePipeline))
        self.table.setVisible(not isinstance(pipeline, ImagePipeline))
        if isinstance(pipeline, ImagePipeline):
            self._how_to_read = FOR_INK if pipeline.ink else FOR_GREY
            if pipeline.features == "directions":
                self._how_to_read = FOR_DIRECTIONS
            elif pipeline.has_colour_features:
                self._how_to_read = FOR_COLOUR
        else:
            self._how_to_read = FOR_TABLES
            self.table.set_labels([*pipeline.feature_names, "bias"], classes, len(classes))
        self.sentence.setText(self._how_to_read)

    def draw(self, run: Run) -> None:
        if run.latest is self._drawn:
            return
        self._drawn, model = run.latest, run.model
        if isinstance(run.pipeline, ImagePipeline):
            limit = max(colour_limit(model.weights), LEAST_LIMIT)
            self.tiles.display(model.weights, model.classes, run.pipeline, limit)
        else:
            values = np.vstack([model.weights.T, model.bias])
            colours = diverging_colours(values, max(colour_limit(values), 1))
            self.table.set_cells(colours, lambda row, column: f"{values[row, column]:+.3f}")
