import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest

from softmax_gui.core.analysis.series import ACCURACY, LOSS, PROGRESS
from softmax_gui.ui.plots.plot import Plot
from softmax_gui.ui.theme import theme


def test_the_plot_hides_no_spike_and_zooms_to_single_batches(user):
    curves = user.load("iris", batch_size=2, epochs=100).train_to_the_end().window.curves
    user.click(curves.linear)
    losses = user.run.history["loss"]
    assert len(curves.loss.batches.points) < len(losses)
    assert curves.loss.batches.points[:, 1].max() == losses.max()

    user.pick(curves.unit, "by batch")
    for _ in range(9):
        QTest.keyClick(curves.loss.plot, Qt.Key.Key_Plus)
    x, y = curves.loss.batches.points.T
    assert (y == losses[x.astype(int) - 1]).all()
    assert curves.accuracy.plot.view.viewRange()[0] == curves.loss.plot.view.viewRange()[0]

    user.click(curves.linear)
    assert curves.loss.plot.view.viewRange()[0] == pytest.approx([0, PROGRESS.place(len(losses))])
    assert LOSS.value(curves.loss.batches.points[:, 1].max()) == pytest.approx(losses.max())


@pytest.mark.parametrize("data", ["iris", pytest.param("digits", marks=pytest.mark.slow)])
def test_the_climb_takes_a_third_of_the_width_and_continuing_stays_in_sight(user, data):
    chart = user.load(data).train_to_the_end().window.curves.accuracy
    (_, width), (_, height) = chart.plot.view.viewRange()
    x, y = chart.test.points.T
    arrived = np.abs(ACCURACY.value(y) - user.run.score.accuracy) <= 0.01
    assert x[arrived.argmax()] > width / 3
    assert ACCURACY.place(0.97) - ACCURACY.place(0.95) > 0.07 * height
    user.click(user.window.training_bar.extend)
    user.settle()
    assert width < 0.85 * chart.plot.view.viewRange()[0][1]


@pytest.mark.parametrize("scale", [PROGRESS, LOSS, ACCURACY])
@pytest.mark.parametrize("shown", [(0, 1), (0.93, 0.94)])
def test_a_stretched_axis_labels_each_tick_with_its_value(qtbot, scale, shown):
    qtbot.addWidget(plot := Plot("Plot"))
    axis = plot.axes[1]
    axis.set_spacing(scale)
    [(_, places)] = axis.tickValues(*map(scale.place, shown), 200)
    assert len(places) > 2
    assert [scale.place(float(text)) for text in axis.tickStrings(places, 1, 1)] == pytest.approx(
        places
    )


def test_hovering_reads_out_a_batch(user):
    chart = user.load("iris", epochs=5).train_to_the_end().window.curves.loss
    for offset in (0, 2):
        QTest.mouseMove(chart.plot.viewport(), chart.plot.rect().center() + QPoint(offset, 0))
    user.wait(chart.readout.isVisible)
    batch = int(chart.readout.text().split()[1].rstrip(","))
    assert f"{user.run.history['loss'][batch - 1]:.3f}" in chart.readout.text()


def test_weight_images_are_upright_and_tell_the_value_under_the_pointer(user):
    view = user.load("mnist", epochs=1).train_to_the_end().open_view("Weights")
    weights = user.run.model.weights.reshape(10, 28, 28)
    number, row, column = np.unravel_index(np.abs(weights).argmax(), weights.shape)
    area = view.pages.overview.tile_areas()[number]
    at = QPoint(
        int(area.x() + (column + 0.5) / 28 * area.width()),
        int(area.y() + (row + 0.5) / 28 * area.height()),
    )
    extreme = theme().diverging[-1 if weights[number, row, column] > 0 else 0]
    assert view.pages.overview.grab().toImage().pixelColor(at) == QColor(extreme)
    QTest.mouseMove(view.pages.overview, at)
    user.wait(lambda: f"{weights[number, row, column]:+.4f}" in view.sentence.text())


def test_a_tables_weights_are_labelled_and_include_the_biases(user):
    cells = user.load("iris").train_to_the_end().open_view("Weights").pages.listed.table.model()
    width = cells.rows.index("sepal width (cm)")
    assert cells.headerData(4, Qt.Orientation.Vertical) == "bias"
    assert cells.index(4, 2).data() == f"{user.run.model.bias[2]:+.3f}"
    assert cells.index(width, 2).data() == f"{user.run.model.weights[2, 1]:+.3f}"


def test_the_controls_of_the_plots_appear_with_the_first_batch_and_nothing_moves(user):
    window = user.load("iris").window
    parts = window.curves.linear, window.curves.loss.legend, window.timeline.slider
    before = window.curves.loss.plot.geometry()
    assert not any(each.isVisible() for each in parts)
    user.step()
    assert all(each.isVisible() for each in parts)
    assert window.curves.loss.plot.geometry() == before
