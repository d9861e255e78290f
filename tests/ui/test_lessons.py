"""The course, as a student takes it."""

import math

import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtTest import QTest

from softmax_gui.app import main
from softmax_gui.core.lessons.lesson import course
from softmax_gui.core.lessons.progress import load_record
from softmax_gui.ui.dialogs.help_dialogs import Glossary, Manual
from tests.helpers import SEVEN

pytestmark = pytest.mark.slow


def train_with(user, **settings):
    for name, value in settings.items():
        user.set(name, value)
    user.train_to_the_end()


def tick(user, *names):
    for name in names:
        gallery = user.window.tabs.views["boundary"].controls.gallery
        user.click(next(each for each in gallery.tiles if each.text() == name))
        user.settle()


def raise_the_threshold(user):
    page = user.window.tabs.views["results"].threshold
    for _ in range(16):
        QTest.keyClick(page.plot, Qt.Key.Key_Right)
    user.click(page.apply)


# By lesson and step, each from 1.
SOLUTIONS = {
    (1, 2): lambda user: user.draw(SEVEN),
    (2, 2): lambda user: user.type_into(user.window.try_panel.controls.form.fields[3].box, 1.9),
    (3, 2): lambda user: user.step(10),
    (4, 3): lambda user: train_with(user, learning_rate=3),
    (7, 2): lambda user: train_with(user, scaling="Standardise"),
    (8, 2): lambda user: tick(user, "x·y"),
    (8, 3): lambda user: tick(user, "x²", "y²"),
    (8, 4): lambda user: user.set("features", "RBF"),
    (9, 3): lambda user: train_with(user, l1=0.002),
    (10, 1): lambda user: user.draw([[(0.2, 0.8), (0.2, 0.2), (0.5, 0.6), (0.8, 0.2), (0.8, 0.8)]]),
    (11, 2): lambda user: user.click(user.window.tabs.views["results"].folds.start),
    (11, 3): raise_the_threshold,
}


def hurry(user):
    user.controller.training.set_pace(math.inf)
    user.settle()
    QTest.qWait(40)


@pytest.mark.parametrize("number", range(1, len(course()) + 1))
def test_each_goal_is_open_at_first_and_can_be_reached(user, number):
    lesson, card, state = course()[number - 1], user.window.lesson, user.controller.state
    user.menu(f"{number}. {lesson.title}")
    for place, step in enumerate(lesson.steps, 1):
        hurry(user)
        assert card.text.text() == step.text
        assert len(state.overlaid) == len(step.beside)
        assert not step.point_at or user.window.guide.highlight.isVisible()
        if step.goal:
            assert "not met" in card.verdict.text()
            SOLUTIONS[number, place](user)
            hurry(user)
            assert "✓" in card.verdict.text()
        if step.choices:
            QTest.keyClick(card.choices[step.choices.index(step.answer)], Qt.Key.Key_Space)
            assert "✓" in card.verdict.text()
        user.click(card.next)
    assert load_record(lesson).is_complete(lesson)
    assert state.lesson.open is (*course(), None)[number]


def test_a_teachers_lesson_is_resumed_and_handed_in(new_user, tmp_path):
    (path := tmp_path / "week 1.toml").write_text(
        """
        title = "Week <1>"
        points = [[-2, 0, "A"], [2, 0, "B"], [3, 1, "B"]]
        [[step]]
        text = "Look."
        goal = { text = "Fit", at_least = { training_accuracy = 1 } }
        [[step]]
        text = "Think."
        question = "Why?"
        [[step]]
        text = "Hand in."
        """
    )
    user = new_user()
    user.drop(path)
    user.settle()
    user.click(user.window.lesson.next)
    QTest.keyClicks(user.window.lesson.written, "<b>A line</b>")

    later = new_user()  # the first window has not closed, as after a crash
    later.drop(path)
    later.settle()
    card = later.window.lesson
    assert (card.text.text(), card.written.toPlainText()) == ("Think.", "<b>A line</b>")
    later.click(card.next)
    later.click(card.report)
    later.give_path(tmp_path / "report.html")
    later.menu("Save run…")
    later.give_path(tmp_path / "run.npz")
    later.settle()
    assert main(["export", str(tmp_path / "run.npz"), str(tmp_path / "again.html")]) == 0
    for name in ("report.html", "again.html"):
        page = (tmp_path / name).read_text("utf-8")
        assert all(
            each in page for each in ("Week &lt;1&gt;", "&lt;b&gt;A line", "The goal is met")
        )


def test_progress_that_cannot_be_saved_is_reported_and_kept(user, home):
    home.mkdir(exist_ok=True)
    (blocker := home / "lessons").write_text("")
    user.menu("7. Scaling")
    user.click(user.window.lesson.next)
    hurry(user)
    assert "not saved" in user.banner
    blocker.unlink()
    assert user.controller.save_all() == []
    assert load_record(course()[6]).step == 1


def test_the_manual_and_the_glossary_open(user):
    user.menu("Manual")
    manual = user.dialog(Manual)
    for number in range(manual.contents.count()):
        manual.contents.setCurrentRow(number)
        assert manual.page.toPlainText().startswith(manual.contents.item(number).text())
    manual.page.anchorClicked.emit(QUrl("maths.md#default-settings"))
    assert manual.page.textCursor().selectedText() == "Default settings"
    user.menu("Glossary")
    assert "Cross-entropy" in user.dialog(Glossary).page.toPlainText()


def test_instant_keeps_its_pace_after_a_lesson(user):
    user.load("iris").click(user.window.training_bar.instant)
    user.controller.lessons.begin(course()[1])
    user.controller.lessons.end()
    assert user.controller.state.current.pace == float("inf")
