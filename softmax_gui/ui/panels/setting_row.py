"""The controls for one setting, chosen by its declaration."""

import math
from collections.abc import Callable, Sequence

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from ...core import UserError, tr, training
from ..widgets.controls import Choice, Slider
from ..widgets.layout import column, row
from ..widgets.text import Line, label, plain


class SettingRow(QWidget):
    def __init__(
        self,
        name: str,
        change: Callable[[dict[str, training.Value]], None],
        refuse: Callable[[str], None],
        with_slider: bool,
    ) -> None:
        super().__init__()
        self.name, self.spec = name, training.SPECS[name]
        self._change, self._refuse = change, refuse
        self._stops: Sequence[float] = ()
        self.editor = self._make_editor()
        self.editor.setAccessibleName(self.spec.label)
        caveat = "" if self.spec.live else " " + tr("Changing it needs a new run.")
        self.setToolTip(plain(self.spec.help + caveat))
        self.slider = Slider(tr("{name} slider", name=self.spec.label)) if with_slider else None
        if isinstance(self.editor, QCheckBox):
            self.setLayout(row(self.editor))
            return
        share = 4 if isinstance(self.editor, QLineEdit) else 9
        is_short = len(self.spec.label) <= 2 and self.spec.label.isascii()
        name_part = (label(self.spec.label), 0) if is_short else (Line(self.spec.label), 6)
        layout = column(row(name_part, (self.editor, share), spacing=4), spacing=2)
        if self.slider:
            self.slider.setPageStep(3)
            self.slider.valueChanged.connect(lambda place: change({name: self._stops[place]}))
            layout.addWidget(self.slider)
        self.setLayout(layout)

    def set_stops(self, stops: Sequence[float]) -> None:
        """The values that the slider offers. Any other can still be typed."""
        if self.slider and stops != self._stops:
            self._stops = stops
            with QSignalBlocker(self.slider):
                self.slider.setMaximum(len(stops) - 1)

    def offer(self, choices: Sequence[str]) -> None:
        assert isinstance(self.editor, Choice)
        self.editor.set_options({each: tr(self.spec.choices[each]) for each in choices})

    def place_of(self, value: float) -> int:
        def distance(place: int) -> float:
            return abs(math.log((self._stops[place] + 1e-40) / (value + 1e-40)))

        return min(range(len(self._stops)), key=distance, default=0)

    def show_value(self, value: training.Value) -> None:
        if isinstance(self.editor, QCheckBox):
            self.editor.setChecked(bool(value))
        elif isinstance(self.editor, Choice):
            self.editor.select(value)
        elif not self.editor.isModified():  # leave alone what is being typed
            self.editor.setText(training.format_value(value))
        if self.slider:
            self.slider.show_value(self.place_of(float(value)))

    def _make_editor(self) -> QCheckBox | Choice | QLineEdit:
        spec = self.spec
        if spec.choices:
            choice = Choice(spec.label, {value: tr(name) for value, name in spec.choices.items()})
            choice.chosen.connect(lambda value: self._change({self.name: value}))
            return choice
        if isinstance(spec.default, bool):
            box = QCheckBox(spec.label)
            box.clicked.connect(lambda: self._change({self.name: box.isChecked()}))
            return box
        edit = QLineEdit(alignment=Qt.AlignmentFlag.AlignRight)
        edit.editingFinished.connect(lambda: self._take_typed(edit))
        return edit

    def _take_typed(self, edit: QLineEdit) -> None:
        if edit.isModified():
            edit.setModified(False)
            try:
                value = self.spec.parsed(edit.text())
            except UserError as error:
                self._refuse(str(error))
            else:
                self._change({self.name: value})
