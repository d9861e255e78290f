import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from softmax_gui.core import Linear, Softmax
from softmax_gui.core.maths.layers import one_hot
from softmax_gui.core.maths.objective import Objective


@given(st.integers(0, 99), st.sampled_from([0, 0.3]), st.booleans())
def test_its_gradient_is_the_slope_of_its_value(seed, l2, is_weighted):
    random = np.random.default_rng(seed)
    x, labels = random.normal(size=(7, 4)), random.integers(3, size=7)
    objective = Objective(l2, random.uniform(0.2, 2, 3) if is_weighted else None)
    parameters, direction = random.normal(size=(2, 15))

    def value(at):
        linear = Linear(at, 3)
        return objective.value(linear.forward(x), labels, linear.weights)

    linear, softmax = Linear(parameters, 3), Softmax()
    softmax.forward(linear.forward(x))
    gradient = objective.gradient(linear, softmax, one_hot(labels, 3, x.dtype))
    slope = (value(parameters + 1e-6 * direction) - value(parameters - 1e-6 * direction)) / 2e-6
    assert gradient @ direction == pytest.approx(slope, abs=1e-6)
