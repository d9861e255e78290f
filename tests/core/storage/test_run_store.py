from dataclasses import replace

from softmax_gui.core.runs.run import Label
from softmax_gui.core.storage.run_store import RunStore
from tests.helpers import advance_to, start


def test_two_windows_that_carry_on_one_run_lose_neither_version(iris, home):
    training = start(iris)
    advance_to(training, 5)
    RunStore().save(training.run)
    first, second = RunStore(), RunStore()
    for store in (first, second):
        store.load_all()
    for store, batch in ((first, 10), (second, 20)):
        advance_to(training, batch)
        store.save(training.run)
    (home / "runs/damaged.npz").write_text("oops")
    runs = RunStore().load_all()
    assert (sorted(run.batches for run in runs), len({run.id for run in runs})) == ([10, 20], 2)


def test_a_window_never_deletes_a_run_that_another_has_since_pinned(iris):
    owner, other, run = RunStore(), RunStore(), start(iris, epochs=1).finish()
    owner.save(run)
    other.load_all()
    owner.save(replace(run, label=Label(pinned=True)))
    other.delete(run.id)
    assert [each.label.pinned for each in RunStore().load_all()] == [True]
