"""The confusion matrix, and the examples behind any cell of it."""

from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from ..control.controller import Controller
from ..core import Mistakes, Run, TrainingData
from .figures import save_figure
from .heat_table import HeatTable
from .theme import colour_ramp, theme
from .view import View
from .widgets import Line, column, named, percent, row, to_image

MOST_EXAMPLES = 60
SIDE = 42


class MistakesView(View):
    title = "Mistakes"
    figure_name = "confusion matrix"
    placeholder = "Press Train to see which classes the model mixes up."
    rest_ms = 400

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.mistakes: Mistakes | None = None
        self.matrix = HeatTable("Confusion matrix", letters=4)
        self.matrix.selectionModel().currentChanged.connect(self._list_examples)
        self.caption = Line(role="caption")
        self.examples = named(QListWidget(), "Examples")
        self.examples.setIconSize(QSize(SIDE, SIDE))
        self.examples.setUniformItemSizes(True)
        self.examples.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.examples.itemSelectionChanged.connect(lambda: self._try(self.examples.currentItem()))
        self.examples.itemClicked.connect(self._try)
        self._listed: object = None
        self.set_content(
            row((self.matrix, 5), (column(self.caption, self.examples, spacing=2), 2), spacing=12)
        )

    def save_figure(self, path: Path) -> None:
        save_figure(self.matrix, "True classes (rows) and answers (columns)", [], path)

    def rebuild(self, run: Run) -> None:
        classes, data = run.data.classes, self.controller.data
        self.mistakes = None
        self.matrix.set_labels([*classes, "precision"], [*classes, "recall"], len(classes))
        rows = run.data.scored_on.lower()
        self.sentence.setText(
            f"Rows are the true classes of the {rows} set, and columns are the model’s answers."
        )
        mode = QListWidget.ViewMode
        self.examples.setViewMode(
            mode.IconMode if data and data.dataset.is_images else mode.ListMode
        )
        self.examples.setMovement(QListWidget.Movement.Static)
        self._list_examples()

    def draw(self, run: Run, data: TrainingData) -> None:
        self.compute(
            run.latest, lambda: Mistakes.of(run.latest.parameters, data.scored), self._show
        )

    def _show(self, mistakes: Mistakes) -> None:
        self.mistakes, counts, colours = mistakes, mistakes.counts, theme()
        # Mistakes get a scale of their own, or they would vanish beside the right answers.
        wrong = counts - np.diag(counts.diagonal())
        shades = colour_ramp((colours.window, colours.diverging[3])).take(
            254 * wrong // max(wrong.max(), 1)
        )
        np.fill_diagonal(shades, colour_ramp((colours.batches, colours.batches))[0])
        shades = np.pad(shades, (0, 1), constant_values=colour_ramp((colours.surface,) * 2)[0])
        self.matrix.set_cells(
            shades, partial(_cell_text, counts, mistakes.precision, mistakes.recall)
        )
        self._list_examples()

    def _list_examples(self) -> None:
        cell, data = self.matrix.currentIndex(), self.controller.data
        truth, answer = cell.row(), cell.column()
        if not (
            self.mistakes
            and data
            and 0 <= min(truth, answer) <= max(truth, answer) < data.train.classes
        ):
            self.caption.setText("Click a cell for its examples.")
            self.examples.clear()
            self._listed = None
            return
        dataset, (numbers, confidence) = data.dataset, self.mistakes.examples(truth, answer)
        own = numbers < len(dataset.labels)  # without test rows, generated digits are scored too
        self.caption.setText(
            f"{dataset.classes[truth]} read as {dataset.classes[answer]} ({len(numbers):,})"
        )
        listed = list(
            zip(numbers[own][:MOST_EXAMPLES].tolist(), confidence[own].tolist(), strict=False)
        )
        if listed == self._listed:
            return
        self._listed = listed
        self.examples.blockSignals(True)
        self.examples.clear()
        for number, share in listed:
            item = QListWidgetItem(f"Row {number + 1:,}: {percent(share)}", self.examples)
            item.setData(Qt.ItemDataRole.UserRole, number)
            if dataset.is_images:
                picture = to_image(dataset.inputs[number]).scaled(
                    SIDE, SIDE, Qt.AspectRatioMode.KeepAspectRatio
                )
                item.setIcon(QPixmap.fromImage(picture))
                item.setText(f"{100 * share:.0f} %")
        self.examples.blockSignals(False)

    def _try(self, item: QListWidgetItem | None) -> None:
        if item:
            self.controller.try_example(item.data(Qt.ItemDataRole.UserRole))


def _cell_text(
    counts: np.ndarray, precision: np.ndarray, recall: np.ndarray, row: int, column: int
) -> str:
    last = len(counts)
    if max(row, column) < last:
        return str(counts[row, column] or "")
    if row == column:
        return ""
    share = recall[row] if column == last else precision[column]
    return "–" if np.isnan(share) else f"{100 * share:.0f}%"
