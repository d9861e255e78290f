import subprocess
import sys

import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from softmax_gui.core import SoftmaxClassifier


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
@pytest.mark.slow
def test_it_passes_scikit_learns_checks():
    results = check_estimator(SoftmaxClassifier())
    assert sum(each["status"] == "passed" for each in results) > 40


def test_it_works_in_a_pipeline_and_a_grid_search(iris):
    pipeline = make_pipeline(PCA(3), SoftmaxClassifier(epochs=30))
    search = GridSearchCV(pipeline, {"softmaxclassifier__learning_rate": [1e-9, 0.5]}).fit(
        iris.inputs, iris.labels
    )
    assert search.best_index_ == 1
    assert search.best_score_ > 0.9


def test_two_classes_get_one_row_of_coefficients_as_in_scikit_learn(iris):
    x, y = StandardScaler().fit_transform(iris.inputs[50:]), iris.labels[50:]
    ours, theirs = (
        SoftmaxClassifier(batch_size=100, epochs=2000).fit(x, y),
        LogisticRegression(alpha=0.5, tol=1e-8).fit(x, y),
    )
    assert ours.coef_ == pytest.approx(theirs.coef_, abs=0.002)
    assert ours.predict_proba(x) == pytest.approx(theirs.predict_proba(x), abs=0.01)


@pytest.mark.slow
def test_the_python_interface_never_imports_qt():
    program = (
        "import sys; from softmax_gui.core import load_model; assert 'sklearn' not in sys.modules;"
        "from softmax_gui.core import SoftmaxClassifier; assert 'PySide6' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


def test_nearly_duplicate_columns_get_enough_training():
    random = np.random.default_rng(0)
    x = random.normal(size=(2000, 1)) + 0.05 * random.normal(size=(2000, 6))
    y = x[:, 0] > x[:, 1]
    theirs = make_pipeline(StandardScaler(), LogisticRegression(alpha=0.5)).fit(x, y).score(x, y)
    assert SoftmaxClassifier().fit(x, y).score(x, y) > theirs - 0.02


@pytest.mark.parametrize("scaling", ["none", "centre", "standardise"])
def test_bytes_floats_and_doubles_give_one_model_and_are_left_alone(scaling):
    random = np.random.default_rng(0)
    pixels, y = random.integers(256, size=(300, 20), dtype=np.uint8), random.integers(3, size=300)
    fits = []
    for dtype in (np.uint8, np.float32, np.float64):
        x = pixels.astype(dtype)
        fits.append(SoftmaxClassifier(epochs=3, scaling=scaling).fit(x, y).predict_proba(x))
        assert (x == pixels).all()
    assert fits[1] == pytest.approx(fits[0], abs=1e-4)
    assert fits[2] == pytest.approx(fits[0], abs=1e-4)


def test_a_small_spread_far_from_zero_keeps_its_digits():
    x = np.random.default_rng(0).normal(size=(400, 1))
    assert SoftmaxClassifier().fit(x + 1e12, x[:, 0] > 0).score(x + 1e12, x[:, 0] > 0) > 0.98


@pytest.mark.slow
def test_hundreds_of_nearly_duplicate_columns_get_enough_training():
    random, wavelengths = np.random.default_rng(0), np.linspace(0, 1, 320)
    y = random.integers(2, size=300)
    x = random.normal(1, 0.3, (300, 1)) * (1 + wavelengths) + random.normal(0, 0.002, (300, 320))
    x += 0.015 * y[:, None] * np.exp(-(((wavelengths - 0.5) / 0.02) ** 2))
    theirs = make_pipeline(StandardScaler(), LogisticRegression(alpha=0.5, tol=1e-6, max_iter=1000))
    expected = pytest.approx(theirs.fit(x, y).predict_proba(x), abs=0.06)
    assert SoftmaxClassifier().fit(x, y).predict_proba(x) == expected
