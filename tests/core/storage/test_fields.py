"""In a run file, a missing field gets its default, and an unknown one is refused."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from softmax_gui.core import UserError
from softmax_gui.core.readers.load import dataset_of, load_dataset
from softmax_gui.core.runs.recording import Training
from softmax_gui.core.storage.run_file import load_run, save_run
from softmax_gui.core.training.prepare import prepare
from tests.helpers import advance_to, same_bits, start


def rewritten(path, edit):
    with np.load(path) as entries:
        arrays = dict(entries)
    edit(description := json.loads(arrays["run"].tobytes()))
    np.savez(path, **arrays | {"run": np.frombuffer(json.dumps(description).encode(), np.uint8)})
    return path


def objects_in(value):
    """Every JSON object, except the changes of an event, whose keys are optional."""
    if isinstance(value, dict):
        yield value
        value = [each for key, each in value.items() if key != "changes"]
    for each in value if isinstance(value, list) else []:
        yield from objects_in(each)


@pytest.fixture(params=["gaps", "changed-and-taught"])
def original(request):
    return Path(__file__).parent / "format1" / f"{request.param}.npz"


def test_an_unknown_field_is_named_wherever_it_is(original, tmp_path):
    save_run(load_run(original), whole := tmp_path / "whole.npz")
    with np.load(whole) as entries:
        count = len(list(objects_in(json.loads(entries["run"].tobytes()))))
    for place in range(count):
        path = shutil.copy(whole, tmp_path / "run.npz")
        rewritten(path, lambda run, place=place: list(objects_in(run))[place].update(later=0))
        with pytest.raises(UserError, match="newer Softmax GUI: “later” is unknown"):
            load_run(path)


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda run: run["pipeline"].update(type="sound"), "“sound” is unknown"),
        (lambda run: run["data"].update(kind="sound"), "damaged"),
        (lambda run: run["data"].update(kind="pictures"), "damaged"),
        (lambda run: run["pipeline"].pop("scaler"), "damaged"),
        (lambda run: run["latest"].update(batches="3"), "damaged"),
        (lambda run: run["pipeline"]["expansion"].update(low=run["history"]), "damaged"),
        (
            lambda run: run["pipeline"]["expansion"].update(step=run["latest"]["parameters"]),
            "damaged",
        ),
    ],
)
def test_what_cannot_be_filled_in_is_an_error(iris, tmp_path, edit, message):
    save_run(start(iris, features="splines").run, path := tmp_path / "run.npz")
    with pytest.raises(UserError, match=message):
        load_run(rewritten(path, edit))


def test_a_file_from_before_a_field_was_added_gets_its_default(iris, tmp_path):
    def as_before_l1(run):
        for checkpoint in (*run["checkpoints"], run["latest"]):
            del checkpoint["l1_slopes"], checkpoint["settings"]["l1"]

    advance_to(training := start(iris, epochs=5), 4)
    save_run(training.run, path := tmp_path / "run.npz")
    opened = load_run(rewritten(path, as_before_l1))
    assert same_bits(Training(opened, training.data).finish(), training.finish())


def test_a_change_of_an_unknown_setting_is_an_error(iris, tmp_path):
    training = start(iris)
    training.change({"l2": 0.1})
    save_run(training.run, path := tmp_path / "run.npz")
    rewritten(path, lambda run: run["events"][0]["changes"].update(decay=0.1))
    with pytest.raises(UserError, match="damaged"):
        load_run(path)


@pytest.mark.parametrize("shape", [(3,), (9, 9)])
def test_a_run_carries_data_that_is_only_in_memory(tmp_path, shape):
    random = np.random.default_rng(0)
    dataset = dataset_of(random.integers(256, size=(40, *shape)), ["a", "b"] * 20)
    advance_to(training := start(dataset, epochs=5), 4)
    save_run(training.run, tmp_path / "run.npz")

    opened = load_run(tmp_path / "run.npz")
    data = prepare(load_dataset(opened.data.source), opened.settings)
    assert opened.belongs_to(data)
    assert same_bits(Training(opened, data).finish(), training.finish())


def test_data_that_can_be_read_again_is_not_copied(mnist, tmp_path):
    save_run(start(mnist).run, tmp_path / "run.npz")
    assert (tmp_path / "run.npz").stat().st_size < 500_000 < mnist.inputs.nbytes / 100
