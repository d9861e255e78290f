"""The form in which the user gives a row."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from ....core import features, runs, tr
from ....state.commands.controller import Controller
from ....state.current_input import Input
from ...theme import GAP, theme
from ...widgets.layout import scrolling
from ...widgets.text import label
from ..input_controls import InputControls
from .form import Form

FLOWER_COLUMNS = ("sepal length (cm)", "sepal width (cm)", "petal length (cm)", "petal width (cm)")
LONGEST_CM = 8
SEPAL, PETAL = "#b9a6e8", "#6b46c1"


class Flower(QWidget):
    def __init__(self) -> None:
        name = tr("The flower, to scale. Sepals are light, and petals dark.")
        super().__init__(accessibleName=name, toolTip=name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMaximumHeight(400)
        self.sizes = np.zeros(len(FLOWER_COLUMNS))

    def display(self, values: np.ndarray) -> None:
        self.sizes = np.nan_to_num(values).clip(0, 2 * LONGEST_CM)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        parts = (tr("sepal"), SEPAL, self.sizes[:2], 0), (tr("petal"), PETAL, self.sizes[2:], 60)
        line, zoom = self.fontMetrics().height(), min(self.width(), self.height()) / LONGEST_CM / 2
        if self.height() < 3 * line:
            return
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for number, (name, colour, (length, width), turn) in enumerate(parts):
                painter.resetTransform()
                painter.fillRect(QRectF(0, (number + 0.5) * line - 4, 8, 8), QColor(colour))
                painter.setPen(theme().muted)
                painter.drawText(12, number * line + self.fontMetrics().ascent(), name)
                painter.setPen(theme().surface)
                painter.setBrush(QColor(colour))
                painter.translate(self.rect().center())
                painter.rotate(turn)
                for _ in range(3):
                    painter.drawEllipse(QRectF(-zoom * width / 2, 0, zoom * width, zoom * length))
                    painter.rotate(120)


def table_of(run: runs.Run) -> features.tables.TableFeatures:
    assert isinstance(run.feature_map, features.tables.TableFeatures)
    return run.feature_map


class RowInput(InputControls):
    sketch: Flower

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.form, self.sketch = Form(()), Flower()
        self.area, self.range_note = scrolling(self.form), label(role="warning", wrap=True)
        self.parts = [(self.area, 1), (self.range_note, 0)]
        self._shown: object = None

    def columns_of(self, run: runs.Run) -> tuple[features.tables.FittedColumn, ...]:
        return table_of(run).columns

    def rebuild(self, run: runs.Run) -> None:
        if (columns := self.columns_of(run)) != self.form.columns:
            self.form = Form(columns)
            self.form.edited.connect(self.controller.input.set)
            self.area.setWidget(self.form)
        self.area.setMaximumHeight(self.form.sizeHint().height() + GAP)
        self.sketch.setVisible(tuple(each.name for each in columns) == FLOWER_COLUMNS)
        self._shown = None

    def show_input(self, given: Input) -> None:
        if (values := given.values) is not None and values is not self._shown:
            self._shown = values
            self.form.show_values(values)
            self.sketch.display(values)
            self.range_note.setText(self.form.range_note())
            self.range_note.setVisible(bool(self.range_note.text()))
