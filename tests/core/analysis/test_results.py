"""Every figure equals scikit-learn's or SciPy's on the same predictions."""

import itertools
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn import metrics
from sklearn.calibration import calibration_curve
from sklearn.model_selection import StratifiedKFold

from softmax_gui.core.analysis.comparing import Difference
from softmax_gui.core.analysis.cross_validation import CrossValidation
from softmax_gui.core.analysis.display import share_text
from softmax_gui.core.analysis.explain import groups_by_importance
from softmax_gui.core.analysis.results import Results, Thresholds, mean_area, precision_and_recall
from softmax_gui.core.analysis.tables.odds_ratios import odds_ratios
from softmax_gui.core.data.sources import source_for
from softmax_gui.core.maths.metrics import wilson_interval
from softmax_gui.core.readers.load import dataset_of, load_dataset
from softmax_gui.core.support.errors import UserError
from tests.helpers import few_digits, start, train
from tests.tables import HEADER, beetles


@pytest.fixture(scope="module")
def cancer():
    return load_dataset(source_for("breast-cancer"))


@pytest.mark.parametrize("threshold", [None, 0.5, 0.9])
def test_the_figures_are_scikit_learns(mnist, cancer, threshold):
    training = (
        start(cancer, epochs=2, threshold=threshold)
        if threshold
        else start(few_digits(mnist), epochs=2)
    )
    run, data = training.finish(), training.data
    truth, inputs = data.test.y, data.dataset.inputs[data.test.index]
    shares, answers = (
        run.model.predict_proba(inputs),
        np.array(list(map(run.data.classes.index, run.model.predict(inputs)))),
    )
    results = Results.of(run.model, data.test)

    assert (results.counts == metrics.confusion_matrix(truth, answers)).all()
    assert np.allclose(
        precision_and_recall(results.counts),
        metrics.precision_recall_fscore_support(truth, answers, average=None)[:2],
    )
    assert run.score.accuracy == pytest.approx(metrics.accuracy_score(truth, answers))
    assert run.score.balanced_accuracy == pytest.approx(
        metrics.balanced_accuracy_score(truth, answers)
    )
    scores = shares[:, 1] if threshold else shares
    assert mean_area(results.roc_curves) == pytest.approx(
        metrics.roc_auc_score(truth, scores, multi_class="ovr")
    )
    assert mean_area(results.precision_recall_curves) == pytest.approx(
        metrics.average_precision_score(truth, scores)
    )
    pair = (truth, scores) if threshold else (truth == answers, shares.max(axis=1))
    curve = results.calibration
    assert np.allclose(
        (curve.y, curve.x), calibration_curve(*pair, n_bins=10, strategy="uniform"), atol=1e-5
    )
    assert [results.claimed[results.in_bin_of(each)].mean() for each in curve.x] == pytest.approx(
        curve.x
    )
    if threshold:
        assert (answers == (scores > threshold)).all()
        assert (Thresholds.of(results).counts(threshold) == results.counts).all()


@given(st.integers(1, 100_000), st.floats(0, 1))
def test_the_interval_is_scipys(rows, share):
    right = round(share * rows)
    expected = stats.binomtest(right, rows).proportion_ci(method="wilson")
    assert wilson_interval(right / rows, rows) == pytest.approx(tuple(expected), abs=1e-9)


def test_a_share_has_the_digits_that_it_deserves():
    texts = [share_text(0.97368, rows) for rows in (38, 10_000, 1_000_000)]
    assert [*texts, share_text(0.999, 50)] == ["97 %", "97.4 %", "97.37 %", "99.9 %"]


def test_two_runs_are_compared_on_their_answers_to_the_same_rows(mnist):
    training = start(digits := few_digits(mnist, 600, 1000), epochs=5)
    plain, aligned = training.finish().model, train(digits, features="aligned", epochs=5).model
    one, other = (
        each.predict(digits.inputs[600:]).astype(int) == digits.labels[600:]
        for each in (plain, aligned)
    )
    wins, losses = (one & ~other).sum(), (other & ~one).sum()
    found = Difference.of(plain, aligned, training.data)
    assert found[:2] == (wins, losses)
    assert not found.could_be_chance
    assert Difference.of(plain, plain, training.data).could_be_chance


def test_mcnemars_p_value_is_two_sided():
    """Of 12 coin tosses, 2 or fewer heads come in 1 + 12 + 66 of 4096 ways, and so do tails."""
    x, y = np.repeat([-1.0, 1.0, 1.0], [2, 10, 5])[:, None], np.repeat([0, 0, 1], [2, 10, 5])
    x = np.column_stack([x, y])
    dataset = replace(dataset_of(np.tile(x, (2, 1)), np.tile(y, 2)), groups=None, test_start=17)
    training = start(dataset, scaling="none")

    def model(*weights):
        return replace(training.run.model, parameters=np.array([0, 0, *weights, 0, 0], "f4"))

    found = Difference.of(model(1, 5), model(-1, 5), training.data)
    assert found == (2, 10, pytest.approx(2 * 79 / 4096))
    assert not found.could_be_chance


def test_each_fold_is_a_whole_training_with_its_own_features(iris):
    settings = start(iris, epochs=5, features="rbf").run.settings
    found = CrossValidation.of(iris, settings, 3)
    splits = StratifiedKFold(3, shuffle=True, random_state=0).split(iris.inputs, iris.labels)
    for score, (kept, held) in zip(found.scores, splits, strict=True):
        order = np.r_[kept, held]
        fold = replace(iris, inputs=iris.inputs[order], labels=iris.labels[order], test_start=100)
        assert train(fold, **vars(settings)).score == score
    with pytest.raises(UserError, match="The most is 50"):
        CrossValidation.of(iris, settings, 51)


def test_importance_and_odds_ratios_follow_from_the_models_answers(read):
    training = start(dataset := read([HEADER, *beetles()], target="kind"))
    model, columns = training.finish().model, training.data.feature_map.columns
    names, logs = odds_ratios(model)

    def log_odds(row):
        shares = model.probabilities(np.array([row]))[0]
        return np.log(shares[1:] / shares[0])

    typical = model.feature_map.typical_input
    step = float(names[0].rpartition(" ")[2])
    assert logs[0] == pytest.approx(
        log_odds(typical + np.array([step, 0, 0])) - log_odds(typical), abs=1e-4
    )
    for name, code in zip(columns[2].categories, columns[2].codes, strict=True):
        place = next(n for n, each in enumerate(names) if each.startswith(f"colour = {name}"))
        assert logs[place] == pytest.approx(
            log_odds([*typical[:2], code]) - log_odds(typical), abs=1e-4
        )

    for group in groups_by_importance(model, training.data.train):
        number = [each.name for each in columns].index(group.name)
        rows = np.tile(typical, (len(training.data.train), 1))
        rows[:, number] = dataset.inputs[training.data.train.index, number]
        logits = model.logits(model.feature_map.transform(rows))
        variances = [np.var(one - other) for one, other in itertools.combinations(logits.T, 2)]
        assert group.importance == pytest.approx(np.sqrt(np.mean(variances)), rel=1e-3)
