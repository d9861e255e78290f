from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.helpers import SEVEN, THREE


def test_the_pad_predicts_only_from_ink_and_trained_weights(user):
    panel = user.load("digits", epochs=1).window.try_panel
    user.draw(SEVEN)
    assert (user.answer, panel.verdict.text()) == ("", "Press Train first.")
    user.train_to_the_end()
    assert user.answer == "7"
    user.click(panel.clear)
    assert (user.answer, panel.bars.probabilities, panel.seen.image) == ("", None, None)

    user.draw([[(x / 4, y / 4) for x, y in stroke] for stroke in THREE])
    assert user.answer == "3"
    for _ in THREE:
        user.click(panel.undo)
    assert user.answer == ""

    for key in [Qt.Key.Key_Space, *[Qt.Key.Key_Down] * 6]:
        QTest.keyClick(panel.pad, key)
    assert user.answer == "1"


def test_the_form_predicts_in_centimetres_and_notes_a_strange_value(user):
    panel = user.load("iris").train_to_the_end().window.try_panel
    for field, value in zip(panel.form.fields, (5.1, 3.5, 1.4, 0.2), strict=True):
        user.type_into(field.box, value)
    assert (user.answer, panel.range_note.isVisible()) == ("setosa", False)
    assert panel.form.fields[0].box.text() == "5.10 cm"
    for field in panel.form.fields[2:]:
        QTest.keyClick(field.slider, Qt.Key.Key_End)
    assert user.answer == "virginica"
    assert "petal length (cm) is outside the training range" in panel.range_note.text()

    user.click(panel.example)
    data = user.controller.data
    shown = [field.box.value() for field in panel.form.fields]
    assert shown in data.dataset.inputs[data.test.index].tolist()
    assert "labelled" in panel.verdict.text()
