"""Menus and drops while one part fills the window, and the hidden ones do not follow the run."""

import pytest
from PySide6.QtGui import QAction

from softmax_gui.core import lessons
from tests.helpers import SEVEN
from tests.pictures import sketch


def load_digits(user):
    return user.load("digits", styles=False, most_rows=500)


@pytest.mark.parametrize("command", ["Undo stroke or edit", "Clear pad"])
def test_the_pads_commands_leave_a_tables_input_alone(user, command):
    load_digits(user).step()
    user.click(user.window.try_panel.example)
    user.draw(SEVEN + SEVEN)
    user.menu("The open view")
    user.load("iris")
    actions = user.window.menuBar().findChildren(QAction)
    next(each for each in actions if each.text().replace("&", "") == command).trigger()
    user.click(user.window.enlarging.back)
    user.train_to_the_end()
    assert user.answer == "versicolor"


def test_a_dropped_picture_is_tried(user, tmp_path):
    sketch(SEVEN).save(tmp_path / "seven.png")
    user.load("iris").menu("The open view")
    load_digits(user).drop(tmp_path / "seven.png")
    user.settle()
    assert user.window.try_panel.isVisible()
    assert user.controller.state.input.given.values.shape == (28, 28)


def test_a_picture_that_is_read_too_late_does_not_become_a_tables_input(user, tmp_path):
    sketch(SEVEN).save(tmp_path / "seven.png")
    user.load("iris").train_to_the_end()
    iris = user.run
    load_digits(user).window.try_panel.controls.take_picture(tmp_path / "seven.png")
    user.window.enlarging.enlarge(user.window.tabs)
    user.controller.runs.show(iris.id)
    user.settle()
    assert user.controller.state.input.given.values.shape == (4,)


def test_an_exported_plot_is_of_the_run_on_display(user, tmp_path):
    user.load("iris", epochs=1).train_to_the_end()
    user.menu("The open view")
    user.load("wine", epochs=3).train_to_the_end()
    user.menu("Loss plot…")
    user.give_path(tmp_path / "loss.png")
    assert len(user.window.curves.loss.batches.points) == 2 * user.run.batches


def test_a_lesson_shows_its_card(user):
    user.load("iris").menu("The open view")
    user.controller.lessons.begin(lessons.course()[1])
    assert user.window.lesson.isVisible()


def test_the_rows_keep_their_heights_through_a_visit_to_points(user):
    before = user.load("iris").window.tabs.height()
    user.menu("The open view")
    user.qtbot.wait(50)
    user.load("points").click(user.window.enlarging.back)
    user.load("iris").qtbot.wait(50)
    assert user.window.tabs.height() == before
