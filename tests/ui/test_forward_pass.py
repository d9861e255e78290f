"""The Weights view shows how an input becomes scores, probabilities and a loss."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from softmax_gui.ui.kinds.pictures.painter import OUTLINE_SIDE, outline_of


def test_an_outline_follows_the_edge_of_the_ink(qtbot):
    drawing = np.zeros((20, 20), np.uint8)
    drawing[5:15, 5:15] = 255
    for ink in (drawing, 255 - drawing):
        across = [
            outline_of(ink, "black").pixelColor(x, OUTLINE_SIDE // 2).alpha()
            for x in range(0, OUTLINE_SIDE, 10)
        ]
        assert np.flatnonzero(across).tolist() == [5, 15]


@pytest.mark.slow
def test_tiles_show_the_averages_and_then_the_inputs_own_scores(user):
    view = user.load("digits", epochs=1).train_to_the_end().open_view("Weights")
    tiles = view.pages.overview
    user.wait(lambda: len(tiles.outlines) == 10)
    assert tiles.outlines[0] != tiles.outlines[1]
    assert tiles.answer is None

    user.click(user.window.try_panel.example)
    values = user.controller.state.input.given.values
    expected = user.run.model.predict_proba(values[None])[0]
    assert tiles.outlines[0] == tiles.outlines[1]
    np.testing.assert_allclose(tiles.answer[1], expected)

    QTest.mouseClick(tiles, Qt.MouseButton.LeftButton, pos=tiles.tile_areas()[7].center().toPoint())
    assert view.pages.score.isVisible()
    products, bias, score, chance = (float(text.rstrip("%")) for _, text in view.pages.score.lines)
    assert products + bias == pytest.approx(score, abs=0.011)
    assert (score, chance) == pytest.approx((tiles.answer[0][7], 100 * expected[7]), abs=0.051)
    QTest.keyClick(view.back, Qt.Key.Key_Escape)
    assert tiles.isVisible()


def test_held_colours_keep_their_scale(user):
    view = user.load("digits-8x8").step(5).open_view("Weights")
    user.click(view.pages.hold)
    held = view.pages.overview.limit
    user.train_to_the_end()
    assert view.pages.overview.limit == held
    user.click(view.pages.hold)
    assert view.pages.overview.limit == np.abs(user.run.model.weights).max() != held


def test_a_rows_products_add_up_to_its_score(user):
    view = user.load("wine").train_to_the_end().open_view("Weights")
    table, model = view.pages.listed.table, user.run.model
    cell = table.visualRect(table.model().index(0, 2)).center()
    QTest.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=cell)
    assert view.pages.score.isVisible()
    assert view.pages.score.names[-2:] == ["5 others", "bias"]
    x = model.feature_map.transform(user.controller.state.input.given.values[None])
    assert view.pages.score.columns[-1].values.sum() == pytest.approx(
        model.logits(x)[0, 2], abs=1e-5
    )


def test_the_temperature_changes_the_softmax_display_alone(user):
    view = user.load("iris").train_to_the_end().open_view("Weights")
    expected = user.run.model.probabilities(user.controller.state.input.given.values[None])[0]
    user.click(view.to_softmax)
    user.pick(view.softmax.true_class, "setosa")
    scores, powers, shares, loss = (each.values for each in view.softmax.table.columns)
    np.testing.assert_allclose([powers, shares], [np.exp(scores), expected])
    np.testing.assert_allclose(loss, [-np.log(expected[0]), np.nan, np.nan])

    QTest.keyClick(view.softmax.temperature, Qt.Key.Key_End)
    flatter = expected**0.1 / (expected**0.1).sum()
    np.testing.assert_allclose(view.softmax.table.columns[2].values, flatter)
    np.testing.assert_allclose(user.window.try_panel.answer.bars.probabilities, expected)


def test_a_message_moves_nothing(user):
    window = user.load("iris").window
    QTest.qWait(100)  # until the layouts have followed the new data
    parts = window.curves, window.tabs, window.try_panel, window.settings_panel.more
    before = [(each.mapTo(window, each.rect().topLeft()), each.height()) for each in parts]
    user.controller.state.messages.warned.emit("A long message. " * 12 + "x" * 80)
    user.wait(window.banner.frame.isVisible)
    QTest.qWait(20)
    assert [(each.mapTo(window, each.rect().topLeft()), each.height()) for each in parts] == before


def test_a_view_or_a_plot_fills_the_window_until_it_is_sent_back(user):
    window = user.load("iris").window
    for name, part in (("The open view", window.tabs), ("Loss plot", window.curves.loss)):
        user.menu(name)
        user.wait(lambda part=part: part.width() > 0.9 * window.width())
        assert not window.try_panel.isVisible()
    user.click(window.enlarging.back)
    assert all(each.isVisible() for each in (window.try_panel, window.tabs, window.curves.accuracy))
