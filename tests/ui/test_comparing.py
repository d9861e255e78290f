import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit

from softmax_gui.core import storage
from softmax_gui.core.storage.run_file import save_run
from tests.helpers import same_bits, train
from tests.ui.user import LEFT

pytestmark = pytest.mark.slow


def train_with(user, *rates):
    runs = []
    for rate in rates:
        user.set("learning_rate", rate)
        runs.append(user.train_to_the_end().run)
    return runs


def click_row(view, row, x=100):
    area = view.list.visualItemRect(view.list.topLevelItem(row))
    QTest.mouseClick(view.list.viewport(), LEFT, pos=QPoint(x, area.center().y()))


def titles(view):
    return [view.list.topLevelItem(row).text(0) for row in range(view.list.topLevelItemCount())]


def test_runs_are_listed_overlaid_and_restored(user):
    slow, _ = train_with(user.load("iris", epochs=5), 0.01, 0.5)
    view, overlay = user.open_view("Runs"), user.window.curves.loss.overlay
    assert view.list.topLevelItem(1).text(1) == "Learning rate 0.01"
    click_row(view, 1, x=10)
    assert [look.text for look in overlay.looks] == ["Run 1: Learning rate 0.01"]
    assert user.run.settings.learning_rate == 0.5

    user.load("wine").train_to_the_end()
    assert not overlay.looks
    click_row(view, 2)
    user.settle()
    assert same_bits(user.run, slow)
    assert user.window.settings_panel.rows["learning_rate"].editor.text() == "0.01"


def test_names_and_deletions_survive_a_restart_and_can_be_undone(new_user):
    first = new_user().load("iris", epochs=5)
    train_with(first, 0.01, 0.1, 0.5)
    view = first.open_view("Runs")
    first.click(view.delete)
    assert (titles(view), first.state) == (["Run 2", "Run 1"], "idle")
    first.click(view.undo)
    click_row(view, 1)
    first.click(view.delete)
    click_row(view, 1)
    first.click(view.rename)
    first.type_into(view.list.findChild(QLineEdit), "<b>slow")
    first.wait(lambda: first.controller.state.library.labelled(first.run).label.name)
    first.click(first.window.training_bar.reset)
    first.step(3)
    first.window.close()

    second = new_user()
    second.wait(lambda: second.controller.state.library.runs)
    assert titles(second.open_view("Runs")) == ["Run 4", "Run 3", "<b>slow"]


def test_the_oldest_runs_make_room_but_never_a_pinned_one(user, home, monkeypatch):
    monkeypatch.setattr("softmax_gui.state.library.MOST_SMALL_RUNS", 2)
    train_with(user.load("iris", epochs=1), 0.1)
    view = user.open_view("Runs")
    user.click(view.pin)
    train_with(user, 0.2, 0.3, 0.4)
    assert titles(view) == ["Run 4", "Run 3", "Run 1"]
    user.window.close()
    assert len(list((home / "runs").iterdir())) == 3


def test_several_files_open_at_once(user, iris, tmp_path):
    for seed in (1, 2):
        save_run(train(iris, epochs=1, seed=seed), tmp_path / f"{seed}.npz")
    user.menu("Open run…")
    user.give_path(f'"{tmp_path}/1.npz" "{tmp_path}/2.npz"')
    user.settle()
    assert [run.settings.seed for run in user.controller.state.library.runs.values()] == [1, 2]


def test_in_instant_mode_a_drag_leaves_one_run_over_a_ghost(user, iris):
    first = user.load("iris", epochs=20).train_to_the_end().run
    user.click(user.window.training_bar.instant)
    slider = user.window.settings_panel.rows["learning_rate"].slider
    grip = QPoint(
        7 + (slider.width() - 14) * slider.value() // slider.maximum(), slider.height() // 2
    )
    QTest.mousePress(slider, LEFT, pos=grip)
    for step in range(1, 9):
        QTest.mouseMove(slider, grip - QPoint(5 * step, 0))
        if step % 2:
            user.settle()
    QTest.mouseRelease(slider, LEFT, pos=grip - QPoint(40, 0))
    user.settle()
    assert list(user.controller.state.library.runs) == [first.id, user.run.id]
    assert same_bits(user.run, train(iris, **vars(user.controller.state.settings.values)))
    assert user.controller.state.previous_run.id == first.id
    assert user.window.curves.loss.overlay.looks[0].text == "before"


def test_a_sweep_fills_in_and_its_cells_and_its_best_can_be_trained(user):
    view = user.load("iris", epochs=10).open_view("Sweep")
    user.type_into(view.values[0], "0.001, 0.5, 1000")
    user.click(view.start)
    user.settle()
    table = view.results.table
    assert "±" in table.model().index(0, 0).data()
    assert table.model().index(2, 0).data() == "diverged"
    QTest.mouseClick(
        table.viewport(), LEFT, pos=table.visualRect(table.model().index(0, 1)).center()
    )
    user.settle()
    assert user.state == "finished"
    assert user.run.settings.learning_rate == 0.001
    assert user.run.settings.batch_size == 16
    user.click(view.use)
    user.settle()
    assert user.run.settings.learning_rate == 0.5

    user.pick(view.names[1], "Nothing else")
    user.click(view.start)
    user.settle()
    assert len(view.results.curve.dots.data) == 2
    QTest.keyClick(view.results.curve, Qt.Key.Key_Right)
    assert user.controller.state.settings.values.learning_rate == 0.001


def test_instant_mode_never_drops_a_run_that_the_user_has_worked_on(user):
    user.load("iris", epochs=0).click(user.window.training_bar.instant)
    user.set("l2", 0.1)
    user.wait(lambda: user.run.batches)
    user.click(user.window.training_bar.main)
    paused = user.run.id
    user.set("l2", 0.2)
    assert paused in user.controller.state.library.runs


def test_a_sweep_outlasts_a_switch_of_data_and_says_what_it_was_swept_with(user):
    view = user.load("iris", epochs=2).open_view("Sweep")
    user.click(view.start)
    user.settle()
    assert not user.load("wine").window.tabs.views["sweep"].use.isEnabled()
    user.load("iris", epochs=3)
    assert view.use.isEnabled()
    assert "Swept with Epochs 2" in view.status.text()


def test_a_run_file_that_is_opened_again_is_listed_once(user, tmp_path):
    user.load("iris", epochs=2).train_to_the_end()
    storage.save_run(user.run, tmp_path / "run.npz")
    user.controller.runs.delete([user.run.id])
    for _ in range(2):
        user.drop(tmp_path / "run.npz")
        user.settle()
    assert len(user.controller.state.library.runs) == 1


def test_a_run_that_a_new_window_opens_at_once_is_not_copied(new_user):
    first = new_user()
    first.load("iris", epochs=2).train_to_the_end()
    first.window.close()
    second = new_user()
    second.controller.runs.show_opened(first.run)
    second.settle()
    assert list(second.controller.state.library.runs) == [first.run.id]
