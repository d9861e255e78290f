"""Each test checks the claims in one lesson's text."""

import math

import pytest

from softmax_gui.core.training.lessons import LESSONS
from tests.helpers import train

pytestmark = pytest.mark.slow


def runs_of(name, dataset):
    runs = [train(dataset, **step.settings) for step in LESSONS[name].steps.values()]
    assert all(run.settings.schedule == "constant" for run in runs)
    return runs


def test_every_lesson_is_checked():
    assert all(f"test_{name}" in globals() for name in LESSONS)


def test_rate(mnist):
    low, high, right = runs_of("rate", mnist)
    assert 1 < low.score.loss < low.evaluations["loss"][0]
    assert high.history["loss"][-300:].mean() > math.log(10)
    assert right.score.accuracy > 0.9


def test_batch(mnist):
    small, large = runs_of("batch", mnist)
    scatter = [run.history["loss"][-run.batches // 5 :].std() for run in (small, large)]
    assert scatter[0] > 5 * scatter[1]
    assert round(small.batches / large.batches) == 64
    assert small.score.loss < large.score.loss


def test_scaling(iris):
    raw, standardised = runs_of("scaling", iris)
    assert standardised.history["loss"][-50:].mean() < raw.history["loss"][-50:].mean() / 2


def test_overfitting(mnist):
    free, penalised = runs_of("overfitting", mnist)
    assert (free.data.train_rows, free.latest.parameters.size) == (200, 7850)
    assert (free.history["accuracy"][-1000:] == 1).all()
    assert free.score.loss > 1.2 * free.evaluations["loss"].min()
    assert penalised.score.loss < 1.05 * penalised.evaluations["loss"].min()
    assert abs(penalised.model.weights).max() < abs(free.model.weights).max()


def test_features(mnist):
    pixels, aligned, directions = (1 - run.score.accuracy for run in runs_of("features", mnist))
    assert aligned < pixels / 2
    assert directions < aligned * 2 / 3
