"""A kind of input that the app does not know works through its feature map and presenter alone."""

import sys
import threading

import numpy as np
import pytest
from PySide6.QtTest import QTest
from scipy.sparse import csc_array, csr_array

from softmax_gui.core.analysis.cross_validation import CrossValidation
from softmax_gui.core.analysis.reference import fit_reference
from softmax_gui.core.analysis.sweeps import Sweep
from softmax_gui.core.export.exports import export_run
from softmax_gui.core.features.kinds import KINDS, Kind
from softmax_gui.core.storage.run_file import load_run, save_run
from softmax_gui.core.training.setups import Setup
from softmax_gui.ui.kinds.input_controls import InputControls
from softmax_gui.ui.kinds.presenter import presenter_for
from tests import words
from tests.helpers import start
from tests.ui.user import VIEW_TITLES

MOST_DENSE_ROWS = 10


@pytest.fixture
def texts(monkeypatch):
    """Fails the test if more than a few of its rows are made dense."""
    monkeypatch.setitem(KINDS, "words", Kind("words", words.WordFeatures))
    monkeypatch.setitem(sys.modules, "softmax_gui.ui.kinds.words", words)
    shapes = []
    for matrix in (csr_array, csc_array):

        def toarray(self, *arguments, plain=matrix.toarray, **named):
            shapes.append(self.shape)
            return plain(self, *arguments, **named)

        monkeypatch.setattr(matrix, "toarray", toarray)
    yield words.texts()
    assert not [each for each in shapes if words.WIDTH in each and min(each) > MOST_DENSE_ROWS]


@pytest.fixture
def writer(texts, user):
    user.controller.data.load(Setup(texts.source, {"epochs": 3}))
    user.settle()
    return user.train_to_the_end()


@pytest.mark.parametrize("name", KINDS)
def test_every_kind_has_a_presenter_with_an_input(name):
    assert issubclass(presenter_for(KINDS[name]).input, InputControls)


def test_sparse_rows_are_trained_on_analysed_stored_and_exported(texts, tmp_path):
    training = start(texts, epochs=5)
    run, data = training.finish(), training.data
    assert run.score.accuracy > 0.99
    assert CrossValidation.of(texts, run.settings, 3).mean("accuracy") > 0.99
    assert fit_reference(data, run.settings).solution.scored.accuracy > 0.99
    trials = Sweep(data, run.settings, {"l2": [1e-4, 1e-2]}, 1, False).run()
    assert min(each.mean("accuracy") for each in trials) > 0.99

    save_run(run, tmp_path / "run.npz")
    assert list(load_run(tmp_path / "run.npz").model.predict(["rice soup", "fog"])) == [
        "food",
        "sky",
    ]
    for kind in ("report", "coefficients", "predictions"):
        export_run(run, kind, tmp_path / kind, data)
        assert "sport" in (tmp_path / kind).read_text("utf-8")


@pytest.mark.slow
def test_every_view_shows_sparse_rows(writer):
    QTest.keyClicks(writer.window.try_panel.controls.edit, "goal team")
    assert writer.answer == "sport"
    for title in VIEW_TITLES:
        view = writer.open_view(title)
        view.grab()
        assert view.sentence.text(), title


def test_features_are_computed_once_on_another_thread_and_the_newest_waits(writer, monkeypatch):
    seen, may_go_on, transform = [], threading.Event(), words.WordFeatures.transform

    def slow(self, inputs):
        seen.append((str(inputs[0]), threading.current_thread() is threading.main_thread()))
        assert may_go_on.wait(30)
        return transform(self, inputs)

    monkeypatch.setattr(words.WordFeatures, "transform", slow)
    QTest.keyClicks(writer.window.try_panel.controls.edit, "rain")
    may_go_on.set()
    writer.settle()
    writer.menu("Continue")
    writer.settle()
    assert writer.answer == "sky"
    assert seen == [("r", False), ("rain", False)]
    assert np.array_equal(writer.controller.state.input.ready.values, "rain")
