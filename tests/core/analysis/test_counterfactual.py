import numpy as np
import pytest
from scipy.optimize import minimize

from softmax_gui.core.analysis.examples import most_similar
from softmax_gui.core.analysis.pictures import smallest_picture_change
from softmax_gui.core.analysis.tables.counterfactual import smallest_row_change
from softmax_gui.core.data.sources import source_for
from softmax_gui.core.readers.load import load_dataset
from tests.helpers import few_digits, start, train
from tests.tables import HEADER, beetles


@pytest.mark.parametrize("kind", ["linear", "polynomial", "splines", "rbf"])
def test_a_rows_change_flips_the_real_model_and_stays_in_range(read, kind):
    dataset = read([HEADER, *beetles()], target="kind")
    model = train(dataset, features=kind, epochs=30).model
    for row in dataset.inputs[:8]:
        target = model.probabilities(row[None]).argmin()
        change = smallest_row_change(model, row, target)
        assert model.probabilities(change.after[None]).argmax() == target
        assert change.probabilities(0) == pytest.approx(model.probabilities(row[None])[0])
        for place in change.places:
            column = model.feature_map.columns[place]
            assert (
                min(column.low, row[place]) - 1e-9
                <= change.after[place]
                <= max(column.high, row[place]) + 1e-9
            )


def test_no_shorter_change_is_found_by_a_general_solver(iris):
    model, row = train(iris).model, iris.inputs[0]
    low, high = np.array([(each.low, each.high) for each in model.feature_map.columns]).T
    weights, bias = model.feature_map.scaler.folded_into(model.weights, model.bias)

    def length(values):
        return np.square((values - row) / (high - low)).sum()

    leads = {
        "type": "ineq",
        "fun": lambda v: (weights[2] - weights[:2]) @ v + bias[2] - bias[:2] - 0.05,
    }
    best = minimize(length, high, bounds=list(zip(low, high, strict=True)), constraints=leads)
    assert length(smallest_row_change(model, row, 2).after) == pytest.approx(best.fun, rel=0.01)


def test_the_middle_of_a_ring_finds_the_way_out():
    model = train(load_dataset(source_for("toy:circles")), features="polynomial").model
    assert 1.8 < np.hypot(*smallest_row_change(model, np.zeros(2), 1).after) < 2.7


def test_categories_are_switched_and_an_impossible_answer_is_none(read):
    rows = [["pqr"[n % 3], "aab"[n % 3]] for n in range(30)]
    dataset = read([["u", "y"], *rows, ["p", "c"], ["p", "c"], ["p", "c"]])
    model = train(dataset).model
    assert smallest_row_change(model, dataset.inputs[0], 1).after.tolist() == [2]
    assert smallest_row_change(model, dataset.inputs[0], 2) is None


def test_a_changed_picture_is_a_valid_picture_with_the_new_answer(mnist):
    training = start(few_digits(mnist), epochs=5)
    model = training.finish().model
    for target in (0, 3, 8):
        change = smallest_picture_change(model, mnist.inputs[60_000].ravel(), target)
        assert model.predict(change.at(1)[None]) == [str(target)]
        assert model.predict(change.at(0.7)[None]) != [str(target)]
    x = model.feature_map.transform(mnist.inputs[41:42])[0]
    assert most_similar(training.data, x, 3)[0] == 41
