"""What the views are drawn from."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.special import softmax
from sklearn.decomposition import PCA
from sklearn.metrics import silhouette_score

from softmax_gui.core.analysis import reference
from softmax_gui.core.analysis.one_step import follow_update
from softmax_gui.core.analysis.planes import ComponentPlane
from softmax_gui.core.analysis.reference import evaluate, fit_reference
from softmax_gui.core.analysis.tables.planes import ColumnPlane, principal_plane
from softmax_gui.core.runs import recording
from softmax_gui.core.runs.replay import rewind
from softmax_gui.core.support.progress import Cancelled
from tests.helpers import advance_to, few_digits, same_bits, start


def test_a_step_can_be_checked_by_hand_and_is_the_one_that_is_made(iris):
    training = start(iris)
    advance_to(training, 4)
    step, before = follow_update(training.run, training.data), training.run.model
    errors = softmax(step.x @ before.weights.T + before.bias, axis=1) - np.eye(3)[step.labels]
    gradient = np.append(
        errors.T @ step.x / 16 + step.settings.l2 * before.weights, errors.mean(axis=0)
    )
    assert step.errors == pytest.approx(errors, abs=1e-6)
    assert step.gradient == pytest.approx(gradient, abs=1e-6)
    assert step.after == pytest.approx(step.before - step.rate * gradient, abs=1e-6)
    training.advance(1)
    assert (step.after == training.run.latest.parameters).all()
    assert step.losses[:, 1].mean() == pytest.approx(training.run.history["loss"][-1])
    early = follow_update(finished := training.finish(), training.data)
    assert (early.number, early.is_past) == (5, True)
    assert (early.after == rewind(finished, training.data, 5).latest.parameters).all()


@pytest.mark.parametrize("components", [False, True])
def test_regions_show_what_the_form_would_answer(iris, components):
    training = start(iris)
    model = training.finish().model
    held = model.feature_map.encode(iris.inputs[70:71])
    plane = principal_plane(training.data) if components else ColumnPlane(model.feature_map, (3, 0))
    xs, ys = np.linspace(-2, 3, 7), np.linspace(-1, 6, 5)
    points = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
    moved = plane.moved(held, points)
    shares = softmax(plane.logits(model, held, xs, ys).reshape(3, -1).T, axis=1)
    assert plane.coordinates(model.feature_map.encode(moved)) == pytest.approx(points, abs=1e-4)
    assert shares == pytest.approx(model.probabilities(moved), abs=1e-4)


def test_pictures_classes_separate_better_than_along_principal_components(mnist):
    data = start(few_digits(mnist)).data
    x, plane = data.train.x(data.train.index), ComponentPlane.of_discriminants(data.train)
    ours = plane.coordinates_of(data.train.index, data)
    scores = [silhouette_score(each, data.train.y) for each in (ours, PCA(2).fit_transform(x))]
    assert scores[0] > scores[1]
    assert ours @ plane.steps[:2] @ plane.directions[:2].T == pytest.approx(ours, abs=1e-3)


def test_a_tables_components_are_the_principal_ones(iris):
    data = start(iris).data
    expected = PCA(2, svd_solver="full").fit(data.train.x(data.train.index)).components_
    overlap = (principal_plane(data).directions[:2] * expected).sum(axis=1)
    assert np.abs(overlap) == pytest.approx(1, abs=1e-3)


@pytest.mark.parametrize(("two_classes", "balance"), [(False, False), (True, False), (True, True)])
@pytest.mark.slow
def test_the_reference_is_the_minimum_of_our_loss(iris, two_classes, balance):
    if two_classes:
        iris = replace(iris, labels=(iris.labels == 2).astype(int), classes=("other", "virginica"))
    training = start(iris, l2=0.05, batch_size=112, epochs=1500, balance=balance)
    run = training.finish()
    ours, theirs = (
        evaluate(run.latest.parameters, training.data, run.settings),
        fit_reference(training.data, run.settings),
    )
    assert not theirs.caveat
    assert ours.parameters == pytest.approx(theirs.solution.parameters, abs=2e-3)
    assert ours.penalised_loss == pytest.approx(theirs.solution.penalised_loss, abs=1e-6)


def test_the_reference_knows_when_it_has_not_converged(iris, monkeypatch):
    monkeypatch.setattr(
        reference, "call_in_process", lambda function, *args, waiting: function(*args)
    )
    monkeypatch.setitem(reference.MOST_ITERATIONS, "small", 2)
    training = start(iris)
    assert "not converged after 2" in fit_reference(training.data, training.run.settings).caveat


def test_the_reference_can_be_cancelled(iris):
    def cancel(*_):
        raise Cancelled

    training = start(iris)
    with pytest.raises(Cancelled):
        fit_reference(training.data, training.run.settings, cancel)


def test_checkpoints_stay_within_their_budget_and_any_of_them_replays(iris, monkeypatch):
    monkeypatch.setattr(recording, "CHECKPOINT_SECONDS", 0)
    monkeypatch.setattr(recording, "CHECKPOINT_BYTES", 2000)
    live, moments = start(iris, optimizer="adam"), []
    for batch in range(7, 300, 13):
        advance_to(live, batch)
        live.change({"l2": batch / 1000})
        moments.append(live.run)
    assert 2 < len(live.run.checkpoints) <= 2000 // (3 * 15 * 4)
    assert all(same_bits(rewind(live.run, live.data, then.batches), then) for then in moments)
