import pytest

from softmax_gui.core import UserError
from softmax_gui.core.training.settings import Settings


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"batch_size": 0}, "Batch size must be a whole number from 1 to 10,000,000"),
        ({"batch_size": 2.5}, "whole number"),
        ({"learning_rate": float("nan")}, "Learning rate must be a number from"),
        ({"learning_rate": 0}, "Learning rate must be a number from"),
        ({"momentum": 1}, "from 0 to 0.999"),
        ({"optimizer": "lbfgs"}, "one of sgd, momentum, adam"),
        ({"learning_rate": 4, "l2": 0.5}, "must be below 2"),
    ],
)
def test_a_bad_value_is_refused_with_what_is_allowed(values, message):
    with pytest.raises(UserError, match=message):
        Settings(**values)
