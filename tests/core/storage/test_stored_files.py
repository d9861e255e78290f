"""Files of each format must open for good. Never regenerate them: add new ones.

expected.json holds what the program that wrote them answered for the first three rows of each run's
data: as stored, five batches earlier, and ten batches later.
"""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from softmax_gui.core.data.sources import source_for
from softmax_gui.core.lessons.lesson import course, load_lesson
from softmax_gui.core.lessons.progress import load_record
from softmax_gui.core.readers.load import load_dataset
from softmax_gui.core.runs.recording import Training
from softmax_gui.core.runs.replay import dataset_of_run, rewind
from softmax_gui.core.storage.drawings import kept_drawings
from softmax_gui.core.storage.run_file import load_run, save_run
from softmax_gui.core.storage.symbols import kept_symbols, symbols_dataset
from softmax_gui.core.training.prepare import prepare
from tests.helpers import advance_to, start

HERE = Path(__file__).parent
FORMAT_1, RELEASE_0_2 = HERE / "format1", HERE / "release-0.2.0"
EXPECTED = {
    path.parent.name: json.loads(path.read_text()) for path in sorted(HERE.glob("*/expected.json"))
}


def assert_answers(run, dataset, expected):
    shares = run.model.probabilities(dataset.inputs[:3])
    assert shares == pytest.approx(np.array(expected), abs=2e-5)


@pytest.mark.parametrize(
    ("folder", "name"), [(folder, name) for folder, runs in EXPECTED.items() for name in runs]
)
@pytest.mark.slow
def test_a_run_answers_rewinds_and_trains_on_as_it_did(folder, name, tmp_path, monkeypatch):
    monkeypatch.chdir(HERE / folder)
    expected = EXPECTED[folder][name]
    save_run(load_run(f"{name}.npz"), tmp_path / "saved again.npz")
    with np.load(f"{name}.npz") as entries:
        history = entries[json.loads(entries["run"].tobytes())["history"]]
    for run in map(load_run, (f"{name}.npz", tmp_path / "saved again.npz")):
        assert run.history.tobytes() == history.tobytes()
        data = prepare(
            dataset_of_run(run, run.data.source), run.settings, feature_map=run.feature_map
        )
        assert run.belongs_to(data)
        assert_answers(run, data.dataset, expected["stored"])
        assert_answers(rewind(run, data, run.batches - 5), data.dataset, expected["rewound"])
        advance_to(training := Training(run, data), run.batches + 10)
        assert_answers(training.run, data.dataset, expected["trained_on"])


def test_a_table_run_keeps_its_name_and_its_changes():
    run = load_run(FORMAT_1 / "beetles.npz")
    assert (run.label.name, run.batches, run.settings.optimizer) == ("Beetles", 12, "adam")
    assert [event.changes for event in run.events] == [{"optimizer": "adam", "learning_rate": 0.05}]
    shares = run.model.predict_proba({"length": [14], "weight": [None], "colour": ["red"]})
    assert shares[0] == pytest.approx([0.1675, 0.609797, 0.222703], abs=1e-5)


def test_a_taught_run_keeps_its_drawing_and_trains_to_the_end():
    run, dataset = load_run(FORMAT_1 / "pixels-8x8.npz"), load_dataset(source_for("digits-8x8"))
    (taught,) = run.events
    assert (taught.pictures.shape, taught.labels) == ((1, 8, 8), (7,))
    assert np.sort(run.model.predict_proba(dataset.inputs[5:6])[0])[-2:] == pytest.approx(
        [0.4419, 0.4427], abs=1e-3
    )
    assert run.data.fingerprint == dataset.fingerprint
    assert Training(run, prepare(dataset, run.settings)).finish().score.accuracy > 0.9


def test_drawings_are_listed_and_learnt_as_they_were(home):
    (home / "drawings").mkdir(parents=True)
    for path in FORMAT_1.glob("drawing-*.png"):
        shutil.copy(path, home / "drawings")
    _, drawing = kept_drawings()
    assert (drawing.data_name, drawing.class_name) == ("MNIST", "7")
    assert (drawing.picture.shape, drawing.picture.max()) == ((28, 28), 255)

    dataset = load_dataset(source_for("digits-8x8"))
    advance_to(training := start(dataset, use_drawings=True), 20)
    assert_answers(training.run, dataset, EXPECTED["format1"]["with-kept-drawing"]["stored"])


def test_a_run_keeps_its_homework_and_its_test_of_familiarity():
    (entry,) = load_run(HERE / "format2/points-polynomial.npz").homework.entries
    assert (entry.text, entry.answer) == ("Why?", "因为 x·y")
    run = load_run(HERE / "format2/digits-styles.npz")
    shapes = run.feature_map.similarity_features(run.feature_map.transform(run.events[0].pictures))
    assert run.familiarity.distances(shapes, np.array([5])) == pytest.approx([0.536], abs=0.005)


@pytest.fixture
def home_of_0_2(home):
    shutil.copytree(RELEASE_0_2 / "home", home)


def test_symbols_are_the_data_that_they_were(home_of_0_2, tmp_path):
    dataset = symbols_dataset([(each.picture, each.class_name) for each in kept_symbols()])
    assert (dataset.classes, len(dataset.labels)) == (("tick", "十", "a/b"), 9)
    stored = load_run(RELEASE_0_2 / "symbols.npz").data
    assert (stored.fingerprint, stored.classes) == (dataset.fingerprint, dataset.classes)
    save_run(start(dataset).run, path := tmp_path / "run.npz")
    assert load_run(path).data.classes == dataset.classes


@pytest.mark.parametrize(
    ("name", "kind"),
    [("frame", "tables"), ("arrays", "pictures"), ("moons", "points"), ("symbols", "symbols")],
)
def test_a_run_of_format_2_knows_its_kind(name, kind):
    summary = load_run(RELEASE_0_2 / f"{name}.npz").data
    assert summary.kind == summary.source.dataset.kind == kind


def test_a_taught_drawing_is_learnt_as_it_was(home_of_0_2):
    stored = load_run(RELEASE_0_2 / "taught.npz")
    training = start(load_dataset(source_for("digits-8x8")), **vars(stored.first_settings))
    (taught,) = training.run.events
    assert taught.labels == (5,)
    assert np.array_equal(taught.pictures, stored.events[0].pictures)


@pytest.mark.parametrize(
    ("name", "view"),
    [("clinics", "roc"), ("painted", "boundary"), ("moons", "landscape"), ("tints", "why")],
)
def test_a_saved_lesson_sets_up_the_run_that_it_was_saved_from(name, view):
    lesson, stored = (
        load_lesson(RELEASE_0_2 / f"{name}.toml"),
        load_run(RELEASE_0_2 / f"{name}.npz"),
    )
    ((step,), (setup,)) = lesson.steps, lesson.setups
    assert (step.view, step.question) == (view, "What do you see?")
    run = start(load_dataset(setup.source), **setup.settings).run
    assert (run.data.fingerprint, run.data.test_counts) == (
        stored.data.fingerprint,
        stored.data.test_counts,
    )
    assert run.settings == stored.first_settings


def test_progress_keeps_its_answers_and_goals(home_of_0_2):
    own = load_lesson(RELEASE_0_2 / "iris.toml")
    (entry,) = load_record(own).homework(own).entries
    assert entry.answer == "Petals matter.\nSepals do not."

    (lesson,) = (each for each in course() if each.title == "XOR and features")
    record = load_record(lesson)
    assert (record.step, record.is_seen) == (1, True)
    assert record.homework(lesson) == load_run(RELEASE_0_2 / "painted.npz").homework
