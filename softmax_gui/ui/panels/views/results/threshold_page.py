"""Chooses the threshold for two classes, on the training rows."""

import numpy as np

from .....core import analysis, runs, tr, tr_later, training
from .....state.commands.controller import Controller
from ....plots.share_plot import SharePlot
from ....theme import theme
from ....widgets.controls import button, tool
from ....widgets.layout import column, row
from ....widgets.legend import Entry, Legend
from ....widgets.text import percent
from .confusion import ConfusionMatrix
from .page import Page

PLACES = np.linspace(0, 1, 201)[1:-1]
MEASURES = {
    "precision": tr_later("precision"),
    "recall": tr_later("recall"),
    "balanced accuracy": tr_later("balanced accuracy"),
}


class ThresholdPage(Page):
    title = tr_later("Threshold")
    lists_rows = False

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._thresholds: analysis.Thresholds | None = None
        self.value = self._applied = 0.5
        self.plot = SharePlot(
            tr("Measures at each threshold"), tr("Threshold"), tr("On training rows")
        )
        self.plot.picked.connect(lambda x, _: self._move_to(min(max(round(x, 3), 0.001), 0.999)))
        self.legend, self.matrix = Legend(), ConfusionMatrix()
        self.best = tool(
            tr("Best balanced"),
            tr("Go to the threshold with the best balanced accuracy"),
            self._go_to_best,
        )
        self.apply = button("", tr("Make this the model’s threshold, also in exports"), self._apply)
        self.apply.setAccessibleName(tr("Apply the threshold"))
        side = column((self.matrix, 1), row(self.best, None, self.apply), spacing=4)
        self.setLayout(row((column((self.plot, 1), self.legend, spacing=0), 1), (side, 1)))

    def rebuild(self, run: runs.Run) -> None:
        super().rebuild(run)
        self._thresholds, self.value = None, run.settings.threshold
        self.plot.restyle()
        self.matrix.set_classes(self.classes[:2])
        self.sentence = tr(
            "Drag the line. Above it, the answer is {name}. The counts are of training rows.",
            name=self.classes[1],
        )

    def rows(self, data: training.TrainingData) -> training.Rows:
        return data.train

    def prepare(self, results: analysis.Results) -> object:
        return analysis.Thresholds.of(results)

    def display(self, results: analysis.Results, prepared: analysis.Thresholds) -> None:
        self._thresholds, colours = prepared, (theme().link, theme().test, theme().text)
        measures = prepared.measures(PLACES)
        self.plot.show_lines(
            [
                (PLACES, measures[name], colour)
                for name, colour in zip(MEASURES, colours, strict=True)
            ]
        )
        self.legend.set_entries(list(map(Entry, map(tr, MEASURES.values()), colours, strict=True)))
        run = self._controller.state.current.run
        before, self._applied = self._applied, run.settings.threshold if run else 0.5
        self._move_to(self.value if before == self._applied else self._applied)

    def _move_to(self, value: float) -> None:
        self.value, self.plot.place[0] = value, value
        self.plot.show_guide((value, value), (0, 1))
        self.plot.dots.setData([value], [0], size=13, symbol="t1", brush=theme().accent, pen=None)
        self.apply.setText(tr("Apply {value}", value=percent(value)))
        self.apply.setEnabled(value != self._applied)
        if self._thresholds:
            self.matrix.display(self._thresholds.counts(value))

    def _go_to_best(self) -> None:
        if self._thresholds:
            self._move_to(self._thresholds.best)

    def _apply(self) -> None:
        self._controller.settings.change({"threshold": self.value})
