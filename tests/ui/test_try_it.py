import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtTest import QTest

from softmax_gui.core.storage.drawings import kept_drawings
from softmax_gui.ui.dialogs.drawings_dialog import DrawingsDialog
from tests.helpers import SEVEN, THREE
from tests.pictures import sketch

pytestmark = pytest.mark.slow


def test_the_pad_predicts_only_from_ink_and_trained_weights(user):
    panel = user.load("digits", epochs=1).window.try_panel
    user.draw(SEVEN)
    assert (user.answer, panel.answer.verdict.text()) == ("", "Not trained yet.")
    user.click(panel.answer.train)
    user.wait(lambda: user.run.finished)
    assert not panel.answer.train.isVisible()
    assert user.answer == "7"
    user.click(panel.controls.clear)
    assert user.answer == ""
    assert panel.answer.bars.probabilities is None
    assert panel.controls.seen.image is None

    user.draw([[(x / 4, y / 4) for x, y in stroke] for stroke in THREE])
    assert user.answer == "3"
    for _ in THREE:
        user.click(panel.controls.undo)
    assert user.answer == ""

    for key in [Qt.Key.Key_Space, *[Qt.Key.Key_Down] * 6]:
        QTest.keyClick(panel.controls.pad, key)
    assert user.answer == "1"


def test_the_form_predicts_in_centimetres_and_notes_a_strange_value(user):
    panel = user.load("iris").train_to_the_end().window.try_panel
    for field, value in zip(panel.controls.form.fields, (5.1, 3.5, 1.4, 0.2), strict=True):
        user.type_into(field.box, value)
    assert user.answer == "setosa"
    assert not panel.controls.range_note.isVisible()
    assert panel.controls.form.fields[0].box.text() == "5.1 cm"
    for field in panel.controls.form.fields[2:]:
        QTest.keyClick(field.slider, Qt.Key.Key_End)
    assert user.answer == "virginica"
    assert "petal length (cm) is outside the training range" in panel.controls.range_note.text()

    user.click(panel.example)
    data = user.controller.state.current.data
    shown = [field.box.value() for field in panel.controls.form.fields]
    assert shown in data.dataset.inputs[data.test.index].tolist()
    assert "True class" in panel.answer.verdict.text()


def test_teaching_corrects_the_answer_and_keeps_the_drawing(user):
    answer = user.load("digits", epochs=1).train_to_the_end().window.try_panel.answer
    user.draw([[(0.2, 0.2), (0.8, 0.2), (0.2, 0.8), (0.8, 0.8)]])
    assert user.answer == "2"
    answer.teach.menu().actions()[7].trigger()
    user.settle()
    assert (user.answer, user.run.events[0].labels) == ("7", (7,))

    user.menu("Taught drawings…")
    dialog = user.dialog(DrawingsDialog)
    assert dialog.list.item(0).text() == "7"
    dialog.list.selectAll()
    user.click(dialog.delete)
    assert (dialog.list.count(), kept_drawings()) == (0, [])
    dialog.accept()

    user.click(user.window.try_panel.example)
    assert not answer.teach.isEnabled()


def test_the_explanation_adds_up_against_a_class_of_the_users_choice(user):
    panel = user.load("iris").train_to_the_end().window.try_panel
    panel.questions.why.rival.menu().actions()[1].trigger()
    shares = panel.answer.bars.probabilities
    assert (panel.questions.why.heading.text(), panel.questions.why.rival.text()) == (
        "Why?",
        "Compared with setosa ▾",
    )
    total = sum(amount for _, amount in panel.questions.why.evidence.bars.amounts)
    assert total == pytest.approx(np.log(shares[1] / shares[0]))

    for width in np.arange(1.3, 2.5, 0.02):
        user.type_into(panel.controls.form.fields[3].box, f"{width:.2f}")
        if user.answer == "virginica":
            break
    assert "a near tie with versicolor" in panel.answer.verdict.text()


def test_pictures_can_be_opened_pasted_and_dropped(user, tmp_path):
    panel = user.load("digits-best", epochs=1).train_to_the_end().window.try_panel
    for name, strokes in (("7.png", SEVEN), ("3.png", THREE), ("blank.png", [])):
        sketch(strokes).save(tmp_path / name)
    user.click(panel.controls.open)
    user.give_path(tmp_path / "7.png")
    user.wait(lambda: user.answer == "7")

    QGuiApplication.clipboard().setImage(QImage(str(tmp_path / "3.png")))
    user.menu("Paste picture")
    user.wait(lambda: user.answer == "3")
    QGuiApplication.clipboard().clear()

    user.drop(tmp_path / "blank.png")
    assert "blank.png is blank" in user.read_message()
    user.drop(tmp_path / "7.png")
    user.wait(lambda: user.answer == "7")


def test_the_pad_keeps_its_size_and_its_drawing_through_a_visit_to_a_table(user):
    pad = user.load("digits", epochs=1).train_to_the_end().window.try_panel.controls.pad
    size = pad.size()
    for drawing, answer in (([], ""), (SEVEN, "7")):
        user.draw(drawing)
        user.load("iris").train_to_the_end()
        user.click(user.window.picker.buttons["digits"])
        user.settle()
        QTest.qWait(20)
        assert (pad.size(), len(pad.strokes), user.answer) == (size, len(drawing), answer)
