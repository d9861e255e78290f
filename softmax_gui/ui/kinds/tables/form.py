"""A form with one field for each of a table's columns."""

import math
import re
from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QDateTime, QSignalBlocker, QSize, Qt, QTimeZone, Signal
from PySide6.QtWidgets import QCheckBox, QDateTimeEdit, QDoubleSpinBox, QWidget

from ....core import features, tr, tr_n
from ...widgets.controls import Choice, Slider
from ...widgets.layout import column, named, row
from ...widgets.text import Line, label

MOST_FIELDS = 60
SLIDER_STEPS = 200
SLIDER_MARGIN = 0.15  # how far a slider reaches beyond the training range


class NumberBox(QDoubleSpinBox):
    def sizeHint(self) -> QSize:
        """For usual numbers, and not for the longest that it takes."""
        return QSize(self.fontMetrics().horizontalAdvance("0" * 11), super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def textFromValue(self, value: float) -> str:
        """Without trailing zeros, so that a value looks as it did in the table."""
        return super().textFromValue(value).rstrip("0").rstrip(self.locale().decimalPoint())


class NumberField(QWidget):
    edited = Signal(float)

    def __init__(self, fitted: features.tables.FittedColumn) -> None:
        super().__init__()
        span = fitted.high - fitted.low or 1
        self._low = fitted.low - SLIDER_MARGIN * span
        self._high = fitted.high + SLIDER_MARGIN * span
        if fitted.low >= 0:
            self._low = max(self._low, 0)
        decimals = self._decimals = max(0, 2 - math.floor(math.log10(span)))
        self.box = NumberBox(decimals=decimals + 2, singleStep=10.0 ** (1 - decimals))
        self.box.setRange(-1e18, 1e18)
        self.box.setButtonSymbols(self.box.ButtonSymbols.NoButtons)
        self.box.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.box.setAccessibleName(fitted.name)
        self.box.setKeyboardTracking(False)
        name = fitted.name
        if with_unit := re.fullmatch(r"(.+) \((\S{1,4})\)", name):
            name = with_unit[1]
            self.box.setSuffix(f" {with_unit[2]}")
        self.gap = _gap_switch(
            fitted, lambda: self.edited.emit(math.nan if self.gap.isChecked() else self.box.value())
        )
        self._fitted = fitted
        self.slider = Slider(tr("{name} slider", name=fitted.name), SLIDER_STEPS)
        self.slider.valueChanged.connect(self._slide_to)
        self.box.valueChanged.connect(self.edited)
        self.setLayout(
            column(row((Line(name), 1), self.box), row((self.slider, 1), self.gap), spacing=0)
        )
        self.gap.setVisible(fitted.has_gaps)

    def show_value(self, value: float) -> None:
        value = _show_gap(self.gap, self._fitted, value, self.box, self.slider)
        with QSignalBlocker(self.box):
            self.box.setValue(value)
        share = (value - self._low) / (self._high - self._low)
        if not self.slider.hasFocus() or abs(share * SLIDER_STEPS - self.slider.value()) > 2:
            self.slider.show_value(round(SLIDER_STEPS * min(max(share, 0), 1)))

    def _slide_to(self, place: int) -> None:
        value = self._low + place / SLIDER_STEPS * (self._high - self._low)
        self.box.setValue(round(value, self._decimals))


class DateField(QWidget):
    edited = Signal(float)

    def __init__(self, fitted: features.tables.FittedColumn) -> None:
        super().__init__()
        self._fitted = fitted
        self.box = named(QDateTimeEdit(), fitted.name)
        self.box.setTimeZone(QTimeZone.utc())
        self.box.setDisplayFormat(
            "yyyy-MM-dd HH:mm" if "hour" in dict(fitted.date_parts) else "yyyy-MM-dd"
        )
        self.box.setButtonSymbols(self.box.ButtonSymbols.NoButtons)
        self.box.dateTimeChanged.connect(self._announce)
        self.gap = _gap_switch(fitted, self._announce)
        self.setLayout(
            column(row((Line(fitted.name), 1), self.box), row(None, self.gap), spacing=0)
        )
        self.gap.setVisible(fitted.has_gaps)

    def show_value(self, value: float) -> None:
        seconds = int(_show_gap(self.gap, self._fitted, value, self.box))
        with QSignalBlocker(self.box):
            self.box.setDateTime(QDateTime.fromSecsSinceEpoch(seconds, QTimeZone.utc()))

    def _announce(self) -> None:
        self.edited.emit(
            math.nan if self.gap.isChecked() else self.box.dateTime().toSecsSinceEpoch()
        )


def _gap_switch(fitted: features.tables.FittedColumn, changed: Callable[[], None]) -> QCheckBox:
    switch = named(QCheckBox(tr("missing")), tr("{column} is missing", column=fitted.name))
    switch.clicked.connect(lambda: changed())
    return switch


def _show_gap(
    switch: QCheckBox, fitted: features.tables.FittedColumn, value: float, *editors: QWidget
) -> float:
    """Returns the value that the model gets, which for a gap is the typical one."""
    is_gap = bool(fitted.is_gap(np.array(value)))
    switch.setChecked(is_gap and fitted.has_gaps)
    for each in editors:
        each.setEnabled(not switch.isChecked())
    return fitted.typical if is_gap else value


class CategoryField(QWidget):
    edited = Signal(float)

    def __init__(self, fitted: features.tables.FittedColumn) -> None:
        super().__init__()
        self._fitted = fitted
        options = dict(zip(fitted.codes, fitted.categories or (), strict=True))
        self.choice = Choice(fitted.name, options, letters=10)
        self.choice.setPlaceholderText(tr("(unseen)"))
        self.choice.chosen.connect(lambda code: self.edited.emit(code))
        self.setLayout(row((Line(fitted.name), 1), self.choice))

    def show_value(self, value: float) -> None:
        self.choice.select(self._fitted.known(np.array(value)))


FIELDS: dict[str, type[NumberField | DateField | CategoryField]] = {
    "number": NumberField,
    "date": DateField,
    "category": CategoryField,
}


class Form(QWidget):
    edited = Signal(object)  # the whole row

    def __init__(self, columns: tuple[features.tables.FittedColumn, ...]) -> None:
        super().__init__()
        self.columns = columns
        self.values = np.array([each.typical for each in columns])
        self.fields = [FIELDS[each.kind](each) for each in columns[:MOST_FIELDS]]
        for number, field in enumerate(self.fields):
            field.edited.connect(partial(self._edit, number))
        layout = column(*self.fields, spacing=0)
        if hidden := len(columns) - len(self.fields):
            text = tr_n(
                "{count:,} more column keeps its typical value, or that of the test row.",
                "{count:,} more columns keep their typical values, or those of the test row.",
                hidden,
            )
            layout.addWidget(label(text, "caption", wrap=True))
        layout.addStretch(1)
        self.setLayout(layout)

    def show_values(self, values: np.ndarray) -> None:
        self.values = values
        for field, value in zip(self.fields, values, strict=False):
            field.show_value(value)

    def range_note(self) -> str:
        """Says which value lies outside what the model has seen, if any does."""
        if absurd := features.tables.absurd_column(self.columns, self.values):
            return tr(
                "This row is unlike the training rows: {column} went only from {low:g} to "
                "{high:g}. Softmax grows surer with distance, so do not trust it here.",
                column=absurd.name,
                low=absurd.low,
                high=absurd.high,
            )
        for each, value in zip(self.columns, self.values, strict=True):
            is_outside = each.kind == "number" and (value < each.low or value > each.high)
            if is_outside and value not in each.gap_codes:
                return tr(
                    "{column} is outside the training range, {low:g} to {high:g}.",
                    column=each.name,
                    low=each.low,
                    high=each.high,
                )
        return ""

    def _edit(self, number: int, value: float) -> None:
        self.values = self.values.copy()
        self.values[number] = value
        self.edited.emit(self.values)
