import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton

from softmax_gui.ui.window import MainWindow

pytestmark = pytest.mark.slow

CTRL, KEYPAD = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.KeypadModifier


@pytest.mark.parametrize(
    ("key", "held"), [(Qt.Key.Key_Return, CTRL), (Qt.Key.Key_Enter, CTRL | KEYPAD)]
)
def test_either_enter_key_trains(user, key, held):
    user.load("iris", epochs=0).wait(user.window.isActiveWindow)
    QTest.keyClick(user.window, key, held)
    user.wait(lambda: user.state == "running")


@pytest.mark.parametrize("key", [Qt.Key.Key_Delete, Qt.Key.Key_Backspace])
def test_either_delete_key_deletes_a_run(user, key):
    runs = user.load("iris", epochs=1).train_to_the_end().open_view("Runs").list
    runs.setFocus()
    user.wait(runs.hasFocus)
    assert runs.topLevelItemCount() == 1
    QTest.keyClick(runs, key)
    assert runs.topLevelItemCount() == 0


def test_tips_name_keys_as_the_system_does(new_user, monkeypatch):
    def as_on_a_mac(keys, form):
        assert form == QKeySequence.SequenceFormat.NativeText
        return portable(keys).replace("Ctrl+", "⌘")

    portable = QKeySequence.toString
    monkeypatch.setattr(QKeySequence, "toString", as_on_a_mac)
    user = new_user().load("points")
    user.open_view("Boundary")
    tips = " ".join(each.toolTip() for each in user.window.findChildren(QAbstractButton))
    assert "(⌘R)" in tips
    assert "Ctrl" not in tips


def test_a_short_screen_leaves_room_for_the_title_bar(user):
    window = MainWindow(user.controller)
    room = window.screen().availableSize().height()
    assert room < 820  # or the window would fit anyway
    assert window.height() <= room - 32


def test_threads_wait_a_whole_millisecond_on_windows(user):
    assert sys.getswitchinterval() == pytest.approx(0.001)
