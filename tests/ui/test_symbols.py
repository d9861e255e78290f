"""The user's own symbols."""

from softmax_gui.core.data.sources import source_for
from softmax_gui.core.readers.load import load_dataset
from softmax_gui.core.storage.symbols import kept_symbols
from softmax_gui.ui.kinds.symbols import SymbolsDialog
from tests.helpers import full_disk

EQUALS = [[(0.2, 0.35), (0.8, 0.35)], [(0.2, 0.65), (0.8, 0.65)]]
PAUSE = [[(y, x) for x, y in stroke] for stroke in EQUALS]


def open_symbols(user):
    (action,) = (
        each for each in user.window.picker.other.menu().actions() if "symbols" in each.text()
    )
    action.trigger()
    user.settle()
    return user.window.settings_panel.editor


def add(user, name, strokes):
    controls = user.window.settings_panel.editor
    user.type_into(controls.name, name)
    user.draw(strokes)
    user.wait(controls.buttons[name].isVisible)
    user.click(controls.buttons[name])
    user.settle()


def test_symbols_are_learnt_as_they_are_added_kept_and_exported(new_user, tmp_path):
    user = new_user()
    open_symbols(user)
    add(user, "a/=", EQUALS)
    assert not user.window.training_bar.main.isEnabled()
    add(user, "A/=", PAUSE)
    assert (user.state, user.window.try_panel.controls.pad.strokes) == ("finished", [])
    user.draw([[(x / 2, y / 2) for x, y in stroke] for stroke in PAUSE])
    assert user.answer == "A/="

    later = new_user()  # the first window has not closed, as after a crash
    controls = open_symbols(later)
    assert later.run.data.classes == ("a/=", "A/=")
    later.click(controls.review)
    dialog = later.dialog(SymbolsDialog)
    later.click(dialog.export)
    later.give_path(tmp_path)
    later.settle()
    exported = load_dataset(source_for(str(tmp_path / "symbols")))
    assert set(exported.classes) == {"a%2F=", "A%2F=_"}

    dialog.list.setCurrentRow(1)
    dialog.class_name.setText("pause")
    later.click(dialog.relabel)
    later.settle()
    assert later.run.data.classes == ("a/=", "pause")
    first = next(iter(later.controller.state.library.runs.values()))
    assert first.data.source.dataset.classes == ("a/=", "A/=")  # a run keeps its own copy


def test_a_symbol_that_cannot_be_saved_stays_on_the_pad(user, monkeypatch):
    open_symbols(user)
    add(user, "equals", EQUALS)
    add(user, "pause", PAUSE)
    with full_disk(monkeypatch):
        add(user, "pause", [[(x / 2, y) for x, y in stroke] for stroke in PAUSE])
        assert "No space left" in user.banner
    assert len(user.window.try_panel.controls.pad.strokes) == len(kept_symbols()) == 2
    user.click(user.window.settings_panel.editor.buttons["pause"])
    assert len(kept_symbols()) == 3
