"""The weights: a picture for each class, or a grid of features and classes."""

from pathlib import Path

from ....core import features, runs, tr, tr_later, tr_n
from ....state.commands.controller import Controller
from ...plots.figures import save_weights
from ...widgets.class_weights import ClassWeights
from ...widgets.layout import row
from .view import View

# Until the weights outgrow this, they are shown faintly, as the small noise that they are.
LEAST_LIMIT = 0.1


class WeightsView(View):
    title = tr_later("Weights")
    figure_name = tr_later("Weights")
    placeholder = tr_later("The weights appear here once the data has loaded.")

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._how_to_read = ""
        self._drawn: object = None
        self.weights = ClassWeights(tr("Weights"))
        self.weights.tiles.pointed.connect(
            lambda text: self.sentence.setText(text or self._how_to_read)
        )
        self.set_content(row(self.weights))

    def save_figure(self, path: Path) -> None:
        if run := self.state.current.run:
            title = tr_n(
                "Weights for {name}, after {count:,} batch",
                "Weights for {name}, after {count:,} batches",
                run.batches,
                name=run.data.title,
            )
            save_weights(run.model, title, path)

    def rebuild(self, run: runs.Run) -> None:
        self._drawn, self._how_to_read = None, _how_to_read(run.feature_map)
        self.sentence.setText(self._how_to_read)
        # Pictures look better smooth. Numbers are slower to paint, and cannot be read that fast.
        self.interval_ms = 125 if run.feature_map.columns else 50

    def refresh(self) -> None:
        if (run := self.state.current.run) and run.latest is not self._drawn:
            self._drawn = run.latest
            self.show_content()
            self.weights.display(run.model, LEAST_LIMIT)


def _how_to_read(feature_map: features.FeatureMap) -> str:
    if not isinstance(feature_map, features.ImageFeatures):
        return tr("A high value favours a class where orange, and counts against it where blue.")
    if feature_map.kind == "directions":
        return tr(
            "Each side of a ring is an edge at that angle: orange favours a class, and blue "
            "opposes it."
        )
    if feature_map.has_colour_features:
        return tr("Each picture shows the colours that favour a class. Mid-grey has no effect.")
    if feature_map.ink and not feature_map.ink.dark:
        return tr("Ink on orange pixels favours a class, and ink on blue pixels counts against it.")
    return tr("Brightness favours a class on orange pixels, and counts against it on blue ones.")
