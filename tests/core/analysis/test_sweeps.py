from dataclasses import replace

import joblib
import numpy as np
import pytest

from softmax_gui.core import UserError, best_of, sweep
from softmax_gui.core.analysis.sweeps import Sweep
from softmax_gui.core.data.splits import validation_splits
from softmax_gui.core.support.progress import Cancelled
from softmax_gui.core.training.defaults import set_up
from tests.helpers import few_digits
from tests.systems import IS_WINE

VARY = {"learning_rate": [1e-5, 0.5, 1e4], "l2": [0.0, 0.01]}


def sweep_of(dataset, vary, repeats=1, **chosen):
    return Sweep(*set_up(dataset, chosen), vary, repeats, keep_rate=False)


def test_trials_match_those_run_one_by_one_and_divergence_stops_nothing(mnist):
    digits = few_digits(mnist, 8000)
    trials = sweep_of(digits, VARY, repeats=2, epochs=1).run()
    with joblib.parallel_config("sequential"):
        assert trials == sweep_of(digits, VARY, repeats=2, epochs=1).run()
    assert [each.diverged for each in trials] == [False] * 4 + [True] * 2
    assert best_of(trials).values == {"learning_rate": 0.5, "l2": 0.0}
    assert len({each.loss for each in trials[2].scores}) == 2


@pytest.mark.filterwarnings("ignore")
@pytest.mark.slow
@pytest.mark.skipif(IS_WINE, reason="Dask waits for Windows' coarse clock, which Wine lacks")
def test_a_dask_cluster_runs_the_trials_with_the_same_results():
    from distributed import Client, get_task_stream

    local = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "n_workers": 2,
        "threads_per_worker": 1,
    }
    with (
        Client(**local) as client,
        joblib.parallel_config("dask"),
        get_task_stream(client) as tasks,
    ):
        trials = sweep("iris", VARY, epochs=5)
    assert len(tasks.data) >= 5
    assert trials == sweep("iris", VARY, epochs=5)


def test_test_rows_have_no_say(iris):
    data, _ = set_up(iris, {})
    spoilt = iris.inputs.copy()
    spoilt[data.test.index] = 99
    vary = {"scaling": ["none", "standardise"], "optimizer": ["sgd", "adam"]}
    trials = sweep_of(iris, vary, epochs=20).run()
    assert trials == sweep_of(replace(iris, inputs=spoilt), vary, epochs=20).run()
    assert len({each.settings.learning_rate for each in trials}) == 4


def test_a_small_table_is_cross_validated(iris):
    train = set_up(iris, {})[0].train.index
    splits = validation_splits(train, iris, 0)
    assert sorted(np.concatenate([held for _, held in splits])) == train.tolist()
    assert all(sorted([*kept, *held]) == train.tolist() for kept, held in splits)
    assert all(np.ptp(np.bincount(iris.labels[held])) <= 1 for _, held in splits)


def test_uneven_classes_are_judged_by_balanced_accuracy(iris):
    random = np.random.default_rng(0)
    labels = (random.random(2000) < 0.05).astype(int)
    rare = replace(
        iris,
        inputs=random.normal(size=(2000, 4)) + labels[:, None] / 2,
        labels=labels,
        classes=("a", "b"),
    )
    plain, balanced = trials = sweep_of(rare, {"balance": [False, True]}, epochs=10).run()
    assert plain.mean("accuracy") > balanced.mean("accuracy")
    assert best_of(trials) is balanced


def test_cancelling_ends_a_long_trial_and_keeps_the_finished_ones(iris):
    arrived = []

    def cancel_after_one(*_):
        if arrived:
            raise Cancelled

    with pytest.raises(Cancelled):
        sweep_of(iris, {"learning_rate": [0.1, 1e6]}, epochs=1_000_000).run(
            cancel_after_one, arrived.append
        )
    assert [each.values for each in arrived] == [{"learning_rate": 1e6}]


@pytest.mark.parametrize(
    ("vary", "message"),
    [
        ({"seed": [1]}, "cannot be varied"),
        ({"l2": []}, "one value or more"),
        ({"l2": [-1]}, "from 0"),
        ({"epochs": [0]}, "cannot be 0"),
    ],
)
def test_a_bad_grid_is_refused(vary, message):
    with pytest.raises(UserError, match=message):
        sweep("iris", vary)


def test_the_rate_gives_way_to_a_large_l2():
    assert not any(each.diverged for each in sweep("iris", {"l2": [0.01, 100]}, epochs=2))


def test_varying_momentum_uses_the_momentum_optimizer():
    trials = sweep("iris", {"momentum": [0, 0.9]}, epochs=2)
    assert trials[0].mean("loss") != trials[1].mean("loss")


def test_full_batches_that_are_shared_give_what_each_would_alone():
    settings = {"batch_size": 999, "epochs": 5}
    together = sweep("iris", {"learning_rate": [0.1, 0.2, 0.3, 0.4]}, **settings)
    assert together[3].scores == sweep("iris", {"learning_rate": [0.4]}, **settings)[0].scores


def test_arrays_give_the_trials_that_the_same_data_does_by_name(iris):
    by_name, from_arrays = (
        [trial.merit for trial in sweep(data, {"l2": [0.001, 0.3]}, epochs=5)]
        for data in ("iris", (iris.inputs, iris.labels))
    )
    assert by_name == from_arrays


def test_a_sweep_is_refused_if_no_group_can_be_held_out(tmp_path):
    """Each group has the only rows of some class, and every class must keep a row."""
    rows = [f"{n * n % 41},{n // 10},{'common' if n % 10 < 5 else n // 10}" for n in range(50)]
    (path := tmp_path / "sites.csv").write_text("\n".join(["size,site,class", *rows]))
    with pytest.raises(UserError, match="too few training rows"):
        sweep(path, {"l2": [0.1]}, group="site", epochs=1)
