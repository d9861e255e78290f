"""The ROC curves, the precision-recall curves and the calibration plot."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from .....core import analysis, runs, tr, tr_later
from ....plots.figures import save_figure
from ....plots.share_plot import SharePlot
from ....theme import class_colour, theme
from ....widgets.layout import column
from ....widgets.legend import Entry, Legend
from ....widgets.text import percent, shortened
from .page import Listing, Page

MOST_CURVES = 10


class CurvePage(Page):
    axis_titles = ("", "")  # these go through `tr` when they are shown
    how_to_read = ""
    has_diagonal = True

    def __init__(self) -> None:
        super().__init__()
        self.plot = SharePlot(tr(self.title), *map(tr, self.axis_titles))
        self.plot.picked.connect(self._pick)
        self.legend = Legend(most_lines=2)
        self.curves: list[analysis.Curve] = []
        self._picked: tuple[int, float] | None = None  # a class, and a probability
        self.setLayout(column((self.plot, 1), self.legend, spacing=0))

    def rebuild(self, run: runs.Run) -> None:
        super().rebuild(run)
        self._picked = None
        self.plot.restyle()
        if self.has_diagonal:
            self.plot.show_guide((0, 1), (0, 1))

    def display(self, results: analysis.Results, prepared: list[analysis.Curve]) -> None:
        area = analysis.mean_area(prepared)
        self.sentence = (
            tr("These rows are all of one class.")
            if area is None
            else tr(self.how_to_read, area=area)
        )
        # Of many classes, the weakest tell most.
        weakest = sorted(prepared, key=lambda each: each.area)[:MOST_CURVES]
        self.curves = sorted(weakest, key=lambda each: each.label)
        self._draw(
            [
                Entry(
                    f"{shortened(self.classes[each.label], 14)}: {each.area:.3f}",
                    class_colour(each.label),
                )
                for each in self.curves
            ]
        )

    def lister(self) -> Callable[[analysis.Results], Listing] | None:
        if not self._picked:
            return None
        label, cut = self._picked
        caption = tr("Rows near {chance} for {name}", chance=percent(cut), name=self.classes[label])

        def listing(results: analysis.Results) -> Listing:
            shares = results.probabilities[:, label]
            return Listing(caption, np.argsort(np.abs(shares - cut), kind="stable"), shares)

        return listing

    def save_figure(self, path: Path) -> None:
        save_figure(self.plot, self.sentence, self.legend.entries, path)

    def _draw(self, looks: list[Entry]) -> None:
        pairs = zip(self.curves, looks, strict=True)
        self.plot.show_lines([(each.x, each.y, look.colour) for each, look in pairs])
        self.legend.set_entries(looks)
        self._mark()

    def _pick(self, x: float, y: float) -> None:
        if self.curves:
            curve = min(self.curves, key=lambda each: np.hypot(each.x - x, each.y - y).min())
            self._picked = (
                curve.label,
                curve.thresholds[np.hypot(curve.x - x, curve.y - y).argmin()],
            )
            self._mark()
            self.listed.emit()

    def _mark(self) -> None:
        self.plot.dots.setData(self._spots(), pen=theme().text)

    def _spots(self) -> list[dict[str, object]]:
        label, cut = self._picked or (None, 0)
        places = ((each, np.abs(each.thresholds - cut).argmin()) for each in self.curves)
        return [
            {"pos": (each.x[n], each.y[n]), "size": 11, "brush": theme().test}
            for each, n in places
            if each.label == label
        ]


class RocPage(CurvePage):
    title = tr_later("ROC")
    axis_titles = tr_later("False positive rate"), tr_later("Recall")
    how_to_read = tr_later(
        "Area under the curve (AUC): {area:.3f}. Guessing gives 0.5, along the dashes."
    )

    def prepare(self, results: analysis.Results) -> object:
        return results.roc_curves


class PrecisionRecallPage(CurvePage):
    title = tr_later("Precision–recall")
    axis_titles = tr_later("Recall"), tr_later("Precision")
    how_to_read = tr_later("Average precision, the area under the curve: {area:.3f}.")
    has_diagonal = False

    def prepare(self, results: analysis.Results) -> object:
        return results.precision_recall_curves


class CalibrationPage(CurvePage):
    title = tr_later("Calibration")
    axis_titles = tr_later("Predicted probability"), tr_later("Observed frequency")

    def prepare(self, results: analysis.Results) -> object:
        curve = results.calibration
        return curve, [results.in_bin_of(each).mean() for each in curve.x]

    def display(self, results: analysis.Results, prepared: Any) -> None:
        curve, self._shares = prepared
        self.curves = [curve]
        self.sentence = tr(
            "On the dashes, a probability comes true as often as it says. Larger dots have more "
            "rows."
        )
        name = (
            tr("Probability of {name}", name=self.classes[1])
            if len(self.classes) == 2
            else tr("Probability of the answer")
        )
        self._draw([Entry(name, theme().link)])

    def lister(self) -> Callable[[analysis.Results], Listing] | None:
        if not self._picked:
            return None
        middle = self._picked[1]

        def listing(results: analysis.Results) -> Listing:
            places = results.surest_mistakes_first(results.in_bin_of(middle))
            caption = tr(
                "Rows near {chance} ({count:,})", chance=percent(middle), count=len(places)
            )
            return Listing(caption, places, results.claimed)

        return listing

    def _spots(self) -> list[dict[str, object]]:
        (curve,) = self.curves
        dots = [
            {"pos": (x, y), "size": 5 + 14 * share**0.5, "brush": theme().link}
            for x, y, share in zip(curve.x, curve.y, self._shares, strict=True)
        ]
        return [*dots, *super()._spots()]
