"""A lesson's text, and a button for each of its runs."""

from functools import partial

from PySide6.QtWidgets import QPushButton, QWidget

from ...control.controller import Controller
from ...core import Lesson, Recipe
from ..widgets.controls import button, tool
from ..widgets.layout import card, column, row
from ..widgets.text import label


class LessonCard(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self.title, self.text = label(role="heading", wrap=True), label(role="muted", wrap=True)
        self.steps: dict[str, QPushButton] = {}
        self._buttons = column(spacing=4)
        self.close_button = tool("Close the lesson", "Close the lesson", self._end, "close")
        heading = row((self.title, 1), self.close_button)
        self.setLayout(row(card(column(heading, self.text, self._buttons, margin=12))))
        self.hide()
        controller.changed.connect(self._follow)
        controller.chosen.connect(self._end_if_left)

    def begin(self, lesson: Lesson) -> None:
        self._end()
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
        self._controller.load(next(iter(lesson.steps.values())), start=True)
        self.show()

    def _take(self, step: str) -> None:
        controller = self._controller
        run, steps = controller.stage.run, self._lesson.steps.values()
        if run and run.batches and controller.recipe in steps:
            controller.library.tick(run.id, True)  # so that the steps can be compared
        controller.load(self._lesson.steps[step], start=True)

    def _end(self) -> None:
        self.hide()
        self._controller.library.untick_all()

    def _follow(self) -> None:
        if self.isHidden():
            return
        recipe, steps = self._controller.recipe, self._lesson.steps
        for name, each in self.steps.items():
            each.setChecked(recipe == steps[name])
        is_its_data = recipe and any(step.source == recipe.source for step in steps.values())
        if not (is_its_data or self._controller.loading.busy):
            self._end()

    def _end_if_left(self, recipe: Recipe) -> None:
        if not self.isHidden() and recipe not in self._lesson.steps.values():
            self._end()
