"""A test score cannot be flattered."""

import random
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from softmax_gui.core.data.splits import hold_out_groups, validation_splits
from softmax_gui.core.readers.load import dataset_of
from softmax_gui.core.training.prepare import prepare, split_rows
from softmax_gui.core.training.settings import Settings
from tests.helpers import train
from tests.tables import TREE_HEADER, TREES, save, trees

RANDOM = np.random.default_rng(0)


def noise(rows, columns, copies):
    random = np.random.default_rng(0)
    table = np.column_stack(
        [random.normal(size=(rows, columns)).round(1), random.integers(2, size=rows)]
    )
    header = [*(f"x{n}" for n in range(columns)), "label"]
    return [header, *random.permutation(table.repeat(copies, axis=0)).tolist()]


@pytest.mark.parametrize("with_ids", [False, True])
def test_repeated_rows_stay_on_one_side_of_every_split(read, with_ids):
    rows = [[n or "id"] * with_ids + row for n, row in enumerate(noise(200, 60, 5))]
    dataset = read(rows)
    data = prepare(dataset, Settings(features="linear"))
    for kept, held in [
        (data.train.index, data.test.index),
        *validation_splits(data.train.index, dataset, 0),
    ]:
        assert not {row.tobytes() for row in dataset.inputs[kept]} & {
            row.tobytes() for row in dataset.inputs[held]
        }
    assert len(data.test) == 250
    assert train(dataset, epochs=50).score.accuracy < 0.65


def test_repeated_pictures_stay_together_too(mnist):
    dataset = dataset_of(np.tile(mnist.inputs[:100], (2, 1, 1)), np.tile(mnist.labels[:100], 2))
    held = split_rows(dataset, Settings())[1]
    assert set(held) == {*(held % 100), *(held % 100 + 100)}


def test_rows_that_are_alike_by_chance_are_split_as_ever(read, iris):
    flowers = read(
        [[*row, "abc"[label]] for row, label in zip(iris.inputs.tolist(), iris.labels, strict=True)]
    )
    assert (
        prepare(flowers, Settings(features="linear")).test.index
        == prepare(iris, Settings(features="linear")).test.index
    ).all()
    answers = np.random.default_rng(0).integers(3, size=(500, 4)).tolist()
    assert read([["a", "b", "c", "label"], *answers]).groups is None


def test_what_a_test_file_repeats_is_left_out_of_training(read, tmp_path):
    rows = noise(100, 9, 1)
    dataset = read(rows[:81], test_data=str(save(tmp_path / "test.csv", [rows[0], *rows[71:]])))
    assert (dataset.test_start, len(dataset.labels)) == (70, 100)
    assert "also in the test data: rows 72–81" in " ".join(dataset.notes)


@given(
    st.lists(st.tuples(st.integers(0, 5), st.integers(0, 2)), min_size=2, max_size=40),
    st.floats(0.05, 0.9),
)
def test_a_grouped_split_parts_no_group_and_leaves_every_class_in_training(iris, rows, share):
    groups, labels = np.array(rows).T
    kept, held = hold_out_groups(
        np.arange(len(rows)), replace(iris, labels=labels, groups=groups), share, 0
    )
    assert sorted([*kept, *held]) == list(range(len(rows)))
    assert not set(groups[kept]) & set(groups[held])
    assert set(labels[kept]) == set(labels)


@pytest.mark.parametrize("names", [["A", "E", "O"], [30, 10, 20], ["A", "E", "O", ""]])
def test_a_column_that_renames_the_target_is_left_out_until_it_is_asked_for(read, names):
    rows = [
        [names[-1] if n % 9 == 0 and names[3:] else names[TREES.index(row[2])], *row]
        for n, row in enumerate(trees())
    ]
    table = [["code", *TREE_HEADER], *rows]
    assert "Left out code. It only renames the target" in " ".join(read(table).notes)
    assert read(table, kinds=(("code", "category"),)).columns[0].name == "code"


@pytest.mark.parametrize(
    "numbers",
    [
        300 + RANDOM.integers(1, 10, 120).cumsum(),
        90_000 - RANDOM.integers(1, 10, 120).cumsum(),
        1_700_000_000 + RANDOM.integers(3000, 4000, 120).cumsum(),
        np.concatenate([1000 * kind + np.arange(40) for kind in (3, 1, 2)]),
    ],
    ids=["rising", "falling", "time", "in blocks"],
)
@pytest.mark.parametrize("is_shuffled", [False, True])
def test_a_row_counter_is_an_id_whatever_its_name(read, numbers, is_shuffled):
    rows = [
        [number, row[1], TREES[n // 40]]
        for n, (number, row) in enumerate(zip(numbers.tolist(), trees(), strict=True))
    ]
    if is_shuffled and numbers[0] < 1e9:
        random.Random(0).shuffle(rows)
    assert [each.name for each in read([["ref", "height", "label"], *rows]).columns] == ["height"]


@pytest.mark.parametrize(
    "value", [lambda n, kind: kind + n % 9 / 10, lambda n, kind: f"{kind}-{n % 3}"]
)
def test_a_column_that_predicts_almost_perfectly_is_pointed_out(read, value):
    rows = [
        [value(n, TREES.index(row[2]) if n % 100 else 0), *row[1:]]
        for n, row in enumerate(trees(300))
    ]
    notes = read([["refund", "height", "label"], *rows]).notes
    assert [note.split()[2] for note in notes if "almost perfectly" in note] == ["refund"]
