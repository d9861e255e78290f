"""Each part of the state by itself, without a window."""

import threading
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from softmax_gui.core import UserError
from softmax_gui.core.data.sources import FileSource
from softmax_gui.core.runs.run import Label, new_id
from softmax_gui.core.storage.run_store import RunStore
from softmax_gui.core.training.settings import Settings
from softmax_gui.core.training.setups import PRESETS, Setup
from softmax_gui.state import instant
from softmax_gui.state.chosen_data import ChosenData
from softmax_gui.state.current_input import CurrentInput
from softmax_gui.state.current_run import CurrentRun
from softmax_gui.state.edited_settings import EditedSettings
from softmax_gui.state.instant import InstantMode
from softmax_gui.state.library import Library, surplus
from softmax_gui.state.messages import Messages
from softmax_gui.state.task import Task
from tests.helpers import advance_to, few_digits, start, train


def test_a_task_delivers_only_its_newest_job(owner, qtbot):
    task, results, gate = Task(owner), [], threading.Event()
    task.start(lambda _: gate.wait() and "first", results.append)
    task.start(lambda _: "second", results.append)
    gate.set()
    qtbot.waitUntil(lambda: not task.busy)
    assert results == ["second"]


def test_finishing_a_task_delivers_every_waiting_outcome_in_order(owner):
    def refuse(_):
        raise UserError("refused")

    task, outcomes = Task(owner), []
    task.failed.connect(lambda text: outcomes.append(text))
    for work in (lambda _: 1, refuse, lambda _: 3):
        task.enqueue(work, outcomes.append)
    task.finish()
    assert outcomes == [1, "refused", 3]


def test_the_current_run_records_a_change_once_however_often_it_is_sent(owner, iris):
    current, training = CurrentRun(owner), start(iris)
    current.show(training.run, training.data)
    for _ in range(3):
        current.adopt(training.run.settings.changed({"l2": 0.1, "seed": 5}))
    current.stop()
    assert [event.changes for event in current.run.events] == [{"l2": 0.1}]


def test_a_run_that_was_saved_as_it_trained_gets_its_true_score(owner, iris, qtbot):
    current, training = CurrentRun(owner), start(iris)
    advance_to(training, 200)
    assert training.run.score != training.run.rescored(training.data).score
    current.show(training.run, training.data)
    qtbot.waitUntil(lambda: current.settled)
    assert current.run.score == training.run.rescored(training.data).score


def test_each_data_set_keeps_its_own_input(owner, iris, mnist):
    current = CurrentRun(owner)
    tried, flowers, digits = CurrentInput(owner, current), start(iris), start(few_digits(mnist))
    current.show(flowers.run, None)
    assert tried.given.values.tolist() == [5.8, 3, 4.3, 1.3]
    tried.set(iris.inputs[0], 0)
    current.show(digits.run, None)
    assert (tried.given.values, tried.given.label) == (None, None)
    current.show(flowers.run, None)
    assert (tried.given.values.tolist(), tried.given.label) == (iris.inputs[0].tolist(), 0)


def test_a_refused_edit_keeps_the_settings_and_says_why(owner, qtbot):
    edited = EditedSettings(owner)
    edited.set(Settings(epochs=3))
    with qtbot.waitSignal(edited.changed):
        edited.refuse("No.")
    assert (edited.values.epochs, edited.note) == (3, "No.")


def test_data_that_was_left_has_a_bookmark_until_it_is_entered_again(owner, iris):
    chosen, run, own = ChosenData(owner), start(iris).run, Setup(FileSource("own.csv"))
    chosen.enter(own)
    chosen.leave(run, run.settings)
    chosen.enter(PRESETS["iris"])
    assert (chosen.own_files, chosen.bookmarks[own.key].run_id) == ([own], run.id)
    chosen.enter(own)
    assert chosen.own_files == []


@pytest.mark.parametrize(
    ("dragging", "seconds", "is_dropped"),
    [(False, 0.1, True), (False, 6, False), (True, 6, True), ("again", 0.1, False)],
)
def test_instant_mode_drops_only_the_drafts_of_one_gesture(
    owner, iris, monkeypatch, dragging, seconds, is_dropped
):
    mode, clock = InstantMode(owner), [100.0]
    monkeypatch.setattr(instant, "time", SimpleNamespace(monotonic=lambda: clock[0]))
    before, unfinished = train(iris, epochs=1), start(iris, epochs=0)
    unfinished.advance()
    mode.set_dragging(bool(dragging))
    mode.expect_draft(before)
    assert mode.take_draft(unfinished.run) == ""
    clock[0] += seconds
    if dragging == "again":
        mode.set_dragging(False)
        mode.set_dragging(True)
    mode.expect_draft(unfinished.run)
    assert mode.take_draft(start(iris).run) == (unfinished.run.id if is_dropped else "")
    assert mode.previous is (before if is_dropped else unfinished.run)


def sized(run, megabytes):
    return replace(run, id=new_id(), history=np.broadcast_to(run.history[:1], megabytes * 62_500))


def test_large_runs_remove_only_large_ones(iris):
    run = train(iris, epochs=1)
    small, large = [replace(run, id=new_id()) for _ in range(10)], [sized(run, 58) for _ in "abc"]
    assert surplus(small + large[:2]) == []
    assert surplus(small + large) == large[:1]
    assert surplus([replace(large[0], label=Label(pinned=True)), *large[1:]]) == []


def test_the_library_says_which_run_goes_next_and_that_it_has_gone(owner, iris, monkeypatch):
    monkeypatch.setattr("softmax_gui.state.library.MOST_SMALL_RUNS", 2)
    messages, notes = Messages(owner), []
    messages.noted.connect(lambda text: notes.append(text))
    library, (first, second, third) = (
        Library(owner, messages),
        (train(iris, epochs=1) for _ in "abc"),
    )
    library.keep(first)
    assert library.next_to_go == set()
    library.keep(second)
    assert library.next_to_go == {first.id}
    library.keep(third)
    assert (list(library.runs), notes[0][:13]) == ([second.id, third.id], "Removed Run 1")


def test_any_failure_to_save_is_reported_and_tried_again(owner, iris, monkeypatch, qtbot):
    messages = Messages(owner)
    library = Library(owner, messages)
    with monkeypatch.context() as broken:
        broken.setattr(np, "savez", lambda *_, **__: 1 / 0)
        with qtbot.waitSignal(messages.warned) as noted:
            library.keep(train(iris, epochs=1))
        assert noted.args == library.flush()
        assert "Run 1 is not saved" in noted.args[0]
    assert (library.flush(), len(RunStore().load_all())) == ([], 1)
