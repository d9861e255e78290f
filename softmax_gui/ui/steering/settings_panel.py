"""The settings: a handful in view, and the rest under "More"."""

import math
from functools import partial

from PySide6.QtCore import Qt

from ...control.controller import Controller
from ...core import SPECS, Run, TablePipeline, applies, format_value
from ..panel import Panel
from ..theme import GAP, icon
from ..widgets.controls import button, tool
from ..widgets.layout import card, column, holder, row, scrolling
from ..widgets.text import Line, label
from .feature_preview import FeaturePreview
from .setting_row import SettingRow

IN_VIEW = ("features", "styles", "learning_rate", "batch_size", "epochs", "optimizer", "l2")
WITH_SLIDER = ("learning_rate", "batch_size", "epochs", "l2")
EPOCH_STOPS = (1, 2, 3, 5, 10, 15, 20, 30, 50, 100, 200, 300, 500, 1000, 0)
L2_STOPS = (0, *(float(f"{digit}e{power}") for power in range(-7, 1) for digit in (1, 2, 5)))
RATE_DIGITS = (1, 1.3, 1.6, 2, 2.5, 3, 4, 5, 6, 8)


class SettingsPanel(Panel):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.rows = {
            name: SettingRow(name, controller.change_settings, self._refuse, name in WITH_SLIDER)
            for name in (*IN_VIEW, *(name for name in SPECS if name not in IN_VIEW))
        }
        for each in self.rows.values():
            if each.slider:
                each.slider.sliderPressed.connect(partial(controller.instant.set_dragging, True))
                each.slider.sliderReleased.connect(partial(controller.instant.set_dragging, False))
        self._shown: object = None
        self.data_name, self.data_size = Line(role="heading"), label(role="caption", wrap=True)
        self.rate_now = Line(role="caption")
        self.note = label(role="warning", wrap=True)
        self.restart = button(
            "Start afresh", "Train new weights with these settings", lambda: controller.reset(True)
        )
        self.more = tool("More", "Show the other settings", self._toggle_more, "right")
        self.more.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.more.setProperty("role", "disclosure")
        self.more.setCheckable(True)
        self.defaults = tool(
            "Restore defaults", "Start over with the default settings", controller.restore_defaults
        )
        self.preview = FeaturePreview(controller.change_settings)
        self._lay_out()

    def _lay_out(self) -> None:
        in_view = {name: column(self.rows[name], spacing=0) for name in IN_VIEW}
        in_view["features"].setSpacing(4)
        in_view["features"].addWidget(self.preview)
        in_view["learning_rate"].addWidget(self.rate_now)
        others = [each for name, each in self.rows.items() if name not in IN_VIEW]
        self.others = holder(column(*others, row(self.defaults, None)))
        self.others.hide()
        heading = column(self.data_name, self.data_size, spacing=2)
        more = column(row(self.more, None), self.others)
        self.body = holder(column(heading, *in_view.values(), more, None, margin=12))
        self.notice = holder(column(self.note, self.restart, margin=12))
        self.setLayout(row(card(column((scrolling(self.body), 1), self.notice, spacing=0))))

    def rebuild(self, run: Run) -> None:
        data, summary = self.controller.data, run.data
        self.data_name.setText(summary.name)
        test = f"{summary.test_rows:,} test" if summary.test_rows else "no test rows"
        generated = data.generated_rows if data else 0
        training = f"{summary.train_rows - generated:,} training"
        training += f" + {generated:,} generated" if generated else ""
        self.data_size.setText(f"{training}, {test}")
        self.preview.display(data)
        usual = data.curvature.suggested_rate(data.settings) if data else 1
        middle = round(math.log10(usual))
        powers = range(middle - 5, middle + 2)
        rates = [float(f"{digit}e{power}") for power in powers for digit in RATE_DIGITS]
        sizes = [2**power for power in range((summary.train_rows - 1).bit_length())]
        self.rows["learning_rate"].set_stops([*rates, 10.0 ** (middle + 2)])
        self.rows["batch_size"].set_stops([*sizes, summary.train_rows])
        self.rows["epochs"].set_stops(EPOCH_STOPS)
        self.rows["l2"].set_stops(L2_STOPS)
        self._shown = None

    def refresh(self) -> None:
        controller = self.controller
        self.body.setEnabled(controller.data is not None)
        self.preview.select(controller.settings.features)
        self.setMinimumWidth(self.fontMetrics().averageCharWidth() * 28 + 3 * GAP)
        self.rate_now.setText(self._rate_in_force())
        waiting = {} if controller.loading.busy else controller.waiting_for_fresh_start
        shown = controller.settings, controller.settings_note, waiting
        if shown == self._shown and not controller.settings_note:
            return
        self._shown = shown
        for name, each in self.rows.items():
            each.show_value(getattr(controller.settings, name))
            each.setVisible(self._applies(name))
        self._mark_typical_rates()
        names = ", ".join(SPECS[name].label for name in waiting)
        self.note.setText(controller.settings_note or f"{names}: this needs a fresh start.")
        self.restart.setVisible(bool(waiting))
        self.notice.setVisible(bool(waiting or controller.settings_note))

    def _mark_typical_rates(self) -> None:
        rate, data = self.rows["learning_rate"], self.controller.data
        if rate.slider and data:
            low, high = data.curvature.typical_rates(self.controller.settings)
            rate.slider.band = rate.place_of(low), rate.place_of(high)
            rate.slider.setToolTip(
                f"The band marks typical rates for this data: {low:.2g} to {high:.2g}."
            )
            rate.slider.update()

    def _rate_in_force(self) -> str:
        run, settings = self.controller.run, self.controller.settings
        if run and self.controller.state in ("running", "paused"):
            return f"In force: {format_value(run.latest.rate)}"
        decays = settings.schedule == "cosine" and settings.epochs
        return "Eases to zero by the end" if decays else "Stays constant"

    def _applies(self, name: str) -> bool:
        if name == "momentum":
            return self.controller.settings.optimizer == "momentum"
        data, run = self.controller.data, self.controller.run
        if not data:
            is_table = bool(run and isinstance(run.pipeline, TablePipeline))
            return not (is_table and name in ("features", "styles", "use_drawings"))
        return applies(name, data.dataset)

    def _refuse(self, reason: str) -> None:
        self.controller.settings_note = reason
        self.refresh()

    def _toggle_more(self) -> None:
        self.others.setVisible(self.more.isChecked())
        self.more.setIcon(icon("down" if self.more.isChecked() else "right"))
