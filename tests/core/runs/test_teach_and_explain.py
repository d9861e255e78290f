from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from softmax_gui.core.analysis.explain import explain
from softmax_gui.core.runs.recording import Training
from softmax_gui.core.runs.replay import rewind
from softmax_gui.core.storage.drawings import keep_drawing
from softmax_gui.core.storage.run_file import load_run, save_run
from tests.helpers import advance_to, few_digits, same_bits, start, train

ZED = [np.array([(0, 0), (1, 0), (0, 1), (1, 1)]), np.array([(0.1, 0.5), (0.9, 0.5)])]


@pytest.fixture(scope="module")
def digits(mnist):
    return few_digits(mnist, 5000, 2000)


@pytest.mark.parametrize("batch", [100, 1570])
@pytest.mark.slow
def test_a_taught_drawing_is_learnt_for_good_and_little_is_forgotten(digits, batch, tmp_path):
    training = start(digits, features="aligned", epochs=10, batch_size=32)
    picture = training.run.feature_map.framing.from_strokes(ZED)[None]
    untaught = Training(training.run, training.data).finish()
    assert untaught.model.predict(picture) != ["7"]

    advance_to(training, batch)
    training.teach(picture, (7,))
    assert training.run.model.predict(picture) == ["7"]
    save_run(training.run, tmp_path / "run.npz")
    taught = training.finish()
    assert taught.model.predict(picture) == ["7"]
    assert taught.score.accuracy > untaught.score.accuracy - 0.01
    assert same_bits(Training(load_run(tmp_path / "run.npz"), training.data).finish(), taught)
    assert same_bits(rewind(taught, training.data, taught.batches), taught)


def test_a_slip_is_mended_by_teaching_the_drawing_again(digits):
    training = start(digits, epochs=2)
    picture = training.finish().feature_map.framing.from_strokes(ZED)[None]
    for label in (4, 7):
        training.teach(picture, (label,))
    assert training.run.model.predict_proba(picture)[0, 7] > 0.7


def test_a_new_run_uses_kept_drawings_only_when_asked(digits):
    picture = start(digits).run.feature_map.framing.from_strokes(ZED)
    keep_drawing(picture, digits, 7)
    assert not train(digits, epochs=1).events
    assert train(digits, epochs=1, use_drawings=True).model.predict(picture[None]) == ["7"]


@pytest.mark.slow
@given(
    st.sampled_from(["pixels", "aligned", "directions", None]),
    st.integers(0, 149),
    st.none() | st.integers(0, 2),
)
def test_the_parts_and_the_bias_add_up_to_the_log_odds(mnist, iris, features, number, rival):
    dataset = few_digits(mnist) if features else iris
    model = train(dataset, epochs=2, features=features or "linear").model
    one = dataset.inputs[number : number + 1]
    why, (shares,) = (
        explain(model, model.feature_map.transform(one)[0], rival),
        model.predict_proba(one),
    )
    assert why.answer == shares.argmax() != why.rival
    assert why.parts.sum() + why.bias == pytest.approx(
        np.log(shares[why.answer] / shares[why.rival]), abs=1e-9
    )
    assert why.is_near_tie == (shares[why.answer] < 1.5 * shares[why.rival])


def test_teaching_weights_that_are_about_to_overflow_keeps_them_finite(digits):
    training = start(digits)
    huge = replace(
        training.run.latest, parameters=np.sign(training.run.latest.parameters) * np.float32(3e38)
    )
    training = Training(replace(training.run, latest=huge), training.data)
    training.teach(training.run.feature_map.framing.from_strokes(ZED)[None], (7,))
    training.change({"l2": 0.0})
    assert bool(training.run.failure)
    assert training.run.latest == huge
