from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSlider,
    QComboBox,
    QLineEdit,
    QScrollBar,
    QTableView,
)

from softmax_gui.core.storage.run_file import save_run
from softmax_gui.core.training.setups import PRESETS
from softmax_gui.ui.theme import DARK, theme
from softmax_gui.ui.window import MainWindow
from tests.helpers import SEVEN, same_bits, train
from tests.ui.user import VIEW_TITLES

pytestmark = pytest.mark.slow


def test_a_saved_run_opens_predicts_and_trains_on(new_user, iris, tmp_path):
    saver = new_user().load("iris")
    saver.step(10)
    saver.menu("Save run…")
    saver.give_path(tmp_path / "mine")
    saver.settle()

    opener = new_user()
    opener.menu("Open run…")
    opener.give_path(tmp_path / "mine.npz")
    opener.settle()
    assert (opener.state, opener.answer) == ("paused", saver.answer)
    assert same_bits(opener.train_to_the_end().run, train(iris, **PRESETS["iris"].settings))


def test_a_damaged_file_leaves_the_current_run_alone(user, tmp_path):
    before = user.load("iris").train_to_the_end().run
    (tmp_path / "bad.npz").write_text("oops")
    user.menu("Open run…")
    user.give_path(tmp_path / "bad.npz")
    assert "bad.npz is not a run file" in user.read_message()
    assert user.run is before


def test_a_run_whose_data_has_changed_still_predicts(user, iris, tmp_path):
    save_run(train(replace(iris, inputs=iris.inputs + 0.01)), tmp_path / "run.npz")
    user.controller.files.open_run(tmp_path / "run.npz")
    user.settle()
    assert "not the same" in user.banner
    assert user.answer == "versicolor"
    assert len(user.window.curves.loss.batches.points)
    assert not user.window.training_bar.main.isEnabled()


def test_layout_and_theme_are_remembered(new_user):
    first = new_user()
    first.menu("Dark theme")
    first.window.resize(790, 660)
    first.window.close()
    second = new_user()
    assert theme() == DARK
    assert MainWindow(second.controller).height() == 660


def test_everything_fits_a_small_laptop_and_has_a_name(user):
    for preset in ("digits", "iris"):
        user.load(preset).step()
        for title in VIEW_TITLES:
            user.open_view(title)
            assert (user.window.width(), user.window.height()) == (1280, 640)
            for kind in (QAbstractButton, QAbstractSlider, QComboBox, QLineEdit):
                for each in user.window.centralWidget().findChildren(kind):
                    inner = isinstance(each, QScrollBar) or isinstance(each.parent(), QTableView)
                    assert (
                        inner
                        or each.objectName().startswith("qt_")
                        or not each.isVisible()
                        or each.accessibleName()
                    ), each


def test_tab_goes_from_the_tabs_into_their_view_and_changes_nothing(user):
    user.load("digits-8x8", epochs=2).train_to_the_end().draw(SEVEN)
    view = user.open_view("Results")
    view.confusion.matrix.setCurrentIndex(view.confusion.matrix.model().index(0, 0))
    user.window.tabs.tabBar().setFocus()
    for expected in (view.tabs, view.confusion.matrix, view.examples):
        QTest.keyClick(user.window.focusWidget(), Qt.Key.Key_Tab)
        assert user.window.focusWidget() is expected
    assert user.window.try_panel.controls.pad.strokes


def test_larger_text_still_fits_a_projector(user):
    user.load("breast-cancer").train_to_the_end()
    before = user.window.training_bar.main.fontMetrics().height()
    user.menu("Larger text")
    for title in VIEW_TITLES:
        user.open_view(title)
    assert user.window.training_bar.main.fontMetrics().height() > before
    assert user.window.width() == 1280


def test_the_focus_starts_on_train(user):
    assert user.load("iris").window.focusWidget() is user.window.training_bar.main
