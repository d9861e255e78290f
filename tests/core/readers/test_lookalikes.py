"""Rows and values that resemble something to skip, beside those that are to be skipped."""

import numpy as np
import pytest

from softmax_gui.core.data.sources import TableOptions
from softmax_gui.core.export.predictions import read_inputs
from softmax_gui.core.support.progress import quietly
from tests.helpers import start
from tests.tables import TREE_HEADER, TREES, as_csv, trees

RANDOM = np.random.default_rng(0)


def beside_trees(name, values):
    rows = zip(values, trees(len(values)), strict=True)
    return [[name, *TREE_HEADER], *([value, *row] for value, row in rows)]


@pytest.mark.parametrize(
    ("name", "values", "is_kept"),
    [
        ("income", np.sort(RANDOM.choice(np.arange(20_000, 90_000), 200, replace=False)), True),
        ("temperature", 20 + 5 * np.arange(40), True),
        ("NO", RANDOM.random(100).round(4), True),
        ("CustomerNumber", np.sort(RANDOM.choice(10**8, 100, replace=False)), False),
        ("t", np.arange(100) / 2, False),
        ("case", np.arange(100) // 2, False),
    ],
)
def test_a_sorted_measurement_is_not_a_counter(read, name, values, is_kept):
    assert (read(beside_trees(name, values.tolist())).columns[0].name == name) == is_kept


@pytest.mark.parametrize(
    ("values", "codes"),
    [
        ([*range(100, 5000, 50), *[-999] * 20], (-999,)),
        ([*range(130, 6500, 50), *[9999] * 20], (9999,)),
        ([1, 2, 3, 4, 5, 100] * 20, (100,)),
        ([0, 0.01, 0.1, 1, 10, 100] * 20, ()),
        ([1, 2, 5, 10, 20, 50, 1000] * 20, ()),
        ([4.99, 5.99, 6.99, 9.99] * 20, ()),
        ([9, 19, 29, 99] * 20, ()),
    ],
)
def test_doses_and_prices_are_not_codes_for_gaps(read, values, codes):
    assert start(read(beside_trees("x", values))).run.feature_map.columns[0].gap_codes == codes


@pytest.mark.parametrize(
    ("top", "names"),
    [
        ([["2019", "2020", "kind"]], ["2019", "2020"]),
        ([["0", "1", "2"]], ["0", "1"]),
        ([["Instrument", "XR-200"], ["Operator", "Bob"], [], ["a", "b", "kind"]], ["a", "b"]),
    ],
)
def test_the_header_is_found(read, top, names):
    rows = trees()
    if names[0] == "2019":
        rows = [[round(150 * girth), round(40 * height), kind] for girth, height, kind in rows]
    dataset = read([*top, *rows])
    assert [each.name for each in dataset.columns] == names
    assert len(dataset.labels) == len(rows)


def test_an_unusual_first_row_is_data(read):
    shapes = [
        [["red", "blue"][n % 2], ["flat", "tall"][n % 5 % 2], TREES[n % 3]] for n in range(60)
    ]
    assert "egg" in read([["colour", "shape", "y"], ["white", "oval", "egg"], *shapes]).classes
    assert "blank" in read([TREE_HEADER, ["ND", "ND", "blank"], *trees()]).classes


def test_rows_that_are_not_data_make_no_class(read):
    top = [TREE_HEADER, ["cm", "m", "species"]]
    joined = read([*top, *trees(), *top, *trees(seed=1), ["Total", 12_000, 240]])
    assert joined.classes == tuple(TREES)
    assert "Skipped the totals under the table: row 245." in joined.notes
    options = [[row[0], "Apple" * (n % 2), row[2]] for n, row in enumerate(trees())]
    survey = read(
        [["Age", "Fruit?", "Tree?"], ["Open-Ended Response", "Apple", "Response"], *options]
    )
    assert survey.classes == tuple(TREES)


@pytest.mark.parametrize("gap", [".", ".a", -99, 999])
def test_a_rare_code_for_a_gap_is_not_a_class(read, gap):
    rows = [
        [*row[:2], gap if n % 20 == 0 else TREES.index(row[2])] for n, row in enumerate(trees())
    ]
    dataset = read([TREE_HEADER, *rows])
    assert (dataset.classes, len(dataset.labels)) == (("0", "1", "2"), 114)
    assert f"label: “{gap}” counts as missing." in dataset.notes


@pytest.mark.parametrize("cell", ["Good, cheap, fast\nbut, well, loud", "Good, cheap\nbut, loud"])
def test_a_cell_with_commas_and_a_line_break_is_not_a_stray_quote(read, cell):
    rows = [[row[0], "fine" if n % 9 else cell, row[2]] for n, row in enumerate(trees())]
    assert len(read([["girth", "comment", "label"], *rows]).labels) == len(rows)


def test_every_row_may_have_a_line_break(read):
    rows = [[f"{n % 3} High St, Apt 2\nTown, ST", TREES[n % 2]] for n in range(200)]
    assert len(read([["address", "label"], *rows]).labels) == len(rows)


def test_a_first_row_with_many_gaps_is_not_a_title(read):
    rows = [[row[0], row[1], n % 7, n % 4, row[2]] for n, row in enumerate(trees())]
    assert len(read([[12.5, "", "", "", "elm"], *rows]).labels) == len(rows) + 1


def test_wekas_quotes(read):
    rows = [
        [row[0], ["'dark red'", r"'it\'s, ok'"][n % 2], row[2]] for n, row in enumerate(trees())
    ]
    dataset = read("a,b,label\n" + "".join(",".join(map(str, row)) + "\n" for row in rows))
    assert (dataset.classes, dataset.columns[1].categories) == (
        tuple(TREES),
        ("dark red", "it's, ok"),
    )


@pytest.mark.parametrize(
    ("trained_on", "given"),
    [
        (["$5", ""], ["$5", ""]),
        (["0.1234567", ""], ["0.1234567", ""]),
        (["1", "."], ["1", "."]),
        (["68%", "35", "12%"], ["68%", "35", "12%"]),
        (["68%", "35%", "12%"], ["68", "35", "12"]),
        (["68%", "35%", "12%"], ["0.68", "0.35", "0.12"]),
        (["168%", "350%", "12%"], ["1.68", "3.5", "0.12"]),
    ],
)
def test_new_rows_are_read_as_the_training_rows_were(read, tmp_path, trained_on, given):
    dataset, new = read(beside_trees("x", trained_on * 30)), beside_trees("x", given * 30)
    feature_map = start(dataset).run.feature_map
    (tmp_path / "new.csv").write_text(as_csv(new))
    _, from_file, _, notes = read_inputs(
        feature_map, tmp_path / "new.csv", TableOptions(), (), quietly
    )
    np.testing.assert_allclose(from_file, dataset.inputs)
    np.testing.assert_allclose(feature_map.parse([row[:-1] for row in new[1:]]), dataset.inputs)
    assert not notes


def test_a_row_with_only_its_first_value_is_predicted(read, tmp_path):
    table = beside_trees("x", [1, 2, 3] * 20)
    (tmp_path / "new.csv").write_text(as_csv([*table[:4], [2, "", "", ""], ["Source: a survey"]]))
    feature_map = start(read(table)).run.feature_map
    rows, *_ = read_inputs(feature_map, tmp_path / "new.csv", TableOptions(), (), quietly)
    assert rows.tolist() == [2, 3, 4, 5, 6]
