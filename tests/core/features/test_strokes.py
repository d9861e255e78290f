import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.ndimage import center_of_mass

from softmax_gui.core.features.pictures.strokes import draw_strokes
from tests.helpers import THREE


def test_a_drawing_is_laid_out_as_mnist_is():
    picture = draw_strokes([np.array(stroke) for stroke in THREE])
    assert picture.shape == (28, 28)
    assert center_of_mass(picture) == pytest.approx((14, 14), abs=0.5)
    assert (picture > 30).any(axis=1).sum() in (20, 21)


@given(st.floats(0.05, 50), st.floats(-100, 100))
def test_size_and_place_make_no_difference(zoom, shift):
    usual = draw_strokes([np.array(stroke) for stroke in THREE])
    moved = draw_strokes([np.array(stroke) * zoom + shift for stroke in THREE])
    assert np.abs(usual.astype(int) - moved).max() <= 2


def test_a_single_tap_leaves_a_dot():
    assert 0 < np.count_nonzero(draw_strokes([np.array([[0.5, 0.5]])])) < 30
