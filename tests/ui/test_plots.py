import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest

from softmax_gui.ui.theme import theme


def test_the_plot_hides_no_spike_and_zooms_to_single_batches(user):
    curves = user.load("iris", batch_size=2, epochs=100).train_to_the_end().window.curves
    losses = user.run.history["loss"]
    assert len(curves.loss.batches.points) < len(losses)
    assert curves.loss.batches.points[:, 1].max() == losses.max()

    user.pick(curves.unit, "by batch")
    for _ in range(9):
        QTest.keyClick(curves.loss.plot, Qt.Key.Key_Plus)
    x, y = curves.loss.batches.points.T
    assert (y == losses[x.astype(int) - 1]).all()
    assert curves.accuracy.plot.view.viewRange()[0] == curves.loss.plot.view.viewRange()[0]

    user.click(curves.log)
    assert curves.loss.plot.view.viewRange()[0] == [0, len(losses)]
    assert curves.loss.batches.points[:, 1].max() == pytest.approx(np.log10(losses.max()))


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
    area = view.weights.tiles.tile_areas()[number]
    at = QPoint(
        int(area.x() + (column + 0.5) / 28 * area.width()),
        int(area.y() + (row + 0.5) / 28 * area.height()),
    )
    extreme = theme().diverging[-1 if weights[number, row, column] > 0 else 0]
    assert view.weights.tiles.grab().toImage().pixelColor(at) == QColor(extreme)
    QTest.mouseMove(view.weights.tiles, at)
    user.wait(lambda: f"{weights[number, row, column]:+.4f}" in view.sentence.text())


def test_a_tables_weights_are_labelled_and_include_the_biases(user):
    cells = user.load("iris").train_to_the_end().open_view("Weights").weights.table.model()
    assert cells.headerData(4, Qt.Orientation.Vertical) == "bias"
    assert cells.index(4, 2).data() == f"{user.run.model.bias[2]:+.3f}"
    assert cells.index(1, 2).data() == f"{user.run.model.weights[2, 1]:+.3f}"
