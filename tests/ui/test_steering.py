import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from softmax_gui.core.analysis.series import PROGRESS
from softmax_gui.core.training.setups import PRESETS
from tests.helpers import same_bits, train


def test_the_window_trains_exactly_as_the_core_does_despite_pauses(user, iris):
    user.load("iris")
    training_bar = user.window.training_bar
    assert user.state == "idle"
    user.step(3)
    assert (user.state, training_bar.status.property("batches")) == ("paused", 3)
    user.click(training_bar.main)
    user.wait(lambda: user.run.batches > 4)
    assert user.state == "running"
    user.click(training_bar.main)
    user.settle()
    user.train_to_the_end()
    assert (user.state, training_bar.main.text()) == ("finished", "Train again")
    assert same_bits(user.run, train(iris, **PRESETS["iris"].settings))
    assert (
        user.window.scores.figures[0].value.text()
        == f"{100 * user.run.score.accuracy:.0f} % (87–100)"
    )


def test_train_again_repeats_the_run_and_continue_adds_a_cycle(user):
    first = user.load("iris", epochs=5).train_to_the_end().run
    assert same_bits(user.train_to_the_end().run, first)
    assert user.run.id != first.id
    user.click(user.window.training_bar.extend)
    user.settle()
    assert (user.state, user.run.epoch) == ("finished", 10)
    assert user.run.latest.schedule.peak == first.settings.learning_rate


def test_a_change_applies_from_the_next_batch_and_leaves_a_marker(user):
    user.load("iris").step(2)
    user.set("batch_size", 5)
    user.step()
    assert user.run.history["samples"].tolist() == [16, 32, 37]
    assert user.window.curves.loss.markers.points[:, 0] == pytest.approx(
        [PROGRESS.place(32 / 112)] * 2
    )


def test_the_rate_slider_sets_the_rate_in_force(user):
    user.load("iris").step(2)
    QTest.keyClick(user.window.settings_panel.rows["learning_rate"].slider, Qt.Key.Key_PageDown)
    user.settle()
    assert user.run.latest.rate == 0.5
    assert user.window.settings_panel.rate_now.text() == "Rate at this batch: 0.5"


def test_a_new_optimizer_brings_its_own_rate(user):
    user.load("iris").step()
    user.set("optimizer", "Adam")
    user.settle()
    assert user.run.settings.optimizer == "adam"
    assert user.run.latest.rate < 0.1


def test_bad_values_are_refused_and_large_batches_clamped_visibly(user):
    panel = user.load("iris").window.settings_panel
    user.set("epochs", "many")
    assert "from 0 to 1,000,000" in panel.note.text()
    assert panel.rows["epochs"].editor.text() == "300"
    user.set("l2", 50)
    assert "below 2" in panel.note.text()
    user.set("batch_size", 5000)
    assert (panel.rows["batch_size"].editor.text(), user.run.settings.batch_size) == ("112", 112)
    assert panel.note.isVisible()


def test_a_setting_that_needs_a_fresh_start_says_so_and_reset_keeps_it(user):
    panel = user.load("iris").window.settings_panel
    user.step()
    user.click(panel.more)
    user.set("scaling", "None")
    assert "new run" in panel.note.text()
    assert user.run.settings.scaling == "standardise"
    user.click(user.window.training_bar.reset)
    user.settle()
    assert user.state == "idle"
    assert user.run.settings.scaling == "none"
    assert not panel.note.isVisible()
    user.click(panel.defaults)
    user.settle()
    assert user.run.settings.scaling == "standardise"


@pytest.mark.slow
def test_an_endless_run_at_full_pace_stops_resets_and_switches_cleanly(user):
    window = user.load("iris", epochs=0).window
    QTest.keyClick(window.training_bar.pace, Qt.Key.Key_End)
    user.click(window.training_bar.main)
    user.wait(lambda: user.run.epoch > 400)
    user.click(window.training_bar.reset)
    QTest.qWait(80)
    assert (user.state, user.run.batches, len(window.curves.loss.batches.points)) == ("idle", 0, 0)

    user.click(window.training_bar.main)
    user.wait(lambda: user.run.batches)
    left = user.run.id
    user.click(window.picker.buttons["digits"])
    user.settle()
    assert (user.run.data.name, user.run.batches, user.answer) == ("MNIST", 0, "")
    user.click(window.picker.buttons["iris"])
    user.settle()
    assert (user.run.id, user.state) == (left, "paused")
    user.click(window.training_bar.main)  # the window is closed while this runs


def test_a_diverging_run_says_so(user):
    user.load("iris-tutorial", learning_rate=1000).train_to_the_end()
    assert "diverging" in user.banner
    assert np.isfinite(user.run.latest.parameters).all()


def test_a_change_made_while_data_is_being_prepared_is_not_half_applied(user):
    user.load("digits-8x8").step()
    user.controller.settings.change({"features": "aligned"})
    user.controller.training.reset()
    user.controller.settings.change({"features": "directions"})
    user.settle()
    assert (user.run.settings.features, user.run.feature_map.method) == ("directions", "directions")
