import numpy as np
import pytest

from softmax_gui.core.features.pictures.grouping import group_strokes

from .handwriting import DIGITS, WRITING, number


def moved(strokes, x, y):
    return [np.add(stroke, (x, y)) for stroke in strokes]


@pytest.mark.parametrize("name", DIGITS)
@pytest.mark.parametrize("unit", [1e-3, 1, 500])
def test_a_digit_of_several_strokes_is_one_digit(name, unit):
    strokes = [stroke * unit for stroke in DIGITS[name]]
    assert group_strokes(strokes) == [[list(range(len(strokes)))]]


@pytest.mark.parametrize("style", [name for name in WRITING if name != "overlapping boxes"])
def test_digits_side_by_side_are_told_apart(style):
    placed = number([DIGITS[name] for name in "574"], np.random.default_rng(0), **WRITING[style])
    strokes = [stroke for digit in placed for stroke in digit]
    assert group_strokes(strokes) == [[[0, 1], [2, 3], [4, 5]]]


def test_eleven_is_two_digits_in_reading_order():
    assert group_strokes(moved(DIGITS["1"], 0.15, 0) + DIGITS["1"]) == [[[1], [0]]]


def test_a_bar_added_later_goes_to_its_own_digit():
    body, bar = DIGITS["5"]
    assert group_strokes([body, *moved(DIGITS["1"], 1, 0), bar]) == [[[0, 2], [1]]]


def test_lines_come_from_the_top_even_if_they_climb():
    places = [(x, y - 0.2 * x) for y in (1.5, 0) for x in range(6)]
    strokes = [moved(DIGITS["2"], *place)[0] for place in places]
    assert group_strokes(strokes) == [[[n] for n in range(6, 12)], [[n] for n in range(6)]]


def test_nothing_and_single_points():
    dot = np.array([[3, 4]])
    assert group_strokes([]) == []
    assert group_strokes([dot]) == [[[0]]]
    assert group_strokes([*DIGITS["1"], dot]) == [[[0]], [[1]]]
    assert group_strokes([dot, dot]) == [[[0, 1]]]


def test_every_stroke_of_a_scribble_is_in_one_group():
    strokes = list(np.random.default_rng(0).normal(size=(100, 30, 2)).cumsum(axis=1))
    found = [each for line in group_strokes(strokes) for digit in line for each in digit]
    assert sorted(found) == list(range(100))
