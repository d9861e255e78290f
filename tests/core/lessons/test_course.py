"""Every claim in the built-in lessons' texts."""

import numpy as np
import pytest

from softmax_gui.core.analysis.pictures import smallest_picture_change
from softmax_gui.core.features.tables.polynomial import TERMS
from softmax_gui.core.lessons.lesson import course
from softmax_gui.core.maths.layers import Softmax
from softmax_gui.core.maths.metrics import wilson_interval
from softmax_gui.core.readers.load import load_dataset
from tests.helpers import advance_to, start

pytestmark = pytest.mark.slow


def trained(lesson, step, **changes):
    """The finished run of a step, and its score on the training rows. Both count from 1."""
    setup = course()[lesson - 1].setups[step - 1]
    training = start(load_dataset(setup.source), **setup.settings | changes)
    run = training.finish()
    return run, training.data.train.score(run.latest.parameters)


def beside(lesson, step):
    return [trained(lesson, step, **each) for each in course()[lesson - 1].steps[step - 1].beside]


def test_the_model():
    assert trained(1, 1)[0].score.accuracy > 0.95


def test_softmax():
    scores = np.array([[1.0, -2, 0.5]])
    assert Softmax().forward(scores + 5) == pytest.approx(Softmax().forward(scores))


def test_one_step(mnist):
    training = start(mnist, **course()[2].setups[1].settings)
    advance_to(training, 10)
    assert training.run.rescored(training.data).score.accuracy > 0.3


def test_the_rate():
    (low, _), (high, _), [(good, _)] = trained(4, 1), trained(4, 2), beside(4, 1)
    moved = [
        np.linalg.norm(each.latest.parameters - each.checkpoints[0].parameters)
        for each in (low, good)
    ]
    assert (low.batches, moved[0] < moved[1] / 10) == (30, True)
    assert high.score.loss > high.evaluations["loss"][0]
    assert (np.diff(np.sign(np.diff(high.history["loss"]))) != 0).sum() > 10


def test_batch_noise():
    (small, _), [(large, _)] = trained(5, 2), beside(5, 2)
    assert small.history["loss"][-50:].std() > 5 * large.history["loss"][-50:].std()
    assert small.batches == pytest.approx(64 * large.batches, rel=0.01)
    assert small.score.loss < large.score.loss / 1.5


def test_the_optimizers():
    plain = trained(6, 2)[1]
    assert all(score.loss < plain.loss / 2 for _, score in beside(6, 2))
    ends = [
        trained(6, 2, optimizer=name, epochs=3000, schedule="cosine", learning_rate=rate)[1].loss
        for name, rate in (("sgd", 2.0), ("momentum", 0.3), ("adam", 0.1))
    ]
    assert np.ptp(ends) < 0.001


def test_scaling():
    assert trained(7, 1)[1].accuracy < 0.75


def test_xor_and_spirals():
    for epochs in (100, 1000):
        run, score = trained(8, 1, epochs=epochs)
        assert max(run.score.accuracy, score.accuracy) < 0.7
    assert trained(8, 4, features="polynomial", terms=",".join(TERMS))[1].accuracy < 0.95
    assert trained(8, 4, features="rbf", epochs=1)[0].feature_map.width == 2 + 100


def test_overfitting():
    (free, on_free), (penalised, on_penalised) = trained(9, 1), trained(9, 2)
    assert (free.data.train_rows, free.feature_map.width) == (80, 2 + 80)
    assert on_free.accuracy > 0.95 > on_penalised.accuracy
    assert free.score.loss > 2 > 0.5 > penalised.score.loss
    assert penalised.score.accuracy > free.score.accuracy + 0.05


def test_fooling(mnist):
    model, picture = trained(10, 2)[0].model, mnist.inputs[60_000]
    change = smallest_picture_change(model, model.feature_map.encode(picture[None]).unscaled[0], 3)
    assert np.corrcoef(change.before, change.after)[0, 1] > 0.9


def test_judging():
    run, _ = trained(11, 1)
    low, high = wilson_interval(run.score.accuracy, run.data.test_rows)
    assert (run.score.accuracy > 0.95, run.data.test_rows, high - low > 0.04) == (True, 143, True)
    assert (round(run.data.commonest_class_accuracy, 2), run.data.classes[1]) == (0.63, "benign")
