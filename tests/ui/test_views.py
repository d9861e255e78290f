from types import SimpleNamespace

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest

from softmax_gui.core.analysis.series import LOSS
from softmax_gui.core.analysis.sweeps import Trial
from softmax_gui.core.maths.metrics import Score
from softmax_gui.core.training.settings import Settings
from softmax_gui.core.training.setups import PRESETS
from softmax_gui.ui.panels.views.sweep_results import SweepResults
from tests.helpers import SEVEN, advance_to, same_bits, start
from tests.ui.user import LEFT

pytestmark = pytest.mark.slow


def test_a_mistake_leads_to_its_examples_and_their_explanation(user):
    view = user.load("mnist", epochs=1).train_to_the_end().open_view("Results")
    cell = view.confusion.matrix.model().index(4, 9)
    QTest.mouseClick(
        view.confusion.matrix.viewport(), LEFT, pos=view.confusion.matrix.visualRect(cell).center()
    )
    user.settle()
    assert view.caption.text() == f"4 read as 9 ({cell.data()})"
    first = view.examples.visualItemRect(view.examples.item(0))
    QTest.mouseClick(view.examples.viewport(), LEFT, pos=first.center())
    why = user.window.try_panel.questions.why
    user.wait(lambda: why.rival.text() == "Compared with 4 ▾")
    assert user.answer == "9"

    user.open_view("Weights")
    user.load("iris").train_to_the_end().open_view("Results")
    assert (view.examples.count(), user.controller.state.input.given.label) == (0, None)


def test_hidden_views_do_no_work(user):
    user.load("iris")
    mistakes, step, _ = map(user.open_view, ("Results", "One step", "Weights"))
    user.train_to_the_end()
    assert (mistakes.results, step.step.number) == (None, 1)


def test_dragging_on_the_boundary_moves_the_form(user):
    view = user.load("iris").train_to_the_end().open_view("Boundary")
    user.pick(view.controls.across, "petal length (cm)")
    user.pick(view.controls.up, "petal width (cm)")
    at = view.plot.mapFromScene(view.plot.view.mapViewToScene(QPointF(6, 2.2)))
    QTest.mouseClick(view.plot.viewport(), LEFT, pos=at)
    shown = [field.box.value() for field in user.window.try_panel.controls.form.fields]
    assert (shown[2:], user.answer) == (pytest.approx([6, 2.2], abs=0.05), "virginica")

    user.wait(lambda: view.plot.labels[2].isVisible())
    assert {each.toPlainText() for each in view.plot.labels[:3]} == set(user.run.data.classes)
    assert [axis.labelText for axis in view.plot.axes] == ["petal length (cm)", "petal width (cm)"]
    assert user.window.try_panel.controls.sketch.sizes == pytest.approx(shown, abs=0.05)

    user.pick(view.controls.kind, "Components")
    before = view.plot.point.getData()[0][0]
    QTest.keyClick(view.plot, Qt.Key.Key_Right)
    user.settle()
    assert view.plot.point.getData()[0][0] == pytest.approx(
        before + view.plot.area.width() / 50, abs=1e-4
    )


@pytest.mark.parametrize("data", ["iris", "digits-best"])
def test_every_stage_of_a_step_shows_beside_its_source(user, data):
    view = user.load(data).open_view("One step")
    for number in range(view.stages.count()):
        QTest.mouseClick(view.stages, LEFT, pos=view.stages.tabRect(number).center())
        assert view.source.toPlainText().startswith("def ")
        view.grab()
    after = view.step.after
    user.step()
    assert (user.run.latest.parameters == after).all()
    user.wait(lambda: view.step.number == 2)


def test_a_sweeps_trials_within_the_spread_have_one_colour(qtbot):
    merits = 0.971, 0.970, 0.969, 0.90
    grid = [{"l2": l2, "batch_size": size} for l2 in (0, 1) for size in (8, 16)]
    trials = [
        Trial(values, Settings(), (Score(0.1, merit, merit),), False, 2000)
        for values, merit in zip(grid, merits, strict=True)
    ]
    qtbot.addWidget(results := SweepResults())
    results.display(SimpleNamespace(grid=grid, vary={"l2": [0, 1], "batch_size": [8, 16]}), trials)
    shades = results.table.model().colours.ravel()
    assert shades[0] == shades[1] == shades[2] != shades[3]


def test_rewinding_moves_everything_and_training_on_makes_a_branch(user, iris):
    original = user.load("iris").train_to_the_end().run
    slider = user.window.timeline.slider
    QTest.keyClick(slider, Qt.Key.Key_Home)
    QTest.keyClick(slider, Qt.Key.Key_PageUp)
    user.settle()
    expected = start(iris, **PRESETS["iris"].settings)
    advance_to(expected, 105)
    assert same_bits(user.run, expected.run)
    shares = expected.run.model.probabilities(user.controller.state.input.given.values[None])[0]
    assert (user.window.try_panel.answer.bars.probabilities == shares).all()
    assert user.window.training_bar.main.text() == "Continue from here"

    user.set("l2", 0.1)
    expected.change({"l2": 0.1})
    assert same_bits(user.train_to_the_end().run, expected.finish())
    assert user.run.id != original.id
    assert same_bits(user.controller.state.library.runs[original.id], original)


def test_the_pad_follows_the_timeline(user):
    user.load("mnist", epochs=1).train_to_the_end().draw(SEVEN)
    QTest.keyClick(user.window.timeline.slider, Qt.Key.Key_Home)
    user.settle()
    assert user.answer == ""
    user.click(user.window.timeline.latest)
    assert (user.answer, user.state) == ("7", "finished")


def test_the_optimum_shows_on_the_plots_and_follows_the_penalty(user):
    view = user.load("iris").train_to_the_end().open_view("Landscape")
    line, reference = user.window.curves.loss.references[1], user.controller.state.reference
    user.menu("Show the optimum")
    user.wait(view.compare.isVisible)
    assert LOSS.value(line.points[0, 1]) == pytest.approx(user.run.score.loss, abs=1e-3)
    user.click(view.compare)
    user.wait(lambda: view.comparison.table.model().columnCount() == 6)

    first = reference.result
    user.set("l1", 0.05)
    user.train_to_the_end()
    user.wait(lambda: reference.result not in (None, first))
    assert LOSS.value(line.points[0, 1]) == pytest.approx(user.run.score.loss, abs=5e-3)
    user.menu("Show the optimum")
    assert (len(line.points), view.optimum.isChecked()) == (0, False)


def test_a_hint_mends_a_bad_rate(user):
    user.load("mnist", epochs=1, learning_rate=0.001, schedule="constant").train_to_the_end()
    assert "slow" in user.banner
    user.click(user.window.banner.remedy)
    user.settle()
    assert user.run.score.accuracy > 0.88
    assert user.banner == ""


def test_a_click_on_the_timeline_goes_to_that_point(user):
    batches = user.load("iris").train_to_the_end().run.batches
    slider = user.window.timeline.slider
    QTest.mouseClick(slider, LEFT, pos=QPoint(slider.width() // 4, slider.height() // 2))
    user.settle()
    assert user.run.batches / batches == pytest.approx(0.25, abs=0.02)
    assert not slider.isSliderDown()

    sought = user.run.batches
    QTest.mouseClick(slider, LEFT, pos=QPoint(slider.width() // 4 + 4, slider.height() // 2))
    user.settle()
    assert user.run.batches == sought  # a press on the handle only takes hold of it


def test_one_step_shows_all_ten_classes_on_a_small_laptop(user):
    view = user.load("digits-8x8").train_to_the_end().open_view("One step")
    for stage in (2, 3, 4):
        view.stages.setCurrentIndex(stage)
        QTest.qWait(10)
        assert not view.numbers.horizontalScrollBar().isVisible()


def test_a_lesson_ends_when_a_run_on_other_data_is_shown(user):
    wine = user.load("wine").train_to_the_end().run
    user.menu("7. Scaling")
    user.settle()
    assert user.window.lesson.isVisible()
    user.controller.data.show_run(wine)
    user.settle()
    assert not user.window.lesson.isVisible()
