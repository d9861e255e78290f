import numpy as np
import pytest

from softmax_gui.core.features.pictures.scan import scan, scan_lines
from softmax_gui.core.features.pictures.strokes import PEN_WIDTH, draw_strokes
from softmax_gui.core.support.errors import UserError
from tests.pictures import sketch

from .handwriting import DIGITS, SCENES, photographed


def read(picture):
    """Each line, by which of the drawn digits its marks are most like."""
    drawn = {name: draw_strokes(strokes).ravel() for name, strokes in DIGITS.items()}

    def likest(mark):
        return max(drawn, key=lambda name: np.corrcoef(drawn[name], mark.picture.ravel())[0, 1])

    return ["".join(map(likest, line)) for line in scan_lines(picture, "it", PEN_WIDTH)]


def photo_of(lines, **scene):
    digits = [[DIGITS[name] for name in line] for line in lines]
    return photographed(digits, np.random.default_rng(0), **scene)


@pytest.mark.parametrize("scene", SCENES)
def test_the_digits_of_a_photograph_come_in_reading_order(scene):
    assert read(photo_of(["572", "12"], **SCENES[scene])) == ["572", "12"]


def test_a_column_is_one_digit_a_line():
    assert read(photo_of("112")) == ["1", "1", "2"]


@pytest.mark.parametrize(("name", "pen"), [("1", 0.008), ("7", 0.008), ("7", 0.1)])
def test_a_long_straight_stroke_is_not_a_rule(name, pen):
    assert read(photo_of([name], height=520, pen=pen, ruled=2)) == [name]


@pytest.mark.parametrize("scene", ["squared", "table"])
def test_rules_and_specks_alone_are_blank(scene):
    nothing = [[np.zeros((28, 28), np.uint8)]]
    with pytest.raises(UserError, match="blank"):
        read(photographed(nothing, np.random.default_rng(0), **SCENES[scene]))


@pytest.mark.parametrize("name", DIGITS)
def test_one_digit_is_what_scan_gives(name):
    picture = sketch(DIGITS[name], pen=6, scale=200, corner=(60, 40))
    ((mark,),) = scan_lines(picture, "it", PEN_WIDTH)
    assert np.array_equal(mark.picture, scan(picture, "it", PEN_WIDTH))


def test_digits_that_touch_are_cut_apart_and_boxed():
    two = np.vstack([*DIGITS["2"], (0.75, 1)])
    picture = sketch([two, np.add(two, (0.75, 0))], 6, (400, 200), 100, (100, 50))
    ((first, second),) = scan_lines(picture, "it", PEN_WIDTH)
    assert first.box == pytest.approx((0.25, 0.25, 0.42, 0.75), abs=0.03)
    assert second.box == pytest.approx((0.42, 0.25, 0.62, 0.75), abs=0.03)
