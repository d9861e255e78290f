"""The loss and accuracy charts, which share one x axis."""

import math
from functools import partial

from PySide6.QtCore import QSignalBlocker

from ...core import analysis, runs, tr
from ...state.commands.controller import Controller
from ..panel import Panel
from ..plots.chart import Chart
from ..plots.plot import round_up
from ..theme import theme
from ..widgets.controls import Choice, Slider, tool
from ..widgets.layout import column, keeping_its_room, row
from ..widgets.legend import Entry, Legend, look_beside
from ..widgets.text import label

FRAMES_PER_THOROUGH = 4
FIRST_BATCHES = 20  # how many the x axis has room for at the start


class Curves(Panel):
    interval_ms = 0

    def __init__(self, controller: Controller) -> None:
        state = controller.state
        super().__init__(
            controller, state.library.changed, state.instant.changed, state.reference.changed
        )
        self.charts = self.loss, self.accuracy = Chart("loss"), Chart("accuracy")
        self._zoomed_run, self._frames = "", 0
        self._others_end = 0.0
        self._drawn: tuple[object, ...] | None = None
        self.unit = Choice(
            tr("Horizontal axis"), {unit: tr(text) for unit, text in analysis.UNITS.items()}, 8
        )
        self.unit.setToolTip(tr("What the plots’ horizontal axis counts"))
        self.unit.activated.connect(self._set_axes)
        self.linear = tool(
            tr("Linear"),
            tr("Use linear axes. Stretched ones give more room to the start and to small errors."),
            self._set_axes,
        )
        self.linear.setCheckable(True)
        self.fit_button = tool(
            tr("Fit"), tr("Show the whole run. Scroll or drag on a plot to zoom."), self.fit
        )
        controls = self.fit_button, self.linear, self.unit
        self.controls = row(*map(keeping_its_room, controls), spacing=4)
        for chart in self.charts:
            chart.plot.zoomed.connect(partial(self._zoom_with, chart))
            chart.plot.fit_requested.connect(self.fit)
        self.others_legend = Legend(most_lines=2)
        self.others_legend.hide()
        charts = row((self.loss, 1), (self.accuracy, 1))
        self.setLayout(column((charts, 1), self.others_legend, spacing=0))
        self._set_axes()

    def rebuild(self, run: runs.Run) -> None:
        self._drawn = None
        for chart in self.charts:
            chart.restyle()
            chart.forget_run()
            chart.can_train = self.state.current.data is not None

    def refresh(self) -> None:
        current = self.state.current
        run, reference = current.newest, self.state.reference.result
        fit = not run or self._zoomed_run != run.id
        self.fit_button.setVisible(not fit)
        for control in (self.linear, self.unit):
            control.setVisible(self.state.has_curves)
        if not run:
            return
        cursor = current.run.batches if current.run and current.is_rewound else None
        unit, others = self.unit.value, (self.state.previous_run, self.state.overlaid)
        if (facts := (run, current.running, cursor, reference, run.id, others)) == self._drawn:
            return
        if not self._drawn or (run.id, others) != self._drawn[-2:]:
            self._overlay(run, *others, unit)
        thorough = not (current.running and self._drawn and self._frames % FRAMES_PER_THOROUGH)
        self._drawn, self._frames = facts, self._frames + 1
        span, scale = range(run.batches), self.loss.x_scale
        if not fit:
            ends = map(scale.value, self.loss.plot.view.viewRange()[0])
            first, last = (analysis.batch_at(run, x, unit) for x in ends)
            span = span[max(0, first - 2) : last + 1]
        for chart in self.charts:
            chart.draw_batches(run, span)
            if thorough:
                if fit:
                    end = max(self._axis_end(run, unit), self._others_end)
                    chart.plot.show_range(0, 0, scale.place(end))
                chart.draw_the_rest(run, span, fit)
                chart.draw_guides(run, cursor, reference)

    def _overlay(
        self, current: runs.Run, previous: runs.Run | None, ticked: list[runs.Run], unit: str
    ) -> None:
        others = [(run, look_beside(run, current)) for run in ticked]
        if previous:
            others.insert(0, (previous, Entry(tr("before"), theme().faint)))
        self.others_legend.set_entries([look for _, look in others])
        self.others_legend.setVisible(bool(others))
        self._others_end = max(
            (analysis.place(run, run.batches, unit) for run, _ in others), default=0
        )
        for chart in self.charts:
            chart.draw_others(others)

    def fit(self) -> None:
        self._zoomed_run = ""
        self._redraw()

    def _axis_end(self, run: runs.Run, unit: str) -> float:
        settings, rows = run.settings, run.data.train_rows
        reached = analysis.place(run, run.batches, unit)
        if run.finished and reached:
            return reached
        start = run.first_settings
        least = {"epoch": FIRST_BATCHES * start.batch_size / rows, "batch": FIRST_BATCHES}
        end = round_up(max(reached, least.get(unit, 0.001)), (1, 2, 5, 10))
        return min(end, settings.epochs or math.inf) if unit == "epoch" else end

    def _zoom_with(self, leader: Chart) -> None:
        self._zoomed_run = run.id if (run := self.state.current.newest) else ""
        for chart in self.charts:
            chart.plot.show_range(0, *leader.plot.view.viewRange()[0])
        self._redraw()

    def _set_axes(self) -> None:
        for chart in self.charts:
            chart.set_axes(self.unit.value, not self.linear.isChecked())
        self.fit()

    def _redraw(self) -> None:
        self._drawn = None
        self.refresh()


class Timeline(Panel):
    interval_ms = 250

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.slider = Slider(tr("Timeline"))
        self.slider.setToolTip(tr("Drag to see the model at any earlier batch"))
        self.slider.sliderPressed.connect(controller.training.pause)
        self.slider.valueChanged.connect(controller.training.seek)
        self.latest = tool(tr("Latest"), tr("Go back to the newest batch"), self._go_to_latest)
        self._caption = label(tr("Rewind"), "caption")
        caption, slider, latest = map(keeping_its_room, (self._caption, self.slider, self.latest))
        self.setLayout(row(caption, (slider, 1), latest))

    def refresh(self) -> None:
        current = self.state.current
        newest = current.newest.batches if current.newest else 0
        self.slider.setEnabled(bool(newest and current.data))
        for part in (self._caption, self.slider):
            part.setVisible(self.state.has_curves)
        self.latest.setVisible(current.is_rewound)
        with QSignalBlocker(self.slider):
            self.slider.setMaximum(newest)
            self.slider.setPageStep(max(1, newest // 20))
        self.slider.show_value(newest if current.sought is None else current.sought)

    def _go_to_latest(self) -> None:
        self.slider.setValue(self.slider.maximum())
