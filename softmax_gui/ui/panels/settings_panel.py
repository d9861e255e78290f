"""The settings: a handful in view, and the rest under "More"."""

import math
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QWidget

from ...core import features, runs, tr, tr_n, training
from ...state.commands.controller import Controller
from ..dialogs.files import Files
from ..kinds.presenter import presenter_for
from ..panel import Panel
from ..theme import GAP, icon
from ..widgets.controls import button, tool
from ..widgets.layout import (
    LayoutSlot,
    OnDemand,
    card,
    column,
    holder,
    put_in_tab_order,
    row,
    scrolling,
)
from ..widgets.text import Line, label
from .setting_row import SettingRow

IN_VIEW = ("features", "styles", "learning_rate", "batch_size", "epochs", "optimizer", "l2", "l1")
WITH_SLIDER = ("learning_rate", "batch_size", "epochs", "l2", "l1")
EPOCH_STOPS = (1, 2, 3, 5, 10, 15, 20, 30, 50, 100, 200, 300, 500, 1000, 0)
PENALTY_STOPS = (0, *(float(f"{digit}e{power}") for power in range(-7, 1) for digit in (1, 2, 5)))
RATE_DIGITS = (1, 1.3, 1.6, 2, 2.5, 3, 4, 5, 6, 8)


class SettingsPanel(Panel):
    def __init__(self, controller: Controller, files: Files) -> None:
        super().__init__(controller, controller.state.loading.changed)
        self.state.settings.changed.connect(self.follow_now)
        commands = controller.settings
        self.rows = {
            name: SettingRow(name, commands.change, commands.refuse, name in WITH_SLIDER)
            for name in (*IN_VIEW, *(name for name in training.SPECS if name not in IN_VIEW))
        }
        for each in self.rows.values():
            if each.slider:
                each.slider.sliderPressed.connect(partial(controller.settings.set_dragging, True))
                each.slider.sliderReleased.connect(partial(controller.settings.set_dragging, False))
        self._shown: object = None
        self.data_name, self.data_size = Line(role="heading"), label(role="caption", wrap=True)
        self.notes = tool(tr("Notes"), tr("Show what was assumed or left out"), files.show_notes)
        self.notes.hide()
        self.rate_now = Line(role="caption")
        self.note = label(role="warning", wrap=True)
        self.restart = button(
            tr("Start a new run"),
            tr("Train new weights with these settings"),
            lambda: controller.training.reset(True),
        )
        self.more = tool(tr("More"), tr("Show the other settings"), self._toggle_more, "right")
        self.more.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.more.setProperty("role", "disclosure")
        self.more.setCheckable(True)
        self.defaults = tool(
            tr("Restore defaults"),
            tr("Start over with the default settings"),
            controller.settings.restore_defaults,
        )
        self._widget_of = OnDemand[Any, QWidget | None](lambda make: make and make(controller))
        self._lay_out()

    def _lay_out(self) -> None:
        in_view = {name: column(self.rows[name], spacing=0) for name in IN_VIEW}
        in_view["features"].setSpacing(4)
        self._preview = LayoutSlot(in_view["features"])
        in_view["learning_rate"].addWidget(self.rate_now)
        in_view["l2"] = row((in_view["l2"], 1), (in_view.pop("l1"), 1))
        others = [each for name, each in self.rows.items() if name not in IN_VIEW]
        self.others = holder(column(*others, row(self.defaults, None)))
        self.others.hide()
        heading = column(self.data_name, self.data_size, row(self.notes, None), spacing=2)
        more = column(row(self.more, None), self.others)
        self.controls = holder(column(*in_view.values(), more))
        layout = column(heading, self.controls, None, margin=12)
        self.body, self._editor = holder(layout), LayoutSlot(layout, after=heading)
        self.notice = holder(column(self.note, self.restart, margin=12))
        self._area = scrolling(self.body)
        self.setLayout(row(card(column((self._area, 1), self.notice, spacing=0))))

    def fold(self) -> None:
        """Shows the top of the panel, with "More" closed."""
        if self.more.isChecked():
            self.more.click()
        self._area.ensureVisible(0, 0)

    def reveal(self, name: str) -> QWidget:
        """Brings a setting's controls into view."""
        if name not in IN_VIEW and not self.more.isChecked():
            self.more.click()
        # Once the layouts have followed.
        QTimer.singleShot(100, self, partial(self._area.ensureWidgetVisible, self.rows[name]))
        return self.rows[name]

    def rebuild(self, run: runs.Run) -> None:
        data, summary = self.state.current.data, run.data
        self.data_name.setText(summary.title)
        self.data_size.setText(_sizes(summary, data.generated_rows if data else 0))
        self.notes.setVisible(bool(summary.notes))
        self.notes.setText(
            tr_n("{count} note on the data", "{count} notes on the data", len(summary.notes))
        )
        presenter = presenter_for(run.kind)
        self.data_name.setVisible(presenter.shows_data_name)
        self.data_size.setVisible(bool(data) or not run.kind.has_editor)
        self.editor = self._widget_of[presenter.editor]
        self.preview = self._widget_of[presenter.feature_preview] if data else None
        self._editor.display(self.editor)
        self._preview.display(self.preview)
        for widget, after in (
            (self.editor, self.notes),
            (self.preview, self.rows["features"].editor),
        ):
            if widget:
                put_in_tab_order(widget, after)
        usual = data.curvature.suggested_rate(data.settings) if data else 1
        middle = round(math.log10(usual))
        powers = range(middle - 5, middle + 2)
        rates = [float(f"{digit}e{power}") for power in powers for digit in RATE_DIGITS]
        sizes = [2**power for power in range((summary.train_rows - 1).bit_length())]
        self.rows["learning_rate"].set_stops([*rates, 10.0 ** (middle + 2)])
        self.rows["batch_size"].set_stops([*sizes, summary.train_rows])
        self.rows["epochs"].set_stops(EPOCH_STOPS)
        for penalty in ("l2", "l1"):
            self.rows[penalty].set_stops(PENALTY_STOPS)
        self.rows["features"].offer(list(run.feature_map.methods))
        self._shown = None

    def refresh(self) -> None:
        edited = self.state.settings
        self.controls.setEnabled(self.state.current.data is not None)
        self.setMinimumWidth(self.fontMetrics().averageCharWidth() * 28 + 3 * GAP)
        self.rate_now.setText(self._current_rate())
        waiting = {} if self.state.loading.busy else self.state.waiting_for_fresh_start
        shown = edited.values, edited.note, waiting
        if shown == self._shown and not edited.note:
            return
        self._shown = shown
        for name, each in self.rows.items():
            each.show_value(getattr(edited.values, name))
            each.setVisible(self._applies(name))
        self._mark_typical_rates()
        names = ", ".join(training.SPECS[name].label for name in waiting)
        self.note.setText(edited.note or tr("{settings}: this needs a new run.", settings=names))
        self.restart.setVisible(bool(waiting))
        self.notice.setVisible(bool(waiting or edited.note))

    def _mark_typical_rates(self) -> None:
        rate, data = self.rows["learning_rate"], self.state.current.data
        if rate.slider and data:
            low, high = data.curvature.typical_rates(self.state.settings.values)
            rate.slider.band = rate.place_of(low), rate.place_of(high)
            rate.slider.setToolTip(
                tr(
                    "The band marks typical rates for this data: {low:.2g} to {high:.2g}.",
                    low=low,
                    high=high,
                )
            )
            rate.slider.update()

    def _current_rate(self) -> str:
        run, settings = self.state.current.run, self.state.settings.values
        if run and self.state.current.status in ("running", "paused"):
            return tr("Rate at this batch: {rate}", rate=training.format_value(run.latest.rate))
        decays = settings.schedule == "cosine" and settings.epochs
        return tr("Falls to zero by the end") if decays else tr("Stays constant")

    def _applies(self, name: str) -> bool:
        data, kind = self.state.current.data, self.state.kind
        if name == "terms" or not training.SPECS[name].is_used(self.state.settings.values):
            return False  # terms are ticked beside their pictures
        if data:
            return training.applies(name, data.dataset)
        is_shared = not any(name in each.own_settings for each in features.KINDS.values())
        return is_shared or (name in kind.own_settings and not kind.has_editor)

    def _toggle_more(self) -> None:
        self.others.setVisible(self.more.isChecked())
        self.more.setIcon(icon("down" if self.more.isChecked() else "right"))


def _sizes(summary: runs.DataSummary, generated: int) -> str:
    counts = {
        "train": summary.train_rows - generated,
        "generated": generated,
        "test": summary.test_rows,
    }
    if not summary.test_rows:
        return tr("{train:,} training, no test rows", train=summary.train_rows)
    if generated:
        return tr("{train:,} training + {generated:,} generated, {test:,} test", **counts)
    return tr("{train:,} training, {test:,} test", **counts)
