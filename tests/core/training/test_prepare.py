from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from softmax_gui.core.data.splits import hold_out
from softmax_gui.core.training.prepare import prepare, split_rows
from softmax_gui.core.training.settings import Settings
from tests.helpers import few_digits, train


def test_rows_sorted_by_class_are_split_evenly(iris):
    assert prepare(iris, Settings("linear", test_share=0.2)).test.class_counts.tolist() == [
        10,
        10,
        10,
    ]


def test_only_the_split_seed_changes_the_split(iris):
    def held(**chosen):
        return prepare(iris, Settings("linear", **chosen)).test.index.tolist()

    assert held(seed=1) == held() != held(split_seed=1)


@given(st.lists(st.integers(1, 12), min_size=2, max_size=6), st.floats(0.01, 0.9))
def test_a_split_loses_no_row_and_leaves_every_class_in_training(counts, share):
    labels = np.repeat(np.arange(len(counts)), counts)
    kept, held = hold_out(np.arange(len(labels)), labels, share, 0)
    assert sorted([*kept, *held]) == list(range(len(labels)))
    assert set(labels[kept]) == set(labels)


@pytest.mark.parametrize("scaling", ["centre", "standardise"])
def test_test_rows_have_no_effect_on_the_model(iris, mnist, scaling):
    for dataset in (iris, few_digits(mnist)):
        spoilt = dataset.inputs.copy()
        spoilt[split_rows(dataset, Settings())[1]] = 200
        clean, dirty = (
            train(each, epochs=2, scaling=scaling)
            for each in (dataset, replace(dataset, inputs=spoilt))
        )
        assert (clean.latest.parameters == dirty.latest.parameters).all()
        assert clean.score.loss != dirty.score.loss


def test_standardising_keeps_small_differences_between_large_values(iris):
    rows = prepare(
        replace(iris, inputs=iris.inputs + 1e9), Settings("linear", scaling="standardise")
    ).train
    x = rows.x(rows.index)
    assert x.mean(axis=0) == pytest.approx(0, abs=1e-5)
    assert x.std(axis=0) == pytest.approx(1, abs=1e-5)
