"""Every way out of a model gives the same probabilities."""

import csv
import io

import numpy as np
import onnx
import pandas as pd
import pytest
from scipy.special import expit

from softmax_gui.core import UserError, load_model
from softmax_gui.core.storage.run_file import load_run, save_run
from tests.helpers import few_digits, train
from tests.systems import onnx_session
from tests.tables import HEADER, beetles, save

NEW = [
    ["colour", "ref", "weight", "LENGTH"],
    ["RED", "007", "", 10.2],
    ["blue", "=1+1", 2400, 17.5],
]


@pytest.fixture
def run_file(cli, tmp_path):
    table = save(tmp_path / "beetles.csv", [HEADER, *beetles()])
    assert cli("train", "--data", table, "--epochs", 30, "--out", tmp_path / "run.npz").status == 0
    return tmp_path / "run.npz"


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


def shares_in(rows):
    return np.array(
        [[float(cell) for name, cell in row.items() if name.startswith("p_")] for row in rows]
    )


def exported(cli, run_file):
    assert cli("export", run_file, run_file.with_suffix(".onnx")).status == 0
    graph = onnx.load(run_file.with_suffix(".onnx"))
    onnx.checker.check_model(graph, full_check=True)
    assert graph.ir_version == 7
    return onnx_session(run_file.with_suffix(".onnx"))


def test_a_table_is_scored_alike_by_predict_python_and_onnx(cli, run_file, tmp_path):
    outcome = cli("predict", run_file, save(tmp_path / "new.csv", NEW), "--keep", "ref")
    rows = rows_of(outcome.out)
    assert [(row["input"], row["prediction"], row["ref"]) for row in rows] == [
        ("2", "Käfer", "007"),
        ("3", "wasp", "'=1+1"),
    ]
    assert "colour: training never saw blue" in outcome.err

    model, frame = load_model(run_file), pd.read_csv(tmp_path / "new.csv")
    for inputs in (frame, frame.to_dict("records"), [[10.2, None, "red"], [17.5, 2400, "blue"]]):
        with pytest.warns(UserWarning, match="never saw blue"):
            assert model.predict_proba(inputs) == pytest.approx(shares_in(rows), abs=1e-7)

    feed = {
        "length": np.float32([[10.2], [17.5]]),
        "weight": np.float32([[np.nan], [2400]]),
        "colour": [["RED"], ["blue"]],
    }
    shares, labels = exported(cli, run_file).run(None, feed)
    assert shares == pytest.approx(shares_in(rows), abs=1e-5)
    assert labels.tolist() == ["Käfer", "wasp"]


def test_missing_columns_are_named(cli, run_file, tmp_path):
    outcome = cli("predict", run_file, save(tmp_path / "new.csv", [row[:2] for row in NEW]))
    assert (outcome.status, outcome.out) == (2, "")
    assert "lacks these columns: length, weight" in outcome.err
    with pytest.raises(UserError, match="missing: length, weight"):
        load_model(run_file).predict({"colour": ["red"]})


@pytest.mark.parametrize("shift", [0, 1.7e9])
def test_a_table_of_numbers_is_one_onnx_input(cli, iris, tmp_path, shift):
    rows = np.column_stack([iris.inputs + shift, iris.labels]).tolist()
    cli("train", "--data", save(tmp_path / "a.csv", rows), "--out", tmp_path / "run.npz")
    scored = cli(
        "predict", tmp_path / "run.npz", save(tmp_path / "b.csv", [row[:4] for row in rows])
    )
    inputs = (iris.inputs + shift).astype(np.float64 if shift else np.float32)
    shares, _ = exported(cli, tmp_path / "run.npz").run(None, {"input": inputs})
    assert shares == pytest.approx(shares_in(rows_of(scored.out)), abs=1e-5)


def test_pixels_are_scored_alike_from_arrays_tables_and_onnx(cli, mnist, tmp_path):
    run, images = train(few_digits(mnist), epochs=3, scaling="standardise"), mnist.inputs[-20:]
    save_run(run, tmp_path / "run.npz")
    table = save(
        tmp_path / "test.csv", [[f"pixel{n}" for n in range(784)], *images.reshape(20, -1).tolist()]
    )
    pd.read_csv(table).sort_index(axis=1).to_csv(table, index=False)
    expected = pytest.approx(run.model.predict_proba(images), abs=1e-5)
    assert shares_in(rows_of(cli("predict", tmp_path / "run.npz", table).out)) == expected
    assert (
        exported(cli, tmp_path / "run.npz").run(None, {"input": images.astype(np.float32)})[0]
        == expected
    )


def test_computed_features_are_sent_to_load_model(cli, mnist, tmp_path):
    save_run(train(few_digits(mnist), epochs=1, features="aligned"), tmp_path / "run.npz")
    outcome = cli("export", tmp_path / "run.npz", tmp_path / "a.onnx")
    assert outcome.status == 2
    assert "load_model" in outcome.err
    assert not (tmp_path / "a.onnx").exists()


def test_two_classes_export_one_row_of_log_odds_in_original_units(cli, tmp_path):
    rows = [[row[1], row[2], -1 if row[4] == "moth" else "@home"] for row in beetles()]
    table = save(tmp_path / "a.csv", [["=length", "weight", "label"], *rows])
    result = cli("train", "--data", table, "--out", tmp_path / "run.npz", "--json").json
    assert result["commonest_class_accuracy"] == pytest.approx(2 / 3)
    assert result["test_balanced_accuracy"] <= result["test_accuracy"]
    cli("export", tmp_path / "run.npz", tmp_path / "c.csv")
    (row,) = rows_of((tmp_path / "c.csv").read_text())
    assert list(row) == ["class", "intercept", "'=length", "weight"]
    assert row["class"] == "'-1 vs @home"
    odds = float(row["intercept"]) + 12 * float(row["'=length"]) + 2600 * float(row["weight"])
    assert expit(odds) == pytest.approx(
        load_model(tmp_path / "run.npz").predict_proba([[12, 2600]])[0, 1]
    )
    assert {
        each["prediction"] for each in rows_of(cli("predict", tmp_path / "run.npz", table).out)
    } <= {"-1", "'@home"}


def test_the_history_has_every_batch(cli, run_file, tmp_path):
    cli("export", run_file, tmp_path / "h.csv", "--history")
    history, run = pd.read_csv(tmp_path / "h.csv"), load_run(run_file)
    assert history["loss"].to_numpy() == pytest.approx(run.history["loss"])
    assert history.iloc[-1][["batch", "epoch", "test_accuracy"]].tolist() == pytest.approx(
        [90, 30, run.score.accuracy]
    )


def test_a_headerless_file_is_matched_to_the_training_files_layout_or_refused(cli, tmp_path):
    rows = [[row[4], 7, *row[1:4]] for row in beetles()]
    cli(
        "train",
        "--data",
        save(tmp_path / "a.csv", rows),
        "--target",
        1,
        "--out",
        tmp_path / "run.npz",
    )
    outcomes = [
        cli(
            "predict", tmp_path / "run.npz", save(tmp_path / "b.csv", [row[first:] for row in rows])
        )
        for first in range(4)
    ]
    assert outcomes[0].out == outcomes[1].out == outcomes[2].out != ""
    assert outcomes[3].status == 2
    assert "no header and 2 columns" in outcomes[3].err


def test_the_training_files_decimal_mark_settles_what_a_new_file_leaves_open(cli, tmp_path):
    lines = [f"{1 + n % 2}.{n:03};{n},5;{'big' if n % 2 else 'small'}" for n in range(40)]
    (tmp_path / "a.csv").write_text("\n".join(["grams;x;label", *lines]))
    (tmp_path / "b.csv").write_text("grams;x\n2.020;20\n")
    cli("train", "--data", tmp_path / "a.csv", "--out", tmp_path / "run.npz")
    assert (
        rows_of(cli("predict", tmp_path / "run.npz", tmp_path / "b.csv").out)[0]["prediction"]
        == "big"
    )
    assert load_model(tmp_path / "run.npz").predict({"grams": "2.020", "x": 20}) == ["big"]


def test_pixels_that_stop_at_one_are_refused(mnist):
    with pytest.raises(UserError, match="Multiply them by 255"):
        train(few_digits(mnist), epochs=1).model.predict(mnist.inputs[:5] // 255)


def test_each_dict_is_matched_by_its_own_keys(run_file):
    model, row = load_model(run_file), {"length": 18, "weight": 2500, "colour": "red"}
    shares = model.predict_proba([row, {name.title(): cell for name, cell in row.items()}])
    assert shares[0].tolist() == shares[1].tolist()
    with pytest.raises(UserError, match="missing: length"):
        model.predict([row, {"lenght": 18, "weight": 2500, "colour": "red"}])


def test_values_in_other_units_are_pointed_out(cli, run_file, tmp_path):
    in_kilograms = [[*row[:2], row[2] / 1000, *row[3:]] for row in beetles()]
    outcome = cli("predict", run_file, save(tmp_path / "new.csv", [HEADER, *in_kilograms]))
    assert outcome.err.startswith("weight: most values are outside the training range")
    assert not cli("predict", run_file, tmp_path / "beetles.csv").err


def test_nothing_is_written_over_data(cli, run_file, tmp_path):
    table, arrays = tmp_path / "beetles.csv", tmp_path / "arrays.npz"
    np.savez(arrays, x=np.eye(2), y=[0, 1])
    before = table.read_bytes(), arrays.read_bytes()
    for arguments in (
        ("train", "--data", table, "--out", table),
        ("train", "--preset", "iris", "--out", arrays),
        ("export", run_file, table),
    ):
        outcome = cli(*arguments)
        assert outcome.status == 2
        assert "Choose another name" in outcome.err
    assert (table.read_bytes(), arrays.read_bytes()) == before


def test_the_classic_iris_file_is_scored_by_the_built_in_run(cli, iris, tmp_path):
    save_run(train(iris), tmp_path / "run.npz")
    rows = [[*row, "Iris-setosa"] for row in iris.inputs[:5].tolist()]
    outcome = cli("predict", tmp_path / "run.npz", save(tmp_path / "iris.data", rows))
    assert [row["prediction"] for row in rows_of(outcome.out)] == ["setosa"] * 5


def test_flags_that_would_be_ignored_are_refused(cli, run_file, tmp_path):
    both = cli("export", run_file, tmp_path / "out.csv", "--history", "--predictions")
    assert both.status == 2
    assert "--history" in both.err
    assert "has its own data and settings" in cli(run_file, "--epochs", 5).err
