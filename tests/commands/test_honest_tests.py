"""By default, no split flatters a model, and figures are about the class that matters."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import average_precision_score, roc_auc_score

from softmax_gui.core.analysis.display import percent_text
from softmax_gui.core.analysis.results import Areas
from softmax_gui.core.data.sources import source_for
from softmax_gui.core.data.splits import folds, hold_out_groups, validation_splits
from softmax_gui.core.maths.layers import Softmax
from softmax_gui.core.maths.metrics import design_effect
from softmax_gui.core.readers.load import load_dataset

DAYS = pd.date_range("2019-01-07", periods=480, freq="W")
TIMES = {
    "when": DAYS.strftime("%Y-%m-%d"),
    "taken": DAYS.strftime("%d/%m/%Y"),
    "week": np.arange(480),
    "year": 1900 + np.arange(480) // 6,
    "month": [f"{1980 + n // 12}-{n % 12 + 1}" for n in range(480)],
}


@pytest.fixture
def saved(tmp_path):
    def save(table):
        table.to_csv(tmp_path / "table.csv", index=False)
        return tmp_path / "table.csv"

    return save


def stretches(seed=0):
    """Eighty of six rows each. Their rows are alike, and share a label that is random."""
    random = np.random.default_rng(seed)
    x = random.normal(size=(80, 60)).repeat(6, axis=0) + random.normal(0, 0.05, (480, 60))
    table = pd.DataFrame(x.round(3)).add_prefix("x")
    return table.assign(label=random.choice(["a", "b"], 80).repeat(6))


def frauds(names=("legit", "fraud")):
    random = np.random.default_rng(0)
    is_fraud = random.random(1200) < 0.06
    x = random.normal(size=(1200, 2)) + 0.8 * is_fraud[:, None] * [1, 0]
    return pd.DataFrame({"amount": x[:, 0], "speed": x[:, 1], "label": np.take(names, is_fraud)})


@pytest.mark.parametrize(
    ("seed", "name", "layout"),
    [
        (0, "subject_id", "{}"),
        (1, "PatientID", "P{:03}"),
        (2, "ID_user", "{}"),
        (3, "subject", "s{}"),
    ],
)
def test_labels_that_are_random_for_each_subject_score_at_chance(cli, saved, seed, name, layout):
    table = stretches(seed)
    table.insert(3, name, [layout.format(n // 6) for n in range(480)])
    flags = "train", "--data", saved(table.sample(frac=1, random_state=0)), "--folds", 4, "--json"
    honest, leaky = cli(*flags).json, cli(*flags, "--no-group").json
    assert (honest["split"], honest["group"]) == ("groups", name)
    assert honest["cv_accuracy"] < 0.66 < 0.9 < leaky["cv_accuracy"]
    assert np.ptp(honest["test_accuracy_interval"]) > 0.3  # 120 independent rows would give 0.18
    assert "--no-group" in " ".join(honest["notes"])


def test_of_two_ids_the_group_is_the_one_that_the_labels_go_with(saved):
    table = stretches().assign(product_id=np.arange(480) % 37, customer_id=np.arange(480) // 6)
    assert load_dataset(source_for(str(saved(table)))).layout.group == "customer_id"


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("name", TIMES)
def test_rows_in_time_order_are_tested_on_later_rows(saved, name, step):
    table = stretches().assign(**{name: TIMES[name]})[::step]
    dataset = load_dataset(source_for(str(saved(table))))
    index = np.arange(480)
    train, test = hold_out_groups(index, dataset, 0.25, 0)
    assert len(test) == 120
    splits = (train, test), *folds(index, dataset, 4, 0), *validation_splits(train, dataset, 0)
    assert all((step * kept).max() < (step * held).min() for kept, held in splits)

    shuffled = saved(table.sample(frac=1, random_state=0))
    assert load_dataset(source_for(str(shuffled))).split == "random"


@pytest.mark.parametrize("seed", range(3))
def test_labels_that_are_random_for_each_stretch_of_time_score_at_chance(cli, saved, seed):
    flags = "train", "--data", saved(stretches(seed).assign(date=TIMES["when"])), "--folds", 4
    honest, leaky = cli(*flags, "--json").json, cli(*flags, "--json", "--split", "random").json
    assert honest["cv_accuracy"] < 0.68 < 0.9 < leaky["cv_accuracy"]
    assert "The test rows are the latest." in cli(*flags).out


def test_rows_that_share_their_result_count_as_one():
    groups, random = np.arange(3000) // 6, np.random.default_rng(0)
    assert design_effect(random.integers(2, size=500).repeat(6), groups) == pytest.approx(6)
    assert design_effect(random.integers(2, size=3000), groups) < 1.2


def test_renaming_the_classes_changes_no_figure_of_the_rare_one(cli, saved):
    keys = "test_auc", "test_average_precision", "test_recall_intervals", "cv_auc", "confusion"
    results = []
    for names in (("legit", "fraud"), ("common", "rare"), (0, 1), ("No", "Yes")):
        flags = "--data", saved(frauds(names)), "--folds", 3, "--threshold", 0.1, "--json"
        figures = cli("train", *flags).json
        assert figures["positive_class"] == str(names[1])
        results.append([figures[key] for key in keys])
    assert results[1:] == results[:-1]
    assert results[0][1] < 0.5


def test_the_positive_class_is_named_and_can_be_chosen(cli, saved):
    flags = "train", "--data", saved(frauds(("yes", "no")))
    assert "For yes, the area" in cli(*flags).out  # though it is the commoner
    assert "For no, the area" in cli(*flags, "--positive", "No").out
    assert "must be one of no, yes" in cli(*flags, "--positive", "maybe").err
    assert cli("train", "--preset", "iris", "--json").json["positive_class"] is None


@settings(max_examples=20)
@given(st.integers(0, 1000), st.integers(2, 4))
def test_areas_are_those_of_scikit_learn_also_with_ties(seed, classes):
    random = np.random.default_rng(seed)
    logits, labels = random.integers(3, size=(60, classes)) * 1.0, np.arange(60) % classes
    shares = Softmax().forward(logits.copy())
    pairs = [(labels == n, shares[:, n]) for n in range(classes == 2, classes)]
    expected = [[roc_auc_score(*pair), average_precision_score(*pair)] for pair in pairs]
    assert np.array(Areas.of(logits, labels)) == pytest.approx(np.mean(expected, axis=0))


def test_balancing_is_said_to_inflate_probabilities_and_the_threshold_is_offered_first(
    cli, saved, tmp_path
):
    table, run = saved(frauds()), tmp_path / "run.npz"
    assert "Suggested: --threshold 0.0" in cli("train", "--data", table).err
    told = (
        cli("train", "--data", table, "--balance", "--out", run).out,
        cli("predict", run, table).err,
    )
    cli("export", run, tmp_path / "run.html")
    for text in (*told, (tmp_path / "run.html").read_text("utf-8")):
        assert "probabilities of rare classes are too high" in text


def test_a_sweep_gives_areas_and_no_spread_of_one_score(cli, saved):
    table = saved(pd.concat([frauds().assign(speed=np.arange(1200) % 7 + n / 9) for n in range(6)]))
    best = cli("sweep", "--data", table, "--epochs", 3, "--vary", "l2=0.01", "--json").json["best"]
    assert best["spread"] is None
    assert best["validation_average_precision"] < 0.4 < 0.6 < best["validation_auc"]


def test_rounding_never_claims_perfection():
    shares = 1993 / 2000, 1, 1 / 2000, 0, 0.5
    assert list(map(percent_text, shares)) == ["99.7%", "100%", "0.1%", "0%", "50%"]
