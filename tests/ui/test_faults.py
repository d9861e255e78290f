import pytest
from PySide6.QtCore import QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMessageBox

from softmax_gui.core import RunStore
from softmax_gui.ui.fault_reporter import FaultReporter


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_exception_is_shown_and_logged(user, home):
    with FaultReporter(user.window).installed():
        QTimer.singleShot(0, lambda: 1 / 0)
        box = user.dialog(QMessageBox)
    user.click(next(each for each in box.buttons() if each.text() == "Copy details"))
    assert "ZeroDivisionError" in QGuiApplication.clipboard().text()
    assert "ZeroDivisionError" in (home / "faults.log").read_text()
    QGuiApplication.clipboard().clear()


def test_damaged_preferences_runs_and_drawings_do_not_stop_a_launch(new_user, home):
    for name in ("runs/a.npz", "drawings/a.png", "cache/a.npz", "preferences.ini"):
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_bytes(
            b"[General]\ngeometry=7\nrows=@ByteArray(x)\ntheme=a,b\nrecent=[1\n\0\xff"
        )
    user = new_user().load("digits-8x8", use_drawings=True).train_to_the_end()
    assert (user.state, user.window.files.recent()) == ("finished", [])
    assert (home / "runs/a.npz").exists()


def test_runs_that_could_not_be_kept_are_reported_and_saved_once_they_can_be(new_user, home):
    home.write_text("a file, so that not even root can write below it")
    user = new_user().load("digits", epochs=1)
    for _ in range(2):
        user.train_to_the_end()
        user.wait(lambda: "Could not keep the run" in user.banner)
    assert user.run.score.accuracy > 0.95
    home.unlink()
    user.window.close()
    assert len(RunStore().load_all()) == 2
