"""A lesson's text, and a button for each of its runs."""

from functools import partial

from PySide6.QtWidgets import QPushButton, QWidget

from ..control.controller import Controller
from ..core import Lesson
from .widgets import button, card, column, label, row, tool


class LessonCard(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self.title, self.text = label(role="heading", wrap=True), label(role="caption", wrap=True)
        self.steps: dict[str, QPushButton] = {}
        self._buttons = column(spacing=4)
        heading = row(
            (self.title, 1), tool("Close the lesson", "Close the lesson", self.hide, "close")
        )
        self.setLayout(row(card(column(heading, self.text, self._buttons, margin=12))))
        self.hide()
        controller.changed.connect(self._follow)

    def begin(self, lesson: Lesson) -> None:
        self._lesson = lesson
        self.title.setText(lesson.title)
        self.text.setText(lesson.text)
        for old in self.steps.values():
            old.hide()
            old.deleteLater()
        self.steps = {
            name: button(name, "Train this run", partial(self._take, name)) for name in lesson.steps
        }
        for each in self.steps.values():
            each.setCheckable(True)
            self._buttons.addWidget(each)
        self.show()
        self._take(next(iter(lesson.steps)))

    def _take(self, step: str) -> None:
        controller = self._controller
        run, steps = controller.stage.run, self._lesson.steps.values()
        if run and run.batches and controller.recipe in steps:
            controller.library.tick(run.id, True)  # so that the steps can be compared
        controller.load(self._lesson.steps[step], start=True)

    def _follow(self) -> None:
        if self.isVisible():
            for name, each in self.steps.items():
                each.setChecked(self._controller.recipe == self._lesson.steps[name])
