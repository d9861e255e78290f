import numpy as np
import pytest

from softmax_gui.core.features.pictures.styles import EDITIONS, generate_digits

# For each edition: the shapes of each digit, all the ink, and the ink weighted by its place.
FROZEN = {
    1: ([4, 12, 4, 2, 13, 3, 2, 10, 5, 11], 180_005_582, -179_700),
    2: ([7, 17, 9, 7, 19, 7, 9, 16, 11, 18], 256_081_001, -14_965),
}
# Processors round a few pixels differently, so a hash would hold on only one kind.
ROUNDING = 100


@pytest.mark.parametrize("edition", EDITIONS)
def test_an_edition_never_changes(edition: int) -> None:
    shapes, ink, weighted_ink = FROZEN[edition]
    pictures, digits = generate_digits(edition)
    assert (pictures.shape, pictures.dtype) == ((len(digits), 28, 28), np.uint8)
    assert np.bincount(digits).tolist() == [EDITIONS[edition].copies * count for count in shapes]
    pixels = pictures.ravel().astype(np.int64)
    assert pixels.sum() == pytest.approx(ink, abs=ROUNDING)
    assert pixels @ (np.arange(pixels.size) % 11 - 5) == pytest.approx(weighted_ink, abs=ROUNDING)
