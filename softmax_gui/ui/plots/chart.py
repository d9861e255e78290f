"""One metric over time: every batch, a smoothed line and the test curve."""

import math
from pathlib import Path

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QWidget

from ...core import analysis, runs, tr, tr_later, training
from ..theme import theme
from ..widgets.layout import column, keeping_its_room, row
from ..widgets.legend import Entry, Legend
from ..widgets.text import label, loss_text, percent
from .figures import save_figure
from .lines import Overlay, Polyline
from .plot import Plot, percent_tick, round_up

MOST_MARKERS = 100
MOST_RUNS_WITH_SCATTER, SCATTER_BINS = 3, 400
TEST_POINTS = 150
NOTHING = analysis.Trace(np.empty(0), np.empty(0))


STRETCHED = {"loss": analysis.LOSS, "accuracy": analysis.ACCURACY}
TITLES = {"loss": tr_later("Cross-entropy loss"), "accuracy": tr_later("Accuracy")}
NAMES = {"loss": tr_later("Loss plot"), "accuracy": tr_later("Accuracy plot")}
INVITATIONS = {
    "loss": tr_later("Press Train to see the loss."),
    "accuracy": tr_later("Press Train to see the accuracy."),
}


def event_text(event: runs.Event) -> str:
    return training.describe(event.changes) or tr("Taught a drawing")


class Chart(QWidget):
    def __init__(self, metric: str) -> None:
        super().__init__()
        self.measure, self.x_scale, self.y_scale = metric, analysis.LINEAR, analysis.LINEAR
        self.name, self.title = tr(NAMES[metric]), label(tr(TITLES[metric]), "heading")
        self.legend = Legend()
        self.plot = Plot(self.name)
        self.plot.setObjectName(f"{metric}Plot")
        self.plot.showGrid(y=True, alpha=1.0)
        self.plot.hovered.connect(self._read_out)
        if metric == "accuracy":
            self.plot.axes[1].text_of = percent_tick
        self._series = analysis.Series(metric, analysis.LINEAR)
        self._run: runs.Run | None = None
        self._unit = ""
        self.can_train = True
        self._marked: object = None
        view = self.plot.view
        self.batches, self.overlay, self.markers = Polyline(view), Overlay(view), Polyline(view)
        self.smooth, self.test = Polyline(view, bold=True), Polyline(view, bold=True)
        self.cursor_line, self.references = Polyline(view), (Polyline(view), Polyline(view))
        self.readout = label(role="caption")
        self.readout.setObjectName("readout")
        self.readout.setParent(self.plot)
        self.readout.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.readout.hide()
        self.empty = label(tr(INVITATIONS[metric]), "muted")
        self.empty.setObjectName("onPlot")
        self.plot.setLayout(column(None, row(None, self.empty, None), None))
        heading = row(self.title, (keeping_its_room(self.legend), 1), spacing=12)
        self.setLayout(column(heading, (self.plot, 1), spacing=0))
        self._show_empty(True)

    def restyle(self) -> None:
        colours = theme()
        self.plot.restyle()
        self.batches.set_colour(colours.batches)
        self.markers.set_colour(colours.faint, Qt.PenStyle.DashLine)
        self.smooth.set_colour(colours.link)
        self.test.set_colour(colours.test)
        self.cursor_line.set_colour(colours.text)
        for line, colour in zip(self.references, (colours.link, colours.test), strict=True):
            line.set_colour(colour, Qt.PenStyle.DashLine)

    def save(self, path: Path) -> None:
        title = tr(TITLES[self.measure])
        save_figure(self.plot, title, self.legend.entries + self.overlay.looks, path)

    def set_axes(self, unit: str, is_stretched: bool) -> None:
        scales = (
            (analysis.PROGRESS, STRETCHED[self.measure])
            if is_stretched
            else (analysis.LINEAR, analysis.LINEAR)
        )
        self._unit, (self.x_scale, self.y_scale) = unit, scales
        self.forget_run()
        for axis, scale in zip(self.plot.axes, scales, strict=True):
            axis.set_spacing(scale)
        title = tr(analysis.AXIS_TITLES[unit])
        self.plot.set_title(
            0, tr("{unit} (both axes are stretched)", unit=title) if is_stretched else title
        )

    def forget_run(self) -> None:
        self._series, self._marked = analysis.Series(self.measure, self.x_scale), None

    def draw_batches(self, run: runs.Run, span: range) -> None:
        self._run, unit = run, self._unit
        bins = max(100, int(self.plot.view.width() * self.devicePixelRatio() * 2))
        points = self._series.every_batch(run, span, unit, bins) if span else NOTHING
        self._put(self.batches, points)

    def draw_the_rest(self, run: runs.Run, span: range, fit: bool) -> None:
        """What changes slowly enough to be left out of most frames."""
        self._show_empty(not run.batches and not self.overlay.looks)
        unit, most = self._unit, TEST_POINTS if fit else len(run.evaluations)
        test = analysis.scored_points(run, self.measure, unit, most, self.x_scale)
        self._put(self.smooth, self._series.smoothed(run, span, unit) if span else NOTHING)
        self._put(self.test, test if span else NOTHING)
        if fit:
            self._fit(run)
        self._mark_events(run)

    def draw_others(self, others: list[tuple[runs.Run, Entry]]) -> None:
        def lines_of(run: runs.Run) -> list[np.ndarray]:
            series, span = analysis.Series(self.measure, self.x_scale), range(run.batches)
            lines = (
                series.every_batch(run, span, self._unit, SCATTER_BINS) if are_few else NOTHING,
                series.smoothed(run, span, self._unit),
                analysis.scored_points(run, self.measure, self._unit, TEST_POINTS, self.x_scale),
            )
            return [np.column_stack(self._placed(each)) for each in lines]

        are_few = len(others) <= MOST_RUNS_WITH_SCATTER
        self.overlay.set_runs([(look, lines_of(run)) for run, look in others])

    def draw_guides(
        self, run: runs.Run, cursor: int | None, reference: analysis.Reference | None
    ) -> None:
        """The batch that the user has rewound to, scikit-learn's scores, and the legend."""
        colours, (across, up) = theme(), np.array(self.plot.view.viewRange())
        if cursor is None:
            self.cursor_line.set_points(*NOTHING)
        else:
            x = self.x_scale.place(analysis.place(run, cursor, self._unit))
            self.cursor_line.set_points(np.full(2, x), up)
        entries = [
            Entry(tr("batch"), colours.batches, 8),
            Entry(tr("training"), colours.link),
            Entry(tr("test") if run.data.test_rows else tr("all rows"), colours.test),
        ]
        for line, rows in zip(self.references, ("train", "scored"), strict=True):
            level = reference and getattr(getattr(reference.solution, rows), self.measure)
            self._put(
                line,
                analysis.Trace(self.x_scale.value(across), np.full(2, level))
                if reference
                else NOTHING,
            )
        if reference:
            entries.append(Entry(tr("optimum"), colours.muted, 1, Qt.PenStyle.DashLine))
        self.legend.set_entries(entries)

    def _show_empty(self, is_empty: bool) -> None:
        """Axes and a legend with nothing to explain would only crowd the first screen."""
        self.empty.setVisible(is_empty and self.can_train)
        self.legend.setVisible(not is_empty)
        for axis in self.plot.axes:
            axis.setOpacity(not is_empty)

    def _put(self, line: Polyline, points: analysis.Trace) -> None:
        line.set_points(*self._placed(points))

    def _placed(self, points: analysis.Trace) -> analysis.Trace:
        return analysis.Trace(self.x_scale.place(points.x), self.y_scale.place(points.y))

    def _fit(self, run: runs.Run) -> None:
        scale = self.y_scale
        if self.measure == "accuracy":
            self.plot.show_range(1, 0, 1.02 * scale.place(1))
            return
        guessing = math.log(len(run.data.classes))
        highest = max(each.points[:, 1].max(initial=0) for each in (self.batches, self.test))
        # One wild run among those overlaid must not flatten the rest.
        others = min(scale.value(self.overlay.heights.max(initial=0)), 3 * guessing)
        top = round_up(1.04 * float(max(guessing, scale.value(highest), others)))
        self.plot.show_range(1, 0, scale.place(top))

    def _mark_events(self, run: runs.Run) -> None:
        marked = run.events, self._unit, tuple(self.plot.view.viewRange()[1])
        if marked != self._marked:
            self._marked = marked
            batches = np.unique([event.batch for event in run.events])[-MOST_MARKERS:]
            x = self.x_scale.place(analysis.position(run, batches.astype(int), self._unit))
            # One line that runs up and down, with its turns just out of sight.
            low, high = marked[2]
            low, high = low - (high - low) / 20, high + (high - low) / 20
            self.markers.set_points(x.repeat(2), np.resize([low, high, high, low], 2 * len(x)))

    def _read_out(self, point: QPointF | None) -> None:
        run = self._run
        if point is None or not run or not run.batches:
            self.readout.hide()
            return
        batch = max(1, analysis.batch_at(run, self.x_scale.value(point.x()), self._unit))
        text = percent if self.measure == "accuracy" else loss_text
        scored = run.evaluations[np.abs(run.evaluations["batches"] - batch).argmin()]
        value, epoch = run.history[self.measure][batch - 1], analysis.place(run, batch, "epoch")
        scored_line = (
            tr_later("Test, at batch {batch:,}: {value}")
            if run.data.test_rows
            else tr_later("Training, at batch {batch:,}: {value}")
        )
        lines = [
            tr(
                "Batch {batch:,}, epoch {epoch:.2f}: {value}",
                batch=batch,
                epoch=epoch,
                value=text(value),
            ),
            tr(scored_line, batch=scored["batches"], value=text(scored[self.measure])),
        ]
        near = 6 * self.plot.view.viewPixelSize()[0]
        events = [
            event
            for event in run.events
            if abs(self.x_scale.place(analysis.place(run, event.batch, self._unit)) - point.x())
            < near
        ]
        self.readout.setText("\n".join([*lines, *map(event_text, events[-2:])]))
        self.readout.adjustSize()
        area, size = self.plot.view.geometry(), self.readout.size()
        top = area.top() if self.measure == "loss" else area.bottom() - size.height() - 2
        self.readout.move(int(area.right() - size.width()), int(top))
        self.readout.show()
