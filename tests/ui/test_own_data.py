import re
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import QDateTime, Qt, QTimer
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest

from softmax_gui.app import main
from softmax_gui.core.storage.run_file import save_run
from softmax_gui.ui.dialogs.exporting import KeepDialog
from softmax_gui.ui.dialogs.import_dialog import ImportDialog
from softmax_gui.ui.dialogs.notes_dialog import NotesDialog
from tests.pictures import picture_folder
from tests.tables import HEADER, TREE_HEADER, as_csv, awkward_rows, beetles, save, trees
from tests.ui.user import VIEW_TITLES

pytestmark = pytest.mark.slow


@pytest.fixture
def table(tmp_path):
    return save(tmp_path / "beetles.csv", [HEADER, *beetles()])


def visit_every_view(user):
    for title in VIEW_TITLES:
        assert not user.open_view(title).grab().isNull()


def test_a_dropped_table_is_previewed_corrected_and_trained(user, table):
    user.drop(table)
    dialog = user.dialog(ImportDialog)
    user.wait(dialog.confirm.isEnabled)
    assert (dialog.options.header.value(), dialog.target.currentText()) == (1, "kind")
    assert [dialog.table.cellWidget(row, 1).currentText() for row in range(5)] == [
        *("ignore", "number", "number", "category", "target")
    ]
    user.pick(dialog.table.cellWidget(2, 1), "ignore")
    user.type_into(dialog.share, 50)
    user.click(dialog.confirm)
    user.settle()
    assert [each.name for each in user.run.feature_map.columns] == ["length", "colour"]
    assert user.run.data.test_rows == 30
    user.click(user.window.banner.remedy)
    notes = user.dialog(NotesDialog)
    assert "Left out id" in notes.notes.toPlainText()
    notes.accept()

    user.train_to_the_end()
    user.pick(user.window.try_panel.controls.form.fields[1].choice, "red")
    assert user.controller.state.input.given.values[1] == 1
    visit_every_view(user)
    assert user.window.files.recent()[0].kinds == (("weight", "ignore"),)


def open_preview(user, path):
    user.drop(path)
    dialog = user.dialog(ImportDialog)
    user.settle()
    return dialog


def test_the_preview_says_what_it_assumes_and_takes_corrections(user, tmp_path):
    rows = [
        ["temp °C", "size µm", "code", "kind"],
        *([*row[:2], row[2][0], row[2]] for row in trees()),
    ]
    (tmp_path / "a.csv").write_bytes(as_csv(rows).encode("cp1252"))
    dialog = open_preview(user, tmp_path / "a.csv")
    assert "The text is not Unicode" in dialog.notes.toPlainText()
    user.pick(dialog.options.encoding, "Western European")
    user.settle()
    assert dialog.table.item(0, 0).text() == "temp °C"
    assert "Left out code. It only renames the target" in dialog.notes.toPlainText()
    user.pick(dialog.table.cellWidget(2, 1), "category")
    user.settle()
    assert "code each predict" in dialog.notes.toPlainText()
    user.click(dialog.confirm)
    user.settle()
    assert [each.name for each in user.run.feature_map.columns] == rows[0][:3]


def test_notes_stay_with_the_run_and_lead_back_to_the_preview(new_user, table, tmp_path):
    save_run(new_user().load(table).train_to_the_end().run, tmp_path / "run.npz")
    user = new_user()
    user.drop(tmp_path / "run.npz")
    user.settle()
    user.click(user.window.settings_panel.notes)
    notes = user.dialog(NotesDialog)
    assert "Left out id" in notes.notes.toPlainText()
    user.click(notes.again)
    assert user.dialog(ImportDialog).source.location == str(table)


def test_gaps_rare_categories_and_dates_reach_the_form_and_why(user, tmp_path):
    panel = user.load(save(tmp_path / "a.csv", awkward_rows())).train_to_the_end().window.try_panel
    girth, _, town, _, when = panel.controls.form.fields
    QTest.keyClick(girth.gap, Qt.Key.Key_Space)
    user.pick(town.choice, "(rare)")
    when.box.setDateTime(QDateTime.fromString("2022-03-05T14:00Z", Qt.DateFormat.ISODate))
    typical = user.run.feature_map.typical_input[1]
    expected = user.run.model.predict_proba(
        [
            [
                None,
                typical,
                "new",
                panel.controls.form.fields[3].choice.currentText(),
                "5 March 2022 14:00",
            ]
        ]
    )
    user.settle()
    assert panel.answer.bars.probabilities == pytest.approx(expected[0])
    assert not girth.box.isEnabled()
    best, second = np.sort(expected[0])[::-1][:2]
    assert sum(amount for _, amount in panel.questions.why.evidence.bars.amounts) == pytest.approx(
        np.log(best / second), abs=1e-4
    )
    visit_every_view(user)


def test_a_mistake_is_listed_by_its_row_in_the_file(user, tmp_path):
    rows = [["Trees"], [], TREE_HEADER, *trees(20), [1, 2, ""], [], *trees(100, seed=1)]
    view = user.load(save(tmp_path / "a.csv", rows)).train_to_the_end().open_view("Results")
    view.confusion.matrix.setCurrentIndex(view.confusion.matrix.model().index(0, 0))
    user.settle()
    for place in range(view.examples.count()):
        view.examples.setCurrentRow(place)
        number = int(re.match(r"Row (\d+)", view.examples.item(place).text())[1])
        assert user.controller.state.input.given.values.tolist() == rows[number - 1][:2]
    assert place > 3


@pytest.mark.parametrize(
    ("flags", "is_previewed"), [([], True), (["--target", "kind"], False), (["--start"], False)]
)
def test_a_table_from_the_command_line_is_previewed_unless_the_user_has_decided(
    qapp, table, flags, is_previewed
):
    seen = []

    def look():
        seen.extend(
            each
            for each in qapp.topLevelWidgets()
            if isinstance(each, ImportDialog) and each.isVisible()
        )
        for each in seen:
            each.reject()
        qapp.exit()

    QTimer.singleShot(300, look)
    assert main([str(table), *flags]) == 0
    assert bool(seen) == is_previewed


def test_a_control_character_in_a_name_leaves_an_svg_valid(user, tmp_path):
    rows = [[*row[:2], row[2] + "\x07\x0e"] for row in trees()]
    user.load(save(tmp_path / "a.csv", [TREE_HEADER, *rows])).train_to_the_end().menu("Weights…")
    user.give_path(tmp_path / "a.svg")
    assert "oak" in "".join(ElementTree.parse(tmp_path / "a.svg").getroot().itertext())


def test_a_failed_import_leaves_the_run_alone_and_can_be_put_right(user, table):
    before = user.load("iris").train_to_the_end().run
    user.menu("Open data…")
    user.give_path(table)
    dialog = user.dialog(ImportDialog)
    user.wait(dialog.confirm.isEnabled)
    user.pick(dialog.target, "weight")
    user.click(dialog.confirm)
    user.settle()
    assert "continuous" in dialog.status.text()
    assert user.run == before
    user.pick(dialog.target, "colour")
    user.click(dialog.confirm)
    user.settle()
    assert user.run.data.classes == ("green", "red")


def test_colour_pictures_get_every_view_and_take_a_picture(user, tmp_path):
    user.drop(picture_folder(tmp_path / "views"))
    user.settle()
    user.set("epochs", 10)
    user.train_to_the_end()
    assert not user.window.try_panel.controls.pad.drawable
    user.drop(tmp_path / "views/sky/0.png")
    user.wait(lambda: user.answer == "sky")
    visit_every_view(user)


def test_uneven_classes_show_balanced_accuracy_and_the_baseline(user):
    figures = user.load("breast-cancer").train_to_the_end().window.scores.figures
    shown = {each.caption.text(): each.value.text() for each in figures if each.isVisible()}
    assert shown["Majority"] == "63 %"
    assert shown["Balanced"] != shown["Test accuracy, on random rows"]


def test_moved_data_can_be_located(new_user, table, tmp_path):
    save_run(new_user().load(table).train_to_the_end().run, tmp_path / "run.npz")
    moved, user = table.rename(tmp_path / "moved.csv"), new_user()
    user.drop(tmp_path / "run.npz")
    user.settle()
    assert user.answer != ""
    assert user.controller.state.current.data is None
    user.click(user.window.banner.remedy)
    user.give_path(moved)
    user.settle()
    assert "without its data" not in user.banner
    assert user.window.training_bar.extend.isEnabled()


def test_a_table_is_scored_from_the_menu(user, table, tmp_path):
    user.load(table).train_to_the_end().menu("Score a table…")
    user.give_path(table)
    user.click(user.dialog(KeepDialog).confirm)
    user.give_path(tmp_path / "out.csv")
    user.settle()
    lines = (tmp_path / "out.csv").read_text("utf-8-sig").splitlines()
    assert (lines[0], len(lines)) == ("input,prediction,p_Käfer,p_moth,p_wasp,id,warning", 61)


@pytest.mark.parametrize(
    ("data", "item", "words"),
    [
        ("iris", "Loss plot…", "training"),
        ("iris", "Boundary…", "setosa"),
        ("iris", "Weights…", "bias"),
        ("digits-8x8", "Weights…", "9"),
    ],
)
def test_figures_export_with_their_legends(user, tmp_path, data, item, words):
    user.load(data).train_to_the_end()
    for name in ("a.svg", "a.png"):
        user.menu(item)
        user.settle()
        user.give_path(tmp_path / name)
    assert words in [
        text.strip() for text in ElementTree.parse(tmp_path / "a.svg").getroot().itertext()
    ]
    assert QImage(str(tmp_path / "a.png")).width() > 900


def test_an_import_takes_the_keyboard_alone_and_stays_in_the_picker(user, table):
    user.drop(table)
    dialog = user.dialog(ImportDialog)
    user.wait(dialog.confirm.isEnabled)
    assert dialog.focusWidget() is dialog.target
    for _ in range(7):
        QTest.keyClick(dialog.focusWidget(), Qt.Key.Key_Tab)
    assert dialog.focusWidget() is dialog.table.cellWidget(0, 1)
    QTest.keyClick(dialog.target, Qt.Key.Key_Return)
    user.settle()
    imported = user.train_to_the_end().run

    menu = user.load("iris").window.picker.other.menu()
    menu.aboutToShow.emit()
    next(each for each in menu.actions() if each.text() == "beetles.csv").trigger()
    assert user.run.id == imported.id


def test_a_table_that_cannot_be_scored_is_refused_before_any_question(user, table):
    user.load("iris").train_to_the_end().menu("Score a table…")
    user.give_path(table)
    assert "lacks these columns: sepal length" in user.read_message()


def test_the_preview_shows_and_edits_the_group_the_split_and_the_positive_class(user, tmp_path):
    rows = [
        [f"P{n // 4}", 2000 + n // 8, n * 7 % 11, "well" if n % 3 else "ill"] for n in range(80)
    ]
    user.drop(save(tmp_path / "visits.csv", [["patient_id", "year", "x", "label"], *rows]))
    dialog = user.dialog(ImportDialog)
    user.wait(dialog.confirm.isEnabled)
    choices = dialog.group, dialog.split, dialog.positive
    assert [each.currentText() for each in choices] == ["patient_id", "the latest rows", "ill"]
    for choice, text in zip(choices, ("none", "random rows", "well"), strict=True):
        user.pick(choice, text)
        user.settle()
    user.click(dialog.confirm)
    user.settle()
    data = user.run.data
    assert (data.group, data.split, data.classes[1]) == ("", "random", "well")
