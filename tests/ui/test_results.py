import re

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

from tests.ui.user import LEFT

pytestmark = pytest.mark.slow


def click_plot(plot, x, y):
    QTest.mouseClick(
        plot.viewport(), LEFT, pos=plot.mapFromScene(plot.view.mapViewToScene(QPointF(x, y)))
    )


@pytest.mark.parametrize("data", ["breast-cancer", "digits-8x8"])
def test_each_curve_leads_to_its_rows_and_follows_the_timeline(user, data):
    view = user.load(data, epochs=3).train_to_the_end().open_view("Results")
    for page in view.pages[1:4]:
        view.open_page(page)
        user.settle()
        click_plot(page.plot, 0.5, 0.8)
        user.settle()
        assert view.caption.text().startswith("Rows near")
        assert view.examples.count()
    view.open_page(roc := view.pages[1])
    user.settle()
    trained = roc.curves[0].area
    for key in (Qt.Key.Key_Home, Qt.Key.Key_Right):
        QTest.keyClick(user.window.timeline.slider, key)
    user.settle()
    assert roc.curves[0].area < trained


def test_a_dragged_threshold_counts_training_rows_and_then_belongs_to_the_model(user):
    view = user.load("breast-cancer", epochs=5).train_to_the_end().open_view("Results")
    view.open_page(page := view.threshold)
    user.settle()
    before, data = user.run, user.controller.state.current.data
    click_plot(page.plot, 0.005, 0.5)
    shares = before.model.probabilities(data.dataset.inputs[data.train.index])[:, 1]
    missed = ((shares <= page.value) & (data.train.y == 1)).sum()
    assert page.matrix.model().index(1, 0).data() == str(missed or "")
    assert (user.run.score, user.answer) == (before.score, "benign")

    user.click(page.apply)
    user.settle()
    assert (user.state, user.run.model.threshold, user.answer) == (
        "finished",
        page.value,
        "malignant",
    )
    assert (user.run.latest.parameters == before.latest.parameters).all()
    assert user.controller.state.library.runs[before.id].score == user.run.score != before.score
    on_train = data.train.score(before.latest.parameters, page.value).accuracy
    shown = user.window.scores.figures[1].value.text()
    assert float(shown.removesuffix(" %")) == pytest.approx(100 * on_train, abs=0.5)


def test_a_small_test_set_gets_the_offer_of_cross_validation(user):
    user.load("iris", epochs=60).train_to_the_end()
    assert re.fullmatch(r"\d+ % \(\d+–\d+\)", user.window.scores.figures[0].value.text())
    user.wait(lambda: "few test rows" in user.banner)
    user.click(user.window.banner.remedy)
    user.settle()
    page = user.window.tabs.views["results"].folds
    assert (page.isVisible(), len(page.table.names)) == (True, 5)
    user.set("l2", 0.3)
    user.train_to_the_end()
    assert page.summary.text() == ""


def test_a_ticked_run_is_compared_with_the_one_on_display(user):
    first = user.load("iris").train_to_the_end().run
    user.set("l2", 0.02)
    view = user.train_to_the_end().open_view("Runs")
    user.controller.runs.tick(first.id, True)
    user.wait(lambda: "Only Run 1 is right" in view.difference.text.text())
    assert "could be chance" in view.difference.text.text()


def test_a_wide_tables_weights_are_ranked_and_can_be_searched(user):
    view = user.load("breast-cancer").train_to_the_end().open_view("Weights")
    cells = view.pages.listed.table.model()
    importances = [float(cells.index(row, 2).data()) for row in range(30)]
    assert importances == sorted(importances, reverse=True)
    QTest.keyClicks(view.pages.listed.search, "Radius")
    assert sorted(cells.rows) == ["bias", "mean radius", "radius error", "worst radius"]
    user.click(view.pages.odds)
    assert (cells.columns[0], len(cells.rows)) == ("malignant against benign", 3)
    assert cells.index(0, 0).data().startswith("× 238")
