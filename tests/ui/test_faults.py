import numpy as np
import pytest
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

from softmax_gui.core.storage.run_store import RunStore
from softmax_gui.ui.dialogs.import_dialog import ImportDialog
from softmax_gui.ui.fault_reporter import FaultReporter
from softmax_gui.ui.panels.scores import Scores
from tests.tables import HEADER, beetles, save


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_exception_is_shown_and_logged(user, home):
    with FaultReporter(user.window).installed():
        QTimer.singleShot(0, lambda: 1 / 0)
        box = user.dialog(QMessageBox)
    user.click(next(each for each in box.buttons() if each.text() == "Copy details"))
    assert "ZeroDivisionError" in QGuiApplication.clipboard().text()
    assert "ZeroDivisionError" in (home / "faults.log").read_text()
    QGuiApplication.clipboard().clear()


@pytest.mark.slow
def test_damaged_preferences_runs_and_drawings_do_not_stop_a_launch(new_user, home):
    for name in ("runs/a.npz", "drawings/a.png", "cache/a.npz", "preferences.ini"):
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_bytes(
            b"[General]\ngeometry=7\nrows=@ByteArray(x)\ntheme=a,b\nrecent=[1\n\0\xff"
        )
    user = new_user().load("digits-8x8", use_drawings=True).train_to_the_end()
    assert (user.state, user.window.files.recent()) == ("finished", [])
    assert (home / "runs/a.npz").exists()


@pytest.mark.slow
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


def test_closing_asks_before_it_loses_a_run(new_user, home):
    home.write_text("a file, so that not even root can write below it")
    user = new_user().load("iris", epochs=1).train_to_the_end()
    user.window.close()
    assert "Run 1 is not saved" in user.read_message()
    assert user.window.isVisible()
    assert user.train_to_the_end().state == "finished"

    user.window.close()
    buttons = user.dialog(QMessageBox).buttons()
    user.click(next(each for each in buttons if each.text() == "Close without saving"))
    assert not user.window.isVisible()


def test_a_failed_save_stays_in_view_whatever_else_there_is_to_say(new_user, home):
    home.write_text("a file, so that not even root can write below it")
    user = new_user().load("iris", epochs=20, learning_rate=1e-5).train_to_the_end()
    user.wait(lambda: user.window.banner.hint and "not saved" in user.banner)
    user.click(user.window.training_bar.reset)
    assert "Run 1 is not saved" in user.banner
    home.unlink()


def test_import_dialogs_leave_nothing_behind(user, tmp_path):
    table, counts = save(tmp_path / "beetles.csv", [HEADER, *beetles()]), []
    for _ in range(3):
        user.drop(table)
        dialog = user.dialog(ImportDialog)
        user.wait(dialog.confirm.isEnabled)
        dialog.reject()
        QTest.qWait(10)
        owners = user.controller.state, user.window
        counts.append([len(each.findChildren(QObject)) for each in owners])
    assert counts[0] == counts[-1]


@pytest.mark.slow
def test_the_answer_and_its_explanation_are_always_of_the_same_model(user):
    panel = user.load("iris-tutorial", learning_rate=3, epochs=0).window.try_panel
    user.controller.training.set_pace(200)
    user.click(user.window.training_bar.main)
    answers = set()
    while len(answers) < 2 or user.run.batches < 200:
        QTest.qWait(3)
        if user.answer:
            answers.add(user.answer)
            best, second = np.sort(panel.answer.bars.probabilities)[::-1][:2]
            total = sum(amount for _, amount in panel.questions.why.evidence.bars.amounts)
            assert total == pytest.approx(np.log(best / second), abs=1e-4)


def test_larger_text_is_painted_at_once(user):
    class Watcher(QObject):
        paints = 0

        def eventFilter(self, _, event):
            self.paints += event.type() == QEvent.Type.Paint
            return False

    user.load("iris")
    QTest.qWait(50)
    user.window.training_bar.main.installEventFilter(watcher := Watcher())
    user.menu("Larger text")
    user.qtbot.waitUntil(lambda: watcher.paints > 0)


def test_a_fault_in_an_event_handler_is_an_exception_and_not_a_crash(user, monkeypatch):
    panel, scores = user.window.try_panel, user.window.findChild(Scores)
    panel.hide()
    for part, event in ((panel, panel.show), (scores, lambda: scores.resize(300, 40))):
        with monkeypatch.context() as patch:
            patch.setattr(part, "refresh", lambda: [][0])
            with pytest.raises(IndexError):
                event()
