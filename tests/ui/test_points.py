"""The sheet of points, and the features that bend its boundary."""

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest

from softmax_gui.core.data.points import Points
from softmax_gui.core.data.sources import source_for
from softmax_gui.core.readers.load import load_dataset
from softmax_gui.core.storage.run_file import save_run
from softmax_gui.core.storage.run_store import RunStore
from tests.helpers import full_disk
from tests.ui.user import LEFT


@pytest.fixture
def sheet(user):
    """The Boundary view, with XOR on it."""
    user.click(user.window.picker.buttons["points"])
    user.settle()
    user.pick(user.window.settings_panel.editor.shape, "XOR")
    user.settle()
    view = user.window.tabs.views["boundary"]
    user.wait(lambda: view.isVisible() and view.controls.gallery.tiles)
    return view


def use(user, view, tool, *places):
    user.click(next(each for each in view.controls.tools.tools.buttons() if each.text() == tool))
    plot = view.plot
    first, *others = (plot.mapFromScene(plot.view.mapViewToScene(QPointF(*at))) for at in places)
    QTest.mousePress(plot.viewport(), LEFT, pos=first)
    for point in others:
        QTest.mouseMove(plot.viewport(), point)
        user.settle()
    QTest.mouseRelease(plot.viewport(), LEFT, pos=[first, *others][-1])
    user.settle()


def test_ticking_one_product_solves_xor(user, sheet):
    assert user.run.score.accuracy < 0.7
    (product,) = (each for each in sheet.controls.gallery.tiles if each.text() == "x·y")
    user.click(product)
    user.settle()
    assert user.run.feature_map.feature_names == ["x", "y", "x·y"]
    assert user.run.score.accuracy >= 0.95
    user.wait(product.isChecked)
    user.click(product)
    user.settle()
    assert user.run.settings.features == "linear"


def test_a_drag_leaves_one_run_keeps_the_test_points_and_can_be_undone(user, sheet):
    state, before = user.controller.state, user.run
    user.set("epochs", 20)
    count = len(state.library.runs)
    use(user, sheet, "C", (-4, 0), (-3, 0), (-2, 0))
    assert len(state.library.runs) == count + 1
    assert (user.run.data.train_counts, user.run.data.test_counts) == ((150, 150, 3), (50, 50, 0))
    assert (user.state, user.run.settings.epochs) == ("finished", 20)
    assert state.library.runs[user.run.id].latest is user.run.latest

    use(user, sheet, "Move", (-4, 0), (-4.8, 4.8))
    assert user.controller.editors["points"].sheet.xy[400] == pytest.approx([-4.8, 4.8], abs=0.1)
    use(user, sheet, "Erase", (-4.8, 4.8))
    assert user.run.data.train_counts[2] == 2
    for _ in range(3):
        user.menu("Undo stroke or edit")
    user.settle()
    assert user.run.data.train_counts == before.data.train_counts
    assert user.window.settings_panel.editor.shape.currentText() == "XOR"


def test_a_blank_sheet_says_what_to_do_until_it_has_two_classes(user, sheet):
    user.pick(user.window.settings_panel.editor.shape, "Blank sheet")
    assert "empty" in sheet.sentence.text()
    use(user, sheet, "A", (-3, 0))
    assert "two classes" in sheet.sentence.text()
    assert not user.window.training_bar.main.isEnabled()
    use(user, sheet, "C", (3, 0))
    assert user.run.model.predict([[-3, 0], [3, 0]]).tolist() == ["A", "C"]
    use(user, sheet, "A", (-3, 1), (-3, 2), (-3, 3))
    assert user.run.settings.batch_size == 5


def test_points_come_back_from_other_data_and_from_a_file_and_export(
    new_user, user, sheet, tmp_path
):
    use(user, sheet, "B", (1, 1))
    painted = user.controller.state.current.data.dataset
    for name in ("iris", "points"):
        user.click(user.window.picker.buttons[name])
        user.settle()
        assert bool(user.controller.editors["points"].sheet) == (name == "points")
    assert user.run.data.fingerprint == painted.fingerprint
    save_run(user.run, tmp_path / "run.npz")

    other = new_user()
    other.drop(tmp_path / "run.npz")
    other.wait(lambda: other.controller.editors["points"].sheet)
    other.menu("Points as CSV…")
    other.give_path(tmp_path / "points.csv")
    other.settle()
    exported = load_dataset(source_for(str(tmp_path / "points.csv"), positive="B"))
    assert (exported.inputs == painted.inputs).all()
    assert (exported.labels == painted.labels).all()


def test_painted_points_are_on_disk_before_the_window_closes(user, sheet, monkeypatch):
    def most_kept():
        sources = (run.data.source for run in RunStore().load_all())
        return max((len(load_dataset(each).labels) for each in sources), default=0)

    use(user, sheet, "B", (1, 1))
    user.wait(lambda: most_kept() == 401)
    with full_disk(monkeypatch):
        use(user, sheet, "B", (-2, 2))
        user.wait(lambda: "No space left" in user.banner)
    assert most_kept() == 401
    assert user.controller.save_all() == []
    assert most_kept() == 402


def test_splines_show_each_columns_curve(user):
    view = user.load("iris", features="splines").train_to_the_end().open_view("Weights")
    assert view.pages.curves.isVisible()
    curve, model = view.pages.curves.curves[2], user.run.model
    rows = np.tile(model.feature_map.typical_input, (2, 1))
    rows[1, 2] = curve.values[-1]
    logits = model.logits(model.feature_map.transform(rows))
    assert curve.scores[-1] == pytest.approx(logits[1] - logits[0])


def test_points_have_regions_after_another_datas_components(user):
    user.load("iris").train_to_the_end()
    view = user.open_view("Boundary")
    user.pick(view.controls.kind, "Components")
    user.load("points").train_to_the_end()
    user.wait(lambda: view.controls.plane and not view.plot.shading.pixmap().isNull())


def test_undo_brings_back_points_that_could_not_be_trained_on(user, sheet):
    points = user.controller.editors["points"]
    points.edit(Points().added((0, 0), 0).added((1, 0), 0))
    user.settle()
    user.load("iris").load("points").menu("Undo stroke or edit")
    assert len(user.controller.editors["points"].sheet.labels) == 2
