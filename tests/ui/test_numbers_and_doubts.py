"""Whole numbers, unfamiliar inputs, and the questions about an answer."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from softmax_gui.core.storage.drawings import kept_drawings
from tests.helpers import SEVEN, THREE, same_bits
from tests.pictures import sketch

pytestmark = pytest.mark.slow
CROSS = [[(0.2, 0.2), (0.8, 0.8)], [(0.8, 0.2), (0.2, 0.8)]]
SEVENTY_THREE = [
    [(0.45 * x + left, 0.6 * y + 0.2) for x, y in stroke]
    for left, digit in ((0.03, SEVEN), (0.5, THREE))
    for stroke in digit
]


@pytest.fixture
def panel(user):
    return user.load("digits", epochs=1).train_to_the_end().window.try_panel


def test_a_number_has_a_box_for_each_digit_and_a_click_teaches_that_one(user, panel):
    user.draw(SEVENTY_THREE)
    assert (user.answer, [box.name for box in panel.controls.pad.boxes]) == ("73", ["7", "3"])
    assert panel.questions.why.heading.text() == "Why 3?"
    user.draw([[(0.25, 0.5)]])
    assert (user.answer, panel.questions.why.heading.text(), len(panel.controls.pad.strokes)) == (
        "73",
        "Why 7?",
        3,
    )

    before = user.run
    panel.answer.teach.menu().actions()[1].trigger()
    user.settle()
    assert (user.answer, len(kept_drawings())) == ("13", 1)
    user.click(user.window.banner.remedy)
    user.settle()
    assert (user.answer, kept_drawings(), user.run.events) == ("73", [], ())
    assert same_bits(user.controller.state.library.runs[before.id], before)


def test_undoing_a_lesson_that_was_trained_on_keeps_both_runs(user, panel):
    before = user.run
    user.draw(SEVEN)
    panel.answer.teach.menu().actions()[1].trigger()
    user.click(user.window.training_bar.extend)
    user.settle()
    user.menu("Undo teaching")
    user.settle()
    assert same_bits(user.run, before)
    assert user.controller.state.library.runs[before.id].batches == 2 * before.batches


def test_a_photographed_number_is_read_in_order(user, panel, tmp_path):
    sketch(SEVENTY_THREE, pen=5).save(tmp_path / "73.png")
    user.drop(tmp_path / "73.png")
    user.wait(lambda: user.answer == "73")
    QTest.keyClick(panel.controls.pad, Qt.Key.Key_PageDown)
    assert panel.questions.why.heading.text() == "Why 3?"


def test_what_is_not_a_digit_is_said_first_and_the_pad_keeps_its_size(user, panel):
    QTest.qWait(50)
    size = panel.controls.pad.size()
    for strokes, is_familiar in ((CROSS, False), (SEVEN, True)):
        user.click(panel.controls.clear)
        user.draw(strokes)
        QTest.qWait(20)
        assert panel.answer.name.property("familiar") is is_familiar
        assert (panel.answer.unlike.isVisible(), panel.controls.pad.size()) == (
            not is_familiar,
            size,
        )


def test_an_absurd_value_makes_a_row_unfamiliar(user):
    panel = user.load("iris").train_to_the_end().window.try_panel
    for length, is_familiar in ((58, False), (8.2, True)):
        user.type_into(panel.controls.form.fields[0].box, length)
        assert panel.answer.name.property("familiar") is is_familiar
        assert ("unlike the training rows" in panel.controls.range_note.text()) != is_familiar


def test_the_slider_goes_from_the_answer_to_the_chosen_one(user, panel):
    user.draw(SEVEN)
    panel.questions.tabs.setCurrentIndex(1)
    make_it = panel.questions.make_it
    user.pick(make_it.target, "3")
    user.settle()
    assert make_it.verdict.text().startswith("Answer: 3")
    assert "features" in make_it.details.text()
    QTest.keyClick(make_it.slider, Qt.Key.Key_Home)
    assert make_it.verdict.text().startswith("Answer: 7")

    panel.questions.tabs.setCurrentIndex(2)
    user.settle()
    assert panel.questions.similar.examples.item(0).text() == "7"


def test_drawing_on_an_example_edits_it_and_cannot_teach_it(user, panel):
    user.click(panel.example)
    example = user.controller.state.input.given.values
    user.draw([[(0.1, 0.05), (0.9, 0.05)]])
    edited = user.controller.state.input.given.values
    assert (edited[4:] == example[4:]).all()
    assert edited[1, 5:22].min() > 200
    assert not panel.answer.teach.isEnabled()
    user.click(panel.controls.undo)
    assert (user.controller.state.input.given.values == example).all()
    user.click(panel.controls.clear)
    user.draw(SEVEN)
    assert (user.answer, panel.answer.teach.isEnabled()) == ("7", True)
