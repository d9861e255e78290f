"""Groups, folds, the threshold and test predictions, from a file to an export."""

import io

import numpy as np
import pandas as pd
import pytest

from softmax_gui.core.runs.replay import data_of_run
from softmax_gui.core.storage.run_file import load_model, load_run
from tests.systems import onnx_session


@pytest.fixture
def visits(tmp_path):
    """Patients' outcomes are random, but each patient's visits are alike."""
    random = np.random.default_rng(0)
    x = random.normal(size=(40, 30)).repeat(6, axis=0) + random.normal(0, 0.05, (240, 30))
    table = pd.DataFrame(x).add_prefix("m")
    table.insert(0, "patient", [f"P{n // 6}" for n in range(240)])
    table["ill"] = random.integers(2, size=40).repeat(6)
    table.to_csv(tmp_path / "visits.csv", index=False)
    return tmp_path / "visits.csv"


def test_a_group_stays_on_one_side_of_every_split(cli, visits, tmp_path):
    flags = "--data", visits, "--epochs", 30, "--json"
    leaky = cli("train", *flags, "--folds", 4, "--no-group").json
    honest = cli(
        "train", *flags, "--folds", 4, "--group", "patient", "--out", tmp_path / "run.npz"
    ).json
    assert leaky["cv_accuracy"] > 0.95 > 0.75 > honest["cv_accuracy"]
    assert not any("patient" in name for name in honest["features"])
    assert (
        cli("sweep", *flags, "--group", "patient", "--vary", "l2=0.01").json["best"][
            "validation_accuracy"
        ]
        < 0.8
    )

    data = data_of_run(load_run(tmp_path / "run.npz"))
    assert not set(data.train.index // 6) & set(data.test.index // 6)
    assert "both the target and the group" in cli("train", *flags, "--group", "ill").err


def test_training_rows_of_a_group_in_the_test_file_are_left_out(cli, visits, tmp_path):
    table = pd.read_csv(visits)
    table[:200].to_csv(visits, index=False)
    table[200:].to_csv(tmp_path / "test.csv", index=False)
    flags = "--test-data", tmp_path / "test.csv", "--group", "patient", "--epochs", 1, "--json"
    result = cli("train", "--data", visits, *flags).json
    assert (result["train_rows"], result["test_rows"]) == (198, 40)


def test_the_threshold_belongs_to_the_model_everywhere(cli, visits, tmp_path):
    run, out = tmp_path / "run.npz", tmp_path / "out.csv"
    flags = "--ignore", "patient", "--l2", 1, "--threshold", 0.6, "--out", run, "--json"
    result = cli("train", "--data", visits, *flags).json
    table, model = pd.read_csv(visits), load_model(run)
    shares = model.predict_proba(table)[:, 1]
    expected = (shares > 0.6).astype(int)
    assert (expected != (shares > 0.5)).sum() > 20

    assert (model.predict(table).astype(int) == expected).all()
    assert (pd.read_csv(io.StringIO(cli("predict", run, visits).out)).prediction == expected).all()
    cli("export", run, tmp_path / "model.onnx")
    inputs = {"input": table.filter(regex=r"m\d").to_numpy("float32")}
    assert (
        onnx_session(tmp_path / "model.onnx").run(None, inputs)[1].astype(int) == expected
    ).all()
    for labels in (table.ill, table.ill.astype(float), table.ill.astype(str).tolist()):
        assert model.score(table, labels) == (expected == table.ill).mean()

    assert cli("export", run, out, "--predictions").status == 0
    listed = pd.read_csv(out)
    rows = listed.input - 2  # after the header, and from 1
    assert (listed.true == table.ill[rows].to_numpy()).all()
    assert (listed.prediction == expected[rows]).all()
    assert pd.crosstab(listed.true, listed.prediction).to_numpy().tolist() == result["confusion"]
    is_right = listed.true == listed.prediction
    assert is_right.is_monotonic_increasing
    assert listed.p_1.where(listed.prediction == 1, listed.p_0)[~is_right].is_monotonic_decreasing
    low, high = result["test_accuracy_interval"]
    assert low < result["test_accuracy"] == pytest.approx(is_right.mean())
    assert high < 1
