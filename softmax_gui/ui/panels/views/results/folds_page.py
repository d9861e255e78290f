"""Cross-validation of the run's settings, on request."""

import numpy as np
from PySide6.QtGui import QColor

from .....core import analysis, tr, tr_later
from .....state.commands.controller import Controller
from ....theme import GAP, theme
from ....widgets.bar_table import BarColumn, BarTable
from ....widgets.controls import button, number_box
from ....widgets.layout import column, named, row
from ....widgets.text import label
from .page import Page


class FoldsPage(Page):
    title = tr_later("Cross-validation")
    lists_rows = False

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._commands, self._task = controller.analysis, controller.state.folds
        self.sentence = tr(
            "Each part of the rows is the test set once, so chance in one split matters less."
        )
        self.count = named(
            number_box(minimum=2, maximum=20, value=analysis.USUAL_FOLDS), tr("Folds")
        )
        self.start = button(
            tr("Cross-validate"), tr("Train these settings once for each fold"), self._toggle
        )
        self.summary = label(wrap=True)
        self.table = BarTable(tr("The scores of each fold"))
        side = column(row(label(tr("Folds")), self.count, (self.start, 1)), self.summary, None)
        self.setLayout(row((self.table, 3), (side, 2), spacing=2 * GAP))
        self._task.changed.connect(self._show)

    def display(self, results: analysis.Results, prepared: None) -> None:
        self._show()

    def _show(self) -> None:
        task, folds = self._task, self._task.result
        self.start.setText(tr("Cancel") if task.busy else tr("Cross-validate"))
        if task.busy or not folds:
            self.summary.setText(task.message if task.busy else "")
            self.table.display([], [])
            return
        count = len(folds.scores)
        sentences = (
            tr(text, count=count, mean=folds.mean(name), spread=folds.spread(name))
            for name, text in analysis.FOLDS_SENTENCES.items()
        )
        areas = analysis.areas_text(self.classes, analysis.Areas.mean(folds.areas))
        self.summary.setText("\n".join([*sentences, areas]).strip())
        titles = {"accuracy": tr("Accuracy"), "balanced_accuracy": tr("Balanced accuracy")}
        self.table.display(
            [tr("Fold {number}", number=number + 1) for number in range(count)],
            [
                BarColumn(title, np.array([getattr(each, name) for each in folds.scores]), ".1%", 1)
                for name, title in titles.items()
            ],
            [QColor(theme().accent)] * count,
        )

    def _toggle(self) -> None:
        if self._task.busy:
            self._commands.cancel_folds()
        else:
            self._commands.cross_validate(self.count.value())
