import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.special import log_softmax

from softmax_gui.core import Linear, Softmax
from softmax_gui.core.maths.metrics import loss_and_accuracy
from softmax_gui.core.support.speed.blas import gt_times_x, x_times_wt


def gradient_of(parameters, x, labels, classes, l2):
    linear, softmax = Linear(parameters, classes), Softmax()
    softmax.forward(linear.forward(x))
    return linear.backward(softmax.backward(np.eye(classes, dtype=x.dtype)[labels]), l2)


@given(st.integers(1, 9), st.integers(1, 5), st.integers(2, 5), st.sampled_from([0, 0.3]))
def test_gradient_matches_finite_differences(rows, features, classes, l2):
    random = np.random.default_rng(rows)
    x, labels = random.normal(size=(rows, features)), random.integers(classes, size=rows)
    parameters = random.normal(size=classes * (features + 1))

    def objective(at):
        linear = Linear(at, classes)
        return loss_and_accuracy(linear.forward(x), labels)[0] + l2 / 2 * (linear.weights**2).sum()

    nudges = 1e-6 * np.eye(len(parameters))
    slopes = [(objective(parameters + h) - objective(parameters - h)) / 2e-6 for h in nudges]
    assert gradient_of(parameters, x, labels, classes, l2) == pytest.approx(slopes, abs=1e-7)


def test_bias_is_one_number_for_each_class():
    linear = Linear(np.array([0, 0, 0, 1.0, 2, 3]), classes=3)
    assert linear.forward(np.ones((5, 1))).tolist() == [[1, 2, 3]] * 5


def test_bias_gradient_is_divided_by_the_batch_size_once():
    gradient = gradient_of(np.zeros(4), np.zeros((8, 1)), np.zeros(8, int), 2, 0)
    assert gradient[-2:] == pytest.approx([-0.5, 0.5])


def test_each_row_is_shifted_by_its_own_maximum():
    probabilities = Softmax().forward(np.array([[0, 1, 2], [1000, 1001, 1002]], np.float32))
    assert probabilities.ravel() == pytest.approx([0.090, 0.245, 0.665] * 2, abs=5e-4)


def test_a_confident_mistake_has_a_finite_loss():
    assert loss_and_accuracy(np.array([[0.0, 1000]]), np.array([0])) == (1000, 0)


def test_a_tie_is_not_counted_as_knowing_the_answer():
    assert loss_and_accuracy(np.zeros((3, 4)), np.array([0, 1, 2]))[1] == 0.25


@given(arrays(float, (3, 5, 4), elements=st.floats(-1e6, 1e6), unique=True))
def test_a_stack_of_batches_scores_as_scipy_does(logits):
    labels = np.arange(15).reshape(3, 5) % 4
    loss, accuracy = loss_and_accuracy(logits, labels)
    picked = np.take_along_axis(log_softmax(logits, axis=-1), labels[..., None], -1)
    assert loss == pytest.approx(-picked.mean(axis=(1, 2)))
    assert accuracy == pytest.approx((logits.argmax(-1) == labels).mean(-1))


@pytest.mark.parametrize("dtype", [np.float16, np.float32, np.float64])
def test_layers_keep_the_float_type(dtype):
    gradient = gradient_of(np.ones(6, dtype), np.ones((2, 2), dtype), [0, 1], 2, 0.5)
    assert gradient.dtype == dtype
    assert gradient.tolist() == [0.5] * 4 + [0, 0]


@given(st.integers(1, 700), st.sampled_from([(10, 784), (3, 40), (100, 50), (2, 4)]))
def test_products_in_blocks_equal_the_plain_ones(rows, shape):
    random = np.random.default_rng(rows)
    x, g, w = (
        random.normal(size=(rows, shape[1])),
        random.normal(size=(rows, shape[0])),
        random.normal(size=shape),
    )
    np.testing.assert_allclose(x_times_wt(x, w), x @ w.T, atol=1e-10)
    gt_times_x(g, x, out=w)
    np.testing.assert_allclose(w, g.T @ x, atol=1e-10)
