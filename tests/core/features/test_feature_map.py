"""What the rest of the program relies on in every feature map."""

import numpy as np
import pytest

from softmax_gui.core.training.prepare import prepare
from softmax_gui.core.training.settings import Settings
from tests.helpers import few_digits
from tests.tables import HEADER, beetles


@pytest.fixture(params=["table", "pixels", "aligned", "directions"])
def data(request, read, mnist):
    if request.param == "table":
        return prepare(
            read([HEADER, *beetles()]), Settings(features="linear", scaling="standardise")
        )
    return prepare(few_digits(mnist), Settings(features=request.param))


def test_training_gets_the_features_that_prediction_does(data):
    feature_map, index = data.feature_map, data.test.index
    assert (feature_map.transform(data.dataset.inputs[index]) == data.test.x(index)).all()
    assert len(feature_map.feature_names) == len(feature_map.parts[1]) == data.test.width


def test_a_fitted_map_is_used_as_it_is(data):
    again = prepare(
        data.dataset, data.settings.changed({"most_rows": 20}), feature_map=data.feature_map
    )
    assert (again.test.x(again.test.index) == data.test.x(data.test.index)).all()


def test_amounts_are_added_up_by_the_column_that_they_come_from(read):
    feature_map = prepare(read([HEADER, *beetles()]), Settings(features="linear")).feature_map
    names, parts = feature_map.parts
    assert (names, parts.tolist()) == (["length", "weight", "colour"], [0, 1, 2, 2])
    assert feature_map.by_column(np.array([1.0, 2, 3, 4])).tolist() == [1, 2, 7]
