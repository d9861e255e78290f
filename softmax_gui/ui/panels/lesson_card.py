"""A lesson's text, and a button for each of its runs."""

from functools import partial

from PySide6.QtWidgets import QPushButton, QWidget

from ...core import tr
from ...state.commands.controller import Controller
from ..widgets.controls import button, tool
from ..widgets.layout import card, column, row
from ..widgets.text import label


class LessonCard(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._commands, self._state = controller.lessons, controller.state
        self.title, self.text = label(role="heading", wrap=True), label(role="muted", wrap=True)
        self.steps: dict[str, QPushButton] = {}
        self._buttons = column(spacing=4)
        self.close_button = tool(
            tr("Close the lesson"), tr("Close the lesson"), self._commands.end, "close"
        )
        heading = row((self.title, 1), self.close_button)
        self.setLayout(row(card(column(heading, self.text, self._buttons, margin=12))))
        self.hide()
        self._state.lesson.changed.connect(self._show_lesson)
        for signal in (self._state.chosen.changed, self._state.loading.changed):
            signal.connect(self._mark_step)

    def _show_lesson(self) -> None:
        for old in self.steps.values():
            old.hide()
            old.deleteLater()
        self.steps = {}
        if lesson := self._state.lesson.open:
            self.title.setText(tr(lesson.title))
            self.text.setText(tr(lesson.text))
            for name, step in lesson.steps.items():
                take = partial(self._commands.take_step, step)
                each = self.steps[name] = button(tr(name), tr("Train this run"), take)
                each.setCheckable(True)
                self._buttons.addWidget(each)
        self.setVisible(bool(lesson))

    def _mark_step(self) -> None:
        if lesson := self._state.lesson.open:
            for name, each in self.steps.items():
                each.setChecked(self._state.chosen.setup == lesson.steps[name])
