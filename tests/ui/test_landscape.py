import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

pytestmark = pytest.mark.slow


def test_the_path_ends_at_the_batch_on_display(user):
    view = user.load("iris").train_to_the_end().open_view("Landscape")
    user.wait(lambda: view.shown and view.plot.paths)
    whole = len(view.plot.paths[0].points)
    for key in (Qt.Key.Key_Home, Qt.Key.Key_PageUp):
        QTest.keyClick(user.window.timeline.slider, key)
    user.settle()
    points = view.plot.paths[0].points
    assert 2 < len(points) < whole
    assert points[-1] == pytest.approx(
        view.shown.landscape.plane.coordinates(user.run.latest.parameters)
    )

    user.pick(view.kind, "Two weights")
    user.pick(view.up, "virginica: bias")
    user.settle()
    assert view.plot.paths[0].points[-1] == pytest.approx(user.run.latest.parameters[[0, -1]])


def test_a_race_puts_three_optimizers_on_one_plane_from_one_start(user):
    view = user.load("iris", epochs=30).open_view("Landscape")
    QTest.keyClick(user.window.training_bar.pace, Qt.Key.Key_End)
    user.click(view.race)
    user.settle()
    user.wait(lambda: len(view.plot.paths) == 3)
    racers = user.run, *view.shown.request.others
    assert [each.settings.optimizer for each in racers] == ["sgd", "momentum", "adam"]
    assert all(each.finished for each in racers)
    assert np.ptp([line.points[0] for line in view.plot.paths], axis=0) == pytest.approx(0)

    user.set("l2", 0.5)
    user.train_to_the_end()
    assert view.shown.request.others == ()


def test_l1_counts_its_zeros_and_a_sweep_draws_each_weights_path(user):
    view = user.load("iris", l1=0.05).train_to_the_end().open_view("Weights")
    zeros = (user.run.model.weights == 0).sum()
    assert zeros > 3
    assert f"{zeros} of 12" in view.sentence.text()
    user.controller.analysis.sweep({"l1": [0.0, 0.03, 1.0]})
    user.settle()
    lines = user.window.tabs.views["sweep"].results.paths.lines
    heights = np.array([each.getData()[1] for each in lines])
    assert heights.shape == (12, 3)
    assert heights[:, 0].all()
    assert not heights[:, 2].any()
