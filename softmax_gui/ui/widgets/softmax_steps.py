"""Softmax for one input: scores, exp, the division by the sum, and the cross-entropy."""

import numpy as np
from PySide6.QtWidgets import QComboBox, QWidget

from ...core import maths, tr
from ..theme import class_colour
from .bar_table import BarColumn, BarTable
from .controls import Slider
from .layout import column, named, row
from .text import label, loss_text

MOST_ROWS = 10
STEPS_PER_TENFOLD = 20  # of the temperature, which goes from 0.1 to 10
LARGEST_EXPONENT = 200


class SoftmaxSteps(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._classes: tuple[str, ...] = ()
        self._scores, self._label = np.empty(0), -1
        self.table = BarTable(tr("The steps of softmax"))
        self.true_class = named(QComboBox(minimumContentsLength=6), tr("True class"))
        self.true_class.setToolTip(
            tr("The cross-entropy is the loss if this class is the right one.")
        )
        self.temperature = Slider(tr("Temperature"), 2 * STEPS_PER_TENFOLD)
        self.temperature.setValue(STEPS_PER_TENFOLD)
        self.temperature.setToolTip(tr("Divides the scores. It changes this display alone."))
        self._temperature_text = label(role="muted")
        self.true_class.activated.connect(self._show)
        self.temperature.valueChanged.connect(self._show)
        controls = column(
            label(tr("True class"), "muted"),
            self.true_class,
            self._temperature_text,
            self.temperature,
            None,
            spacing=4,
        )
        self._temperature_text.setMinimumWidth(18 * self.fontMetrics().averageCharWidth())
        self.setLayout(row((self.table, 1), controls, spacing=16))

    def display(self, classes: tuple[str, ...], scores: np.ndarray, label: int) -> None:
        """`label` is taken as the true class whenever it changes."""
        if classes != self._classes:
            self.true_class.clear()
            self.true_class.addItems(classes)
        if (classes, label) != (self._classes, self._label):
            self.true_class.setCurrentIndex(label)
        self._classes, self._scores, self._label = classes, scores, label
        self._show()

    def _show(self) -> None:
        temperature = 10 ** (self.temperature.value() / STEPS_PER_TENFOLD - 1)
        self._temperature_text.setText(tr("Temperature {value:.2g}", value=temperature))
        scores, truth = self._scores / temperature, self.true_class.currentIndex()
        shift = scores.max() if abs(scores.max()) > LARGEST_EXPONENT else 0
        powers = np.exp(scores - shift)
        is_true = np.arange(len(scores)) == truth
        loss = float(maths.cross_entropy(scores, np.array(truth)))
        score_title = tr("Score (logit)") if temperature == 1 else tr("Score ÷ temperature")
        columns = (
            BarColumn(score_title, scores, "+z.2f", max(1, np.abs(self._scores).max())),
            BarColumn(
                tr("→ exp(score − largest)") if shift else tr("→ exp(score)"),
                powers,
                ".3g",
                footer=tr("Sum: {value:.3g}", value=powers.sum()),
            ),
            BarColumn(tr("÷ sum = probability"), powers / powers.sum(), ".1%", 1, tr("Sum: 100%")),
            BarColumn(
                tr("→ −ln(probability)"),
                np.where(is_true, loss, np.nan),
                ".3f",
                2 * np.log(len(scores)),
                tr("Cross-entropy: {value}", value=loss_text(loss)),
            ),
        )
        rows = np.sort(np.lexsort((-scores, ~is_true))[:MOST_ROWS])  # the true and the likeliest
        self.table.display(
            [self._classes[number] for number in rows],
            [each._replace(values=each.values[rows]) for each in columns],
            list(map(class_colour, rows.tolist())),
        )
