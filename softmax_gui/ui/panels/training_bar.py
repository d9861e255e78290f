"""Train, pause, step and reset; the pace; and how far the work has come."""

import math

from PySide6.QtWidgets import QProgressBar

from ...core import runs, tr, tr_later
from ...state.commands.controller import Controller
from ...state.worker import batches_per_second
from ..panel import Panel
from ..theme import GAP, icon, theme
from ..widgets.controls import Slider, button, key_text, tool
from ..widgets.layout import column, named, row
from ..widgets.text import Line, label

PACES = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, math.inf)
MAIN_BUTTON = {
    "idle": (tr_later("Train"), "play"),
    "running": (tr_later("Pause"), "pause"),
    "paused": (tr_later("Resume"), "play"),
    "rewound": (tr_later("Continue from here"), "play"),
    "finished": (tr_later("Train again"), "again"),
    "failed": (tr_later("Train again"), "again"),
}

STATUS = {
    "idle": tr_later("Ready to train"),
    "running": tr_later("Epoch {epoch:,} of {epochs:,}"),
    "paused": tr_later("Paused in epoch {epoch:,} of {epochs:,}"),
    "finished": tr_later("Finished after epoch {epoch:,}"),
    "failed": tr_later("Stopped in epoch {epoch:,}"),
}
ENDLESS_STATUS = {
    "running": tr_later("Epoch {epoch:,}, until stopped"),
    "paused": tr_later("Paused in epoch {epoch:,}"),
}


class TrainingBar(Panel):
    def __init__(self, controller: Controller) -> None:
        state, commands = controller.state, controller.training
        super().__init__(
            controller,
            state.loading.changed,
            state.saving.changed,
            state.current.pace_changed,
            state.instant.changed,
        )
        self._main_shows = ""
        self.main = button(
            tr("Train again"),
            tr("Start or pause ({keys})", keys=key_text("Ctrl+Return")),
            commands.toggle,
            "play",
        )
        self.main.setProperty("role", "primary")
        self.step = button(
            tr("Step"),
            tr("Learn from one batch ({keys})", keys=key_text("Ctrl+.")),
            controller.training.step,
            "step",
        )
        self.extend = button(
            tr("Continue"), tr("Train for more epochs"), controller.training.extend, "continue"
        )
        self.reset = button(
            tr("Reset"),
            tr("Fresh weights, same settings ({keys})", keys=key_text("Ctrl+R")),
            controller.training.reset,
            "reset",
        )
        self.pace = Slider(tr("Pace"), len(PACES) - 1)
        self.pace.setToolTip(tr("Batches a second. Pace never changes the result."))
        self.pace.setPageStep(2)
        self.pace.valueChanged.connect(lambda place: controller.training.set_pace(PACES[place]))
        self.pace_text = label(role="muted")
        self.ramp = tool(tr("Auto"), tr("Start slowly, then speed up"), self._toggle_ramp)
        self.ramp.setCheckable(True)
        self.instant = tool(
            tr("Instant"),
            tr("Retrain at full pace whenever a setting changes"),
            lambda: controller.settings.set_instant(self.instant.isChecked()),
        )
        self.instant.setCheckable(True)
        self.status = Line(role="muted")
        self.status.setObjectName("runStatus")
        self.status.setAccessibleName(tr("Progress"))
        self.bar = named(QProgressBar(textVisible=False), tr("Progress"))
        self.cancel = tool(tr("Cancel"), tr("Stop this work"), self._cancel)
        self._lay_out()
        for signal in (state.current.changed, state.loading.changed):
            signal.connect(self._publish)
        self._publish()

    def _lay_out(self) -> None:
        buttons = row(self.main, self.step, self.extend, self.reset, spacing=4)
        modes = row(self.ramp, self.instant, spacing=4)
        pace = row(label(tr("Pace"), "muted"), (self.pace, 1), self.pace_text, modes)
        progress = row((column(None, self.status, self.bar, None, spacing=4), 1), self.cancel)
        self.setLayout(row(buttons, (pace, 4), (progress, 3), spacing=2 * GAP))

    def _cancel(self) -> None:
        (self.controller.data if self.state.loading.busy else self.controller.files).cancel()

    def refresh(self) -> None:
        current, status = self.state.current, self.state.current.status
        if (shows := "rewound" if current.is_rewound else status) != self._main_shows:
            self._main_shows, (text, picture) = shows, MAIN_BUTTON[shows]
            self.main.setText(tr(text))
            self.main.setAccessibleName(tr(text))
            self.main.setIcon(icon(picture))
        # Wide enough for their longest texts, so that nothing shifts.
        letter = self.fontMetrics().averageCharWidth()
        self.main.setMinimumWidth((20 if theme().text_scale == 1 else 12) * letter + 6 * GAP)
        self.step.setMinimumWidth(self.extend.sizeHint().width())
        self.pace_text.setFixedWidth(self.fontMetrics().horizontalAdvance("00,000/s") + 2)
        ready = current.data is not None
        # Also before there is a run, or it would lose the focus as the window opens.
        self.main.setEnabled(ready or self.state.loading.busy or not current.run)
        self.step.setVisible(status != "finished")
        self.step.setEnabled(ready and not current.has_ended)
        self.extend.setVisible(status == "finished")
        self.extend.setEnabled(ready and status == "finished")
        self.reset.setEnabled(ready and status != "idle")
        self._show_pace()
        self._show_progress()

    def _publish(self) -> None:
        """For GUI automation, so never a frame behind."""
        run = self.state.current.run
        gave_up = not run and not self.state.loading.busy and self.isVisible()
        self.status.setProperty("state", "failed" if gave_up else self.state.current.status)
        self.status.setProperty("batches", run.batches if run else 0)

    def _toggle_ramp(self) -> None:
        self.controller.training.set_pace(
            None if self.ramp.isChecked() else PACES[self.pace.value()]
        )

    def _show_pace(self) -> None:
        pace = self.state.current.pace
        self.ramp.setChecked(pace is None)
        self.instant.setChecked(self.state.instant.is_on)
        if pace is None:
            pace = batches_per_second(None, self.state.current.run) if self.state.current.run else 1
        self.pace.show_value(next(place for place, stop in enumerate(PACES) if stop >= pace))
        number = format(pace, ",.1f" if pace < 1 else ",.0f")
        rate = tr("{batches}/s", batches=number)
        self.pace_text.setText(tr("max") if pace == math.inf else rate)

    def _show_progress(self) -> None:
        task = self.state.loading if self.state.loading.busy else self.state.saving
        self.cancel.setVisible(task.busy)
        text, share = tr("Choose some data"), 0.0
        if task.busy:
            text, share = task.message or tr("Working"), task.share or 0
        elif run := self.state.current.run:
            epochs = run.settings.epochs
            text = self._status_text(run)
            share = min(1, run.epoch / epochs) if epochs else run.epoch % 1
        self.status.setText(text)
        self.bar.setMaximum(0 if task.busy and task.share is None else 200)
        self.bar.setValue(round(200 * share))

    def _status_text(self, run: runs.Run) -> str:
        if self.state.current.is_rewound:
            return tr("Rewound to batch {batch:,}", batch=run.batches)
        texts = STATUS if run.settings.epochs else STATUS | ENDLESS_STATUS
        epoch = max(1, math.ceil(run.epoch))
        return tr(texts[self.state.current.status], epoch=epoch, epochs=run.settings.epochs)
