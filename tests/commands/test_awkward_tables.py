"""One table with every awkward kind of column, through every way out of a model."""

import re
import subprocess
import sys

import numpy as np
import onnx
import pandas as pd
import pytest

from softmax_gui.core import load_model
from softmax_gui.core.readers.load import load_dataset
from softmax_gui.core.storage.run_file import load_run
from tests.commands.test_model_out import exported, rows_of, shares_in
from tests.systems import onnx_session
from tests.tables import TREE_HEADER, awkward_rows, save, trees


@pytest.fixture
def run_file(cli, tmp_path):
    table = save(tmp_path / "trees.csv", awkward_rows())
    outcome = cli(
        "train",
        "--data",
        table,
        "--missing",
        "-1",
        "--epochs",
        30,
        "--out",
        tmp_path / "run.npz",
        "--json",
    )
    assert {
        "girth was missing",
        "height was missing",
        "town = (rare)",
        "when weekday = Monday",
    } < set(outcome.json["features"])
    assert all(note in outcome.err for note in outcome.json["notes"])
    assert list(load_run(tmp_path / "run.npz").data.notes) == outcome.json["notes"] != []
    return tmp_path / "run.npz"


def test_training_predict_python_and_onnx_agree(cli, run_file, tmp_path):
    as_written = {"keep_default_na": False, "na_values": [""]}  # or "NA" would become a gap
    run, frame = load_run(run_file), pd.read_csv(tmp_path / "trees.csv", **as_written)
    expected = pytest.approx(
        run.model.probabilities(load_dataset(run.data.source).inputs), abs=1e-5
    )
    assert shares_in(rows_of(cli("predict", run_file, tmp_path / "trees.csv").out)) == expected
    assert run.model.predict_proba(frame) == expected
    assert (
        run.model.predict_proba(frame.assign(when=pd.to_datetime(frame["when"], format="mixed")))
        == expected
    )

    cli("export", run_file, tmp_path / "run.onnx")
    onnx.checker.check_model(onnx.load(tmp_path / "run.onnx"), full_check=True)
    feed = {name: frame[[name]].to_numpy(np.float32) for name in ("girth", "height")}
    feed |= {name: frame[[name]].fillna("").to_numpy(object) for name in ("town", "place", "when")}
    assert onnx_session(tmp_path / "run.onnx").run(None, feed)[0] == expected


@pytest.mark.parametrize("size", [1e-40, 1e60])
def test_onnx_agrees_on_values_beyond_a_floats_range(cli, tmp_path, size):
    rows = [[row[0] * size, *row[1:]] for row in trees()]
    cli(
        "train",
        "--data",
        save(tmp_path / "a.csv", [TREE_HEADER, *rows]),
        "--out",
        tmp_path / "run.npz",
    )
    inputs = np.array([row[:2] for row in rows])
    shares, _ = exported(cli, tmp_path / "run.npz").run(None, {"input": inputs})
    assert shares == pytest.approx(load_model(tmp_path / "run.npz").predict_proba(inputs), abs=1e-5)


def test_saved_csv_files_are_marked_for_excel_unless_they_are_ascii(cli, run_file, tmp_path):
    cli("export", run_file, tmp_path / "weights.csv")
    cli("export", run_file, tmp_path / "history.csv", "--history")
    with (tmp_path / "answers.csv").open("wb") as out:
        command = [sys.executable, "-m", "softmax_gui", "predict", run_file, tmp_path / "trees.csv"]
        subprocess.run(command, stdout=out, stderr=subprocess.PIPE, check=True)
    starts = [
        (tmp_path / f"{name}.csv").read_text("utf-8")[:6]
        for name in ("weights", "answers", "history")
    ]
    assert starts == ["\ufeffclass", "\ufeffinput", "batch,"]


def test_a_run_that_stops_short_says_what_to_do(cli, tmp_path):
    rows = [[row[0], 1000 * row[1], row[2]] for row in trees(300)]
    arguments = "train", "--data", save(tmp_path / "a.csv", [TREE_HEADER, *rows]), "--epochs", 100
    assert re.search(
        "far from the best.*--scaling standardise", cli(*arguments, "--scaling", "none").err
    )
    assert "far from" not in cli(*arguments).err
    assert re.search(
        "far from the best.*--epochs", cli(*arguments, "--epochs", 1, "--batch-size", 100).err
    )
