"""Train, pause, step and reset; the pace; and how far the work has come."""

import math

from PySide6.QtWidgets import QProgressBar

from ...control.controller import Controller
from ...control.pace import batches_per_second
from ...control.task import Task
from ..panel import Panel
from ..theme import GAP, icon, theme
from ..widgets.controls import Slider, button, tool
from ..widgets.layout import column, named, row
from ..widgets.text import Line, label

PACES = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, math.inf)
MAIN_BUTTON = {
    "idle": ("Train", "play"),
    "running": ("Pause", "pause"),
    "paused": ("Resume", "play"),
    "rewound": ("Continue from here", "play"),
    "finished": ("Train again", "again"),
    "failed": ("Train again", "again"),
}


class Transport(Panel):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.main = button("Train again", "Start or pause (Ctrl+Enter)", self.toggle, "play")
        self.main.setProperty("role", "primary")
        self.step = button("Step", "Learn from one batch (Ctrl+.)", controller.step, "step")
        self.carry_on = button("Continue", "Train for more epochs", controller.carry_on, "continue")
        self.reset = button(
            "Reset", "Fresh weights, same settings (Ctrl+R)", controller.reset, "reset"
        )
        self.pace = Slider("Pace", len(PACES) - 1)
        self.pace.setToolTip("Batches a second. Pace never changes the result.")
        self.pace.setPageStep(2)
        self.pace.valueChanged.connect(lambda place: controller.stage.set_pace(PACES[place]))
        self.pace_text = label(role="muted")
        self.ramp = tool("Auto", "Start slowly, then speed up", self._toggle_ramp)
        self.ramp.setCheckable(True)
        self.instant = tool(
            "Instant",
            "Retrain at full pace whenever a setting changes",
            lambda: controller.set_instant(self.instant.isChecked()),
        )
        self.instant.setCheckable(True)
        self.status = Line(role="muted")
        self.status.setObjectName("runStatus")
        self.status.setAccessibleName("Progress")
        self.bar = named(QProgressBar(textVisible=False), "Progress")
        self.cancel = tool("Cancel", "Stop this work", lambda: self._errand.cancel())
        self._lay_out()
        controller.changed.connect(self._publish)
        self._publish()

    def _lay_out(self) -> None:
        buttons = row(self.main, self.step, self.carry_on, self.reset, spacing=4)
        modes = row(self.ramp, self.instant, spacing=4)
        pace = row(label("Pace", "muted"), (self.pace, 1), self.pace_text, modes)
        progress = row((column(None, self.status, self.bar, None, spacing=4), 1), self.cancel)
        self.setLayout(row(buttons, (pace, 4), (progress, 3), spacing=2 * GAP))

    @property
    def _errand(self) -> Task:
        """The background work whose progress is shown, if it is busy."""
        return self.controller.loading if self.controller.loading.busy else self.controller.saving

    def toggle(self) -> None:
        if self.controller.state == "running":
            self.controller.pause()
        else:
            self.controller.train()

    def refresh(self) -> None:
        controller, state = self.controller, self.controller.state
        text, picture = MAIN_BUTTON["rewound" if controller.stage.is_rewound else state]
        if self.main.text() != text:
            self.main.setText(text)
            self.main.setAccessibleName(text)
            self.main.setIcon(icon(picture))
        # Wide enough for their longest texts, so that nothing shifts.
        letter = self.fontMetrics().averageCharWidth()
        self.main.setMinimumWidth((20 if theme().text_scale == 1 else 12) * letter + 6 * GAP)
        self.step.setMinimumWidth(self.carry_on.sizeHint().width())
        self.pace_text.setFixedWidth(self.fontMetrics().horizontalAdvance("00,000/s") + 2)
        ready = controller.data is not None
        # Also before there is a run, or it would lose the focus as the window opens.
        self.main.setEnabled(ready or controller.loading.busy or not controller.run)
        self.step.setVisible(state != "finished")
        self.step.setEnabled(ready and state not in ("finished", "failed"))
        self.carry_on.setVisible(state == "finished")
        self.carry_on.setEnabled(ready and state == "finished")
        self.reset.setEnabled(ready and state != "idle")
        self._show_pace()
        self._show_progress()

    def _publish(self) -> None:
        """For GUI automation, so never a frame behind."""
        controller, run = self.controller, self.controller.run
        gave_up = not run and not controller.loading.busy and self.isVisible()
        self.status.setProperty("state", "failed" if gave_up else controller.state)
        self.status.setProperty("batches", run.batches if run else 0)

    def _toggle_ramp(self) -> None:
        self.controller.stage.set_pace(None if self.ramp.isChecked() else PACES[self.pace.value()])

    def _show_pace(self) -> None:
        pace = self.controller.stage.pace
        self.ramp.setChecked(pace is None)
        self.instant.setChecked(self.controller.instant.is_on)
        if pace is None:
            pace = batches_per_second(None, self.controller.run) if self.controller.run else 1
        self.pace.show_value(next(place for place, stop in enumerate(PACES) if stop >= pace))
        self.pace_text.setText("max" if pace == math.inf else f"{pace:,.{int(pace < 1)}f}/s")

    def _show_progress(self) -> None:
        loading, run = self._errand, self.controller.run
        self.cancel.setVisible(loading.busy)
        text, share = "Choose some data", 0.0
        if loading.busy:
            text, share = loading.message or "Working", loading.share or 0
        elif run:
            epochs, epoch = run.settings.epochs, max(1, math.ceil(run.epoch))
            share = min(1, run.epoch / epochs) if epochs else run.epoch % 1
            place = f"{epoch:,} of {epochs:,}" if epochs else f"{epoch:,}, until stopped"
            text = {
                "idle": "Ready to train",
                "running": f"Epoch {place}",
                "paused": f"Paused in epoch {place}",
                "finished": f"Finished after epoch {epoch:,}",
                "failed": f"Stopped in epoch {epoch:,}",
            }[self.controller.state]
            if self.controller.stage.is_rewound:
                text = f"Rewound to batch {run.batches:,}"
        self.status.setText(text)
        self.bar.setMaximum(0 if loading.busy and loading.share is None else 200)
        self.bar.setValue(round(200 * share))
