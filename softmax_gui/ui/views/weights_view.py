"""The weights: a picture for each class, or a grid of features and classes."""

from pathlib import Path

from ...control.controller import Controller
from ...core import ImagePipeline, Pipeline, Run
from ..plots.figures import save_weights
from ..widgets.class_weights import ClassWeights
from ..widgets.layout import row
from .view import View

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
    figure_name = "weights"
    placeholder = "The weights appear here once the data has loaded."

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._how_to_read = ""
        self._drawn: object = None
        self.weights = ClassWeights("Weights")
        self.weights.tiles.pointed.connect(
            lambda text: self.sentence.setText(text or self._how_to_read)
        )
        self.set_content(row(self.weights))

    def save_figure(self, path: Path) -> None:
        if run := self.controller.run:
            title = f"Weights for {run.data.name}, after {run.batches:,} batches"
            save_weights(run.model, title, path)

    def rebuild(self, run: Run) -> None:
        self._drawn, self._how_to_read = None, _how_to_read(run.pipeline)
        self.sentence.setText(self._how_to_read)
        # Pictures look better smooth. Numbers are slower to paint, and cannot be read that fast.
        self.rest_ms = 50 if isinstance(run.pipeline, ImagePipeline) else 125

    def refresh(self) -> None:
        if (run := self.controller.run) and run.latest is not self._drawn:
            self._drawn = run.latest
            self.show_content()
            self.weights.display(run.model, LEAST_LIMIT)


def _how_to_read(pipeline: Pipeline) -> str:
    if not isinstance(pipeline, ImagePipeline):
        return FOR_TABLES
    if pipeline.features == "directions":
        return FOR_DIRECTIONS
    if pipeline.has_colour_features:
        return FOR_COLOUR
    return FOR_INK if pipeline.ink and not pipeline.ink.dark else FOR_GREY
