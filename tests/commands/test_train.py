import subprocess
import sys

import numpy as np
import pytest

from softmax_gui.core.storage.run_file import load_run


def test_json_describes_the_saved_run(cli, tmp_path):
    result = cli(
        "train", "--preset", "iris", "--epochs", 20, "--json", "--out", tmp_path / "r.npz"
    ).json
    assert result["classes"] == ["setosa", "versicolor", "virginica"]
    assert (result["train_rows"], result["test_rows"], result["batches"]) == (112, 38, 140)
    assert result["test_accuracy"] == load_run(tmp_path / "r.npz").score.accuracy
    assert result["test_accuracy"] != result["train_accuracy"]


def test_training_accuracy_is_never_presented_as_test_accuracy(cli):
    assert cli("train", "--preset", "iris-tutorial", "--json").json["test_accuracy"] is None
    assert "Test" not in cli("train", "--preset", "iris-tutorial").out


def test_a_table_gets_its_epochs_and_weights_printed(cli):
    outcome = cli("train", "--data", "iris", "--epochs", 3, "--batch-size", 999)
    assert outcome.err.count("mean loss") == 3
    assert "Batch size is 112" in outcome.err
    assert all(word in outcome.out for word in ("petal width (cm)", "bias", "virginica", "Test"))


def test_a_diverging_run_says_so(cli):
    outcome = cli("train", "--preset", "iris-tutorial", "--learning-rate", 1000)
    assert "diverging. Try a lower learning rate" in outcome.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["train", "--batch-size", "0"], "from 1 to"),
        (["train", "--learning-rate", "fast"], "must be a number"),
        (["train", "--epochs", "0"], "1 or more"),
        (["train", "--data", "nowhere"], "nowhere"),
        (["train", "--data", "torchvision:CIFAR10"], "FashionMNIST"),
        (["train", "--colour"], "unrecognized"),
        (["train", "--out", "missing/run.npz"], "folder"),
        (["--learning-rate", "10", "--l2", "1"], "below 2"),
        (["--pace", "0"], "must be max or a number"),
        (["missing.npz"], "missing.npz"),
    ],
)
def test_a_mistake_is_one_message_and_status_two(cli, arguments, message):
    outcome = cli(*arguments)
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert message in outcome.err


@pytest.mark.slow
def test_training_never_imports_qt():
    program = (
        "import sys; from softmax_gui.app import main; main(['train', '--preset', 'iris']);"
        "assert 'PySide6' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program], check=True, capture_output=True)


@pytest.mark.slow
def test_the_reference_is_scored_on_the_same_rows(cli):
    result = cli("train", "--preset", "iris", "--reference", "--json").json
    assert result["reference_test_accuracy"] == result["test_accuracy"]
    assert result["reference_train_accuracy"] == result["train_accuracy"]
    assert 0 <= result["penalised_loss"] - result["reference_penalised_loss"] < 1e-4
    assert "Reference, weights" in cli("train", "--preset", "iris", "--reference").out


def test_a_wide_table_prints_only_its_largest_weights(cli, tmp_path):
    x = np.random.default_rng(0).normal(size=(400, 100))
    np.savetxt(tmp_path / "wide.csv", np.column_stack([x, x[:, 70] > 0]), "%.3f", ",")
    out = cli("train", "--data", tmp_path / "wide.csv", "--epochs", 5).out
    assert out.partition("Weights")[2].splitlines()[2].startswith("column 71 ")
    assert "70 more features" in out
