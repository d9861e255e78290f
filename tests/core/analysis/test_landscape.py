import numpy as np
import pytest

from softmax_gui.core.analysis.landscape_paths import (
    LandscapeRequest,
    LandscapeWithPaths,
    WeightPath,
)
from softmax_gui.core.analysis.reference import evaluate
from softmax_gui.core.runs.replay import rewind
from tests.helpers import advance_to, start


def survey_of(training, pair=None):
    run = training.finish()
    return LandscapeWithPaths.of(
        LandscapeRequest(run.id, run.settings.objective, (), None, pair, 2), run, training.data
    )


@pytest.mark.parametrize("pair", [None, (1, 14)])
def test_the_landscape_is_the_objective(iris, pair):
    training = start(iris, epochs=20, l1=0.01, l2=0.1, balance=True)
    landscape = survey_of(training, pair).landscape
    for row, column in ((0, 0), (7, 31), (-1, -1)):
        parameters = landscape.plane.parameters(np.array([landscape.xs[column], landscape.ys[row]]))
        expected = evaluate(parameters, training.data, training.run.settings).penalised_loss
        assert landscape.values[row, column] == pytest.approx(expected, rel=1e-5)


def test_the_path_is_the_runs_own_also_after_a_change(iris):
    training = start(iris)
    advance_to(training, 500)
    early = WeightPath.of(training.run, training.data)
    training.change({"learning_rate": 5.0})
    run = training.finish()
    path = WeightPath.of(run, training.data, early)
    assert set(range(500, 550)) < set(path.batches)
    for place in range(0, len(path.batches), 17):
        then = rewind(run, training.data, path.batches[place])
        assert (path.parameters[place] == then.latest.parameters).all()


def test_a_high_rate_zigzags_and_unscaled_columns_make_a_narrow_valley(iris):
    def survey(**chosen):
        return survey_of(start(iris, batch_size=112, schedule="constant", epochs=60, **chosen))

    def turns(survey):
        (points,) = survey.points.values()
        steps = np.diff(points, axis=0)
        return ((steps[1:] * steps[:-1]).sum(axis=1) < 0).mean()

    def narrowness(survey):
        values = survey.landscape.values
        across, along = (np.abs(np.diff(values, axis=axis)).mean() for axis in (0, 1))
        return across / along

    wild, smooth = survey(scaling="none", learning_rate=0.3), survey(learning_rate=0.3)
    assert turns(smooth) == 0 < 0.5 < turns(wild)
    assert narrowness(wild) > 3 * narrowness(smooth)
    assert 0.9 < wild.share <= 1


def test_an_untrained_run_has_a_landscape(iris):
    training = start(iris)
    request = LandscapeRequest(training.run.id, {}, (), None, None, 1)
    landscape = LandscapeWithPaths.of(request, training.run, training.data).landscape
    assert np.ptp(landscape.values) > 0
    assert landscape.plane.axes @ landscape.plane.axes.T == pytest.approx(np.eye(2))
