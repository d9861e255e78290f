"""Sets a sweep up, and shows its results as they arrive."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QLineEdit

from ...control.controller import Controller
from ...core import (
    SPECS,
    SWEEPABLE,
    Run,
    TrainingData,
    UserError,
    applies,
    best_of,
    describe,
    format_value,
    values_to_try,
)
from ..plots.figures import save_figure
from ..widgets.controls import Choice, button, number_box
from ..widgets.layout import column, named, row
from ..widgets.text import label, percent
from .sweep_results import SweepResults
from .view import View

HOW_IT_WORKS = "Try many settings at once. They are judged on rows set aside from training."


class SweepView(View):
    title = "Sweep"
    placeholder = "Settings can be swept here once the data has loaded."
    figure_name = "sweep"
    needs_training = False
    rest_ms = 200

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._sweeper = controller.sweeper
        self._offered: list[str] = []
        self._offered_for = ""
        self._basis: object = None  # what the offered values suit
        self._drawn: object = None
        self.names = Choice("First setting"), Choice("Second setting")
        self.values = (
            named(QLineEdit(), "First setting’s values"),
            named(QLineEdit(), "Second setting’s values"),
        )
        for axis, choice in enumerate(self.names):
            choice.activated.connect(partial(self._offer_values, axis))
            self.values[axis].setToolTip("The values to try, with commas between them")
        self.repeats = named(number_box(minimum=1, maximum=20), "Seeds")
        self.repeats.setToolTip("How many times to repeat each trial, each with another seed")
        self.start = button("Sweep", "Start or cancel the sweep", self._start_or_cancel)
        self.use = button("Use the best", "Train with the best settings", self._use_best)
        self.status = label(role="caption", wrap=True)
        self.results = SweepResults()
        self.results.chosen.connect(controller.train_trial)
        self.empty = label("Results fill in here.", "muted")
        controls = column(
            *(part for pair in zip(self.names, self.values, strict=True) for part in pair),
            row(label("Seeds"), self.repeats, (self.start, 1)),
            self.use,
            None,
            spacing=4,
        )
        shown = column(row(None, self.empty, None), (self.results, 1), self.status, spacing=2)
        self.set_content(row((controls, 2), (shown, 5), spacing=12))

    def rebuild(self, run: Run) -> None:
        self._drawn, self._basis, data = None, None, self.controller.data
        if not data or data.dataset.fingerprint == self._offered_for:
            return
        self._offered_for = data.dataset.fingerprint
        self._offered = [name for name in SWEEPABLE if applies(name, data.dataset)]
        labels = [SPECS[name].label for name in self._offered]
        for axis, name in enumerate(("learning_rate", "batch_size")):
            self.names[axis].set_entries(["Nothing else"] * axis + labels)
            self.names[axis].setCurrentText(SPECS[name].label)
            self._offer_values(axis)

    def draw(self, run: Run, data: TrainingData) -> None:
        (sweep, trials), task = self._sweeper.results, self._sweeper.task
        self._keep_offers_fitting()
        best = best_of(trials)
        self.start.setText("Cancel" if task.busy else "Sweep")
        self.use.setEnabled(best is not None)
        self.empty.setVisible(not sweep)
        self.results.setVisible(bool(sweep))
        if not sweep:
            self.sentence.setText(HOW_IT_WORKS)
            self.status.setText("")
            return
        measure = "balanced accuracy" if sweep.balanced else "accuracy"
        axes = " (rows) and ".join(SPECS[name].label.lower() for name in sweep.vary)
        self.sentence.setText(f"Validation {measure} by {axes}. Click a result to train it.")
        winner = f"Best: {describe(best.values)}, with {percent(best.merit)}." if best else ""
        since = sweep.settings.differences(self.controller.settings)
        if since := {name: value for name, value in since.items() if name not in sweep.vary}:
            winner += f" Swept with {describe(since)}."
        self.status.setText(f"{task.message}. {winner}" if task.busy else winner)
        if self._drawn != (sweep, len(trials)):
            self._drawn = sweep, len(trials)
            self.results.display(sweep, trials)

    def save_figure(self, path: Path) -> None:
        if not self._sweeper.results[0]:
            raise UserError("There is no sweep to export yet.")
        title = self.sentence.text().split(". ")[0]
        save_figure(self.results.currentWidget() or self.results, title, [], path)

    def _name_on(self, axis: int) -> str | None:
        return [*[None] * axis, *self._offered][self.names[axis].currentIndex()]

    def _keep_offers_fitting(self) -> None:
        settings = self.controller.settings
        if (basis := (settings.optimizer, settings.balance)) != self._basis:
            self._basis = basis
            for axis in (0, 1):
                if not self.values[axis].isModified():
                    self._offer_values(axis)

    def _offer_values(self, axis: int, _: int = 0) -> None:
        name, data = self._name_on(axis), self.controller.data
        values = values_to_try(name, data, self.controller.settings) if name and data else []
        self.values[axis].setText(", ".join(map(format_value, values)))
        self.values[axis].setCursorPosition(0)
        self.values[axis].setVisible(bool(name))

    def _start_or_cancel(self) -> None:
        if self._sweeper.task.busy:
            self._sweeper.task.cancel()
            return
        names = [self._name_on(axis) for axis in (0, 1)]
        try:
            if names[0] == names[1]:
                raise UserError("Choose two different settings, or only one.")
            pairs = zip(names, self.values, strict=True)
            vary = {name: SPECS[name].parsed_list(edit.text()) for name, edit in pairs if name}
            self.controller.sweep(vary, self.repeats.value())
        except UserError as error:
            self.controller.failed.emit(str(error))

    def _use_best(self) -> None:
        if best := best_of(self._sweeper.results[1]):
            self.controller.train_trial(best)
