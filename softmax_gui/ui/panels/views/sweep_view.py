"""Sets a sweep up, and shows its results as they arrive."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QLineEdit

from ....core import UserError, analysis, best_of, runs, tr, tr_later, training
from ....state.commands.controller import Controller
from ...plots.figures import save_figure
from ...widgets.controls import Choice, button, number_box
from ...widgets.layout import column, named, row
from ...widgets.text import label, percent
from .sweep_results import SweepResults
from .view import View

TITLES = {  # by whether the classes are uneven, and by the number of settings
    (False, 1): tr_later("Validation accuracy by {first}."),
    (False, 2): tr_later("Validation accuracy by {first} (rows) and {second}."),
    (True, 1): tr_later("Validation balanced accuracy by {first}."),
    (True, 2): tr_later("Validation balanced accuracy by {first} (rows) and {second}."),
}


class SweepView(View):
    title = tr_later("Sweep")
    placeholder = tr_later("Settings can be swept here once the data has loaded.")
    figure_name = tr_later("Sweep")
    needs_training = False
    interval_ms = 200

    def __init__(self, controller: Controller) -> None:
        super().__init__(
            controller, controller.state.sweeps.changed, controller.state.settings.changed
        )
        self._sweeps = self.state.sweeps
        self._offered_for = ""
        self._basis: object = None  # what the offered values suit
        self._drawn: object = None
        self.names = Choice(tr("First setting")), Choice(tr("Second setting"))
        self.values = (
            named(QLineEdit(), tr("First setting’s values")),
            named(QLineEdit(), tr("Second setting’s values")),
        )
        for axis, choice in enumerate(self.names):
            choice.activated.connect(partial(self._offer_values, axis))
            self.values[axis].setToolTip(tr("The values to try, with commas between them"))
        self.repeats = named(number_box(minimum=1, maximum=20), tr("Seeds"))
        self.repeats.setToolTip(tr("How many times to repeat each trial, each with another seed"))
        self.start = button(tr("Sweep"), tr("Start or cancel the sweep"), self._start_or_cancel)
        self.use = button(tr("Use the best"), tr("Train with the best settings"), self._use_best)
        self.status = label(role="caption", wrap=True)
        self.results = SweepResults()
        self.results.chosen.connect(controller.analysis.train_trial)
        self.empty = label(tr("Results fill in here."), "muted")
        controls = column(
            *(part for pair in zip(self.names, self.values, strict=True) for part in pair),
            row(label(tr("Seeds")), self.repeats, (self.start, 1)),
            self.use,
            None,
            spacing=4,
        )
        shown = column(row(None, self.empty, None), (self.results, 1), self.status, spacing=2)
        self.set_content(row((controls, 2), (shown, 5), spacing=12))

    def rebuild(self, run: runs.Run) -> None:
        self._drawn, self._basis, data = None, None, self.state.current.data
        if not data or data.dataset.fingerprint == self._offered_for:
            return
        self._offered_for = data.dataset.fingerprint
        labels = {
            name: training.SPECS[name].label
            for name in analysis.SWEEPABLE
            if training.applies(name, data.dataset)
        }
        self.names[0].set_options(labels)
        self.names[1].set_options({None: tr("Nothing else"), **labels})
        for axis, name in enumerate(("learning_rate", "batch_size")):
            self.names[axis].select(name)
            self._offer_values(axis)

    def draw(self, run: runs.Run, data: training.TrainingData) -> None:
        (grid, trials), is_busy = self._sweeps.results, self._sweeps.busy
        self._keep_offers_fitting()
        best = best_of(trials)
        self.start.setText(tr("Cancel") if is_busy else tr("Sweep"))
        self.use.setEnabled(best is not None)
        self.empty.setVisible(not grid)
        self.results.setVisible(bool(grid))
        if not grid:
            self.sentence.setText(
                tr("Try many settings at once. They are judged on rows set aside from training.")
            )
            self.status.setText("")
            return
        self.sentence.setText(_title(grid) + " " + tr("Click a result to train it."))
        status = [f"{self._sweeps.message}."] if is_busy else []
        if best:
            status.append(
                tr(
                    "Best: {settings}, with {percent}.",
                    settings=training.describe(best.values),
                    percent=percent(best.merit),
                )
            )
        if best and len(grid.vary) > 1:
            status.append(tr("Trials of one colour differ by no more than chance."))
        since = grid.settings.differences(self.state.settings.values)
        if since := {name: value for name, value in since.items() if name not in grid.vary}:
            status.append(tr("Swept with {settings}.", settings=training.describe(since)))
        self.status.setText(" ".join(status))
        if self._drawn != (grid, len(trials)):
            self._drawn = grid, len(trials)
            self.results.display(grid, trials)

    def save_figure(self, path: Path) -> None:
        if not (grid := self._sweeps.results[0]):
            raise UserError("There is no sweep to export yet.")
        save_figure(self.results.figure, _title(grid), [], path)

    def _keep_offers_fitting(self) -> None:
        settings = self.state.settings.values
        if (basis := (settings.optimizer, settings.balance)) != self._basis:
            self._basis = basis
            for axis in (0, 1):
                if not self.values[axis].isModified():
                    self._offer_values(axis)

    def _offer_values(self, axis: int, _: int = 0) -> None:
        name, data = self.names[axis].value, self.state.current.data
        values = (
            training.values_to_try(name, data, self.state.settings.values) if name and data else []
        )
        self.values[axis].setText(", ".join(map(training.format_value, values)))
        self.values[axis].setCursorPosition(0)
        self.values[axis].setVisible(bool(name))

    def _start_or_cancel(self) -> None:
        if self._sweeps.busy:
            self.controller.analysis.cancel_sweep()
            return
        names = [choice.value for choice in self.names]
        try:
            if names[0] == names[1]:
                raise UserError("Choose two different settings, or only one.")
            pairs = zip(names, self.values, strict=True)
            vary = {
                name: training.SPECS[name].parsed_list(edit.text()) for name, edit in pairs if name
            }
            self.controller.analysis.sweep(vary, self.repeats.value())
        except UserError as error:
            self.controller.report_error(str(error))

    def _use_best(self) -> None:
        if best := best_of(self._sweeps.results[1]):
            self.controller.analysis.train_trial(best)


def _title(grid: analysis.Sweep) -> str:
    labels = [training.SPECS[name].label for name in grid.vary]
    return tr(TITLES[grid.balanced, len(labels)], first=labels[0], second=labels[-1])
