"""Files of every format version must open for good. Never regenerate them: add new ones."""

import shutil
from pathlib import Path

import numpy as np
import pytest

from softmax_gui.core import DataSource, Training, kept_drawings, load_dataset, load_run, prepare
from softmax_gui.core.runs.run_file import VERSION

STORED = Path(__file__).parent / "stored"


def test_every_version_has_its_files():
    assert {path.name.split("-")[0] for path in STORED.iterdir()} == {
        f"v{n + 1}" for n in range(VERSION)
    }


def test_version_1_table():
    run = load_run(STORED / "v1-table.npz")
    assert (run.label.name, run.batches, run.settings.optimizer) == ("Beetles", 12, "adam")
    assert [event.changes for event in run.events] == [{"optimizer": "adam", "learning_rate": 0.05}]
    shares = run.model.predict_proba({"length": [14], "weight": [None], "colour": ["red"]})
    assert shares[0] == pytest.approx([0.1675, 0.609797, 0.222703], abs=1e-5)


def test_version_1_pictures_still_train_on():
    run, dataset = load_run(STORED / "v1-pictures.npz"), load_dataset(DataSource("digits-8x8"))
    (taught,) = run.events
    assert (taught.pictures.shape, taught.labels) == ((1, 8, 8), (7,))
    assert np.sort(run.model.predict_proba(dataset.inputs[5:6])[0])[-2:] == pytest.approx(
        [0.4419, 0.4427], abs=1e-3
    )
    assert run.data.fingerprint == dataset.fingerprint
    assert Training(run, prepare(dataset, run.settings)).finish().score.accuracy > 0.9


def test_version_1_drawing(home):
    (home / "drawings").mkdir(parents=True)
    shutil.copy(STORED / "v1-drawing.png", home / "drawings")
    (drawing,) = kept_drawings()
    assert (drawing.data_name, drawing.class_name) == ("MNIST", "7")
    assert (drawing.picture.shape, drawing.picture.max()) == ((28, 28), 255)
