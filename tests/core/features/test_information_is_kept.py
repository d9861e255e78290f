"""Gaps, codes, limits, rare categories and dates all reach the model."""

import re
from datetime import datetime, timedelta

import numpy as np
import pytest

from softmax_gui.core import UserError
from softmax_gui.core.readers.load import dataset_of
from softmax_gui.core.training.prepare import prepare
from softmax_gui.core.training.settings import Settings
from tests.helpers import start, train
from tests.tables import TREE_HEADER, save, trees


def accuracy_of(dataset, **chosen):
    return train(dataset, epochs=60, **chosen).score.accuracy


def with_girths(change, count=300):
    return [TREE_HEADER, *([change(n, row), *row[1:]] for n, row in enumerate(trees(count)))]


@pytest.mark.parametrize("tick", ["1", "x"])
def test_a_tick_or_a_blank_tells_the_class(read, tick):
    rows = [
        [tick * (row[2] == "oak"), row[1], "ill" if (row[2] == "oak") != (n % 25 == 0) else "well"]
        for n, row in enumerate(trees(200))
    ]
    assert accuracy_of(read([["smoker", "age", "label"], *rows])) > 0.88


@pytest.mark.parametrize("mark", ["", "#NULL!", ".a", "\\N", "refused", 9999, -99, 999.9, 1e308])
def test_a_mark_or_a_code_is_a_gap_and_keeps_its_meaning(read, mark):
    dataset = read(with_girths(lambda n, row: mark if row[2] == "elm" else row[0]))
    run = train(dataset, epochs=60)
    own = "girth was missing" if isinstance(mark, str) else f"girth = {mark}"
    assert run.feature_map.feature_names == ["girth", own, "height"]
    assert run.score.accuracy > 0.97
    assert run.model.predict([[mark if mark != "refused" and mark != ".a" else None, 50]]) == [
        "elm"
    ]
    assert "girth" in " ".join(run.data.notes)


@pytest.mark.parametrize(
    ("values", "codes"),
    [
        ([1, 2, 3, 4, 5, 98, 99], (98, 99)),
        ([1, 2, 3, 4, 5, -9, 9], (-9, 9)),
        ([0, 1, 9], (9,)),
        ([1, 10, 100, 1000], ()),
        ([0, 1, 2, 3, 4, 5, 8], ()),
        ([-1, 0, 1], ()),
        ([0, 99], ()),
    ],
)
def test_only_what_is_far_outside_the_rest_is_a_code(values, codes):
    dataset = dataset_of(np.array(values * 10, float)[:, None], np.arange(len(values) * 10) % 2)
    assert (
        prepare(dataset, Settings("linear", test_share=0)).feature_map.columns[0].gap_codes == codes
    )


def test_any_other_code_can_be_named(read):
    rows = with_girths(lambda n, row: 0 if n % 4 == 0 else row[0])
    dataset = read(rows, missing=("0", "elm"))
    assert (np.nanmin(dataset.inputs[:, 0]) > 5, set(dataset.classes)) == (True, {"ash", "oak"})
    model = start(dataset).run.model
    assert (model.predict_proba([[0, 50]]) == model.predict_proba([[None, 50]])).all()


@pytest.mark.parametrize("sign", ["<", "< ", "≤", "<="])
def test_a_value_below_a_limit_is_that_limit(read, sign):
    dataset = read(with_girths(lambda n, row: f"{sign}11.5" if row[0] < 11.5 else row[0]))
    assert dataset.inputs[:, 0].min() == 11.5
    assert "is read as its limit" in " ".join(dataset.notes)


def test_a_few_huge_values_do_not_hide_a_column(read):
    values = 0.1 + np.random.default_rng(0).pareto(1.1, 200) / 20
    rows = [
        ["<0.11" if each < 0.11 else round(each, 2), "ab"[int(each > 0.125)]] for each in values
    ]
    assert train(read([["crp", "label"], *rows], positive="b")).score.accuracy > 0.88


def test_two_sides_of_one_limit_stay_apart(read):
    dataset = read(with_girths(lambda n, row: "<=12" if row[0] <= 12 else ">12"))
    assert dataset.columns[0].categories == ("<=12", ">12")


def test_the_categories_of_a_test_file_are_those_of_the_training_file(read, tmp_path):
    def shops(count):
        return [
            ["shop", "label"],
            *([f"shop{n % 120}", ["even", "odd"][n % 2]] for n in range(count)),
        ]

    assert (
        accuracy_of(read(shops(1200), test_data=str(save(tmp_path / "test.csv", shops(480))))) == 1
    )


def test_rare_categories_are_pooled_and_new_ones_join_them(read):
    rows = with_girths(lambda n, row: f"rare {n}" if row[2] == "oak" else f"{row[2]} {n % 5}", 900)
    run = train(read(rows), epochs=60)
    assert run.feature_map.feature_names[-2:] == ["girth = (rare)", "height"]
    assert (run.feature_map.width, run.score.accuracy) == (12, 1)
    assert run.model.predict([["never seen", 50]]) == ["oak"]


def visits(layout, count=400, is_sorted=False):
    hours = np.random.default_rng(0).integers(24 * 1200, size=count)
    times = [
        datetime(2021, 1, 1) + timedelta(hours=int(each))
        for each in (sorted(hours) if is_sorted else hours)
    ]

    def written(time):  # a field at a time, because Windows' strftime refuses Chinese
        return re.sub("%.", lambda field: time.strftime(field[0]), layout)

    return [
        ["when", "label"],
        *([written(each), "closed" if each.weekday() > 4 else "open"] for each in times),
    ]


@pytest.mark.parametrize(
    "layout",
    [
        "%Y-%m-%d",
        "%Y-%m-%dT%H:%M:%SZ",
        "%d.%m.%Y %H:%M",
        "%m/%d/%Y %I:%M %p",
        "%d/%m/%y",
        "%d%b%Y",
        "%d-%b-%Y",
        "%B %d, %Y",
        "%Y年%m月%d日",
    ],
)
def test_a_date_gives_its_parts_however_it_is_written(read, layout):
    dataset = read(visits(layout))
    has_time = "%M" in layout
    assert dataset.columns[0].date_parts == ("year", "month", "weekday", *["hour"] * has_time)
    assert (
        dataset.inputs == read(visits("%Y-%m-%d %H:%M" if has_time else "%Y-%m-%d")).inputs
    ).all()


def test_a_sorted_date_gives_only_the_parts_that_come_round_again(read):
    dataset = read(visits("%Y-%m-%d %H:%M", is_sorted=True))
    assert "year" not in dataset.columns[0].date_parts
    assert accuracy_of(dataset) == 1
    rows = [[f"{1900 + n}-01-01", row[1], "ab"[n > 50]] for n, row in enumerate(trees(100))]
    assert "year" not in read([["when", "x", "label"], *rows]).columns[0].date_parts


def test_a_date_that_can_be_read_two_ways_gives_only_what_both_agree_on(read):
    dataset = read(with_girths(lambda n, row: f"{n % 12 + 1}/{n % 7 + 1}/{2000 + n % 5}"))
    assert dataset.columns[0].date_parts == ("year",)
    assert "cannot be told apart" in " ".join(dataset.notes)


@pytest.mark.parametrize("scaling", ["standardise", "none"])
@pytest.mark.parametrize("size", [1e-300, 1e-40, 1e20, 1e160, 1e307])
def test_values_of_any_size_train_or_have_their_column_named(read, size, scaling):
    dataset = read(with_girths(lambda n, row: row[0] * size))
    if size == 1e-40 or (size, scaling) == (1e20, "standardise"):
        assert accuracy_of(dataset, scaling=scaling) > (0.85 if scaling == "standardise" else 0)
    else:
        with pytest.raises(UserError, match=r"^girth has values of about"):
            train(dataset, scaling=scaling)
