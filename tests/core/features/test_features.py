import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage

from softmax_gui.core.features.pictures import extractors
from softmax_gui.core.features.pictures.extractors import DIRECTIONS, directions, extract
from softmax_gui.core.features.pictures.styles import generate_digits
from softmax_gui.core.support.progress import Cancelled
from softmax_gui.core.training.prepare import prepare
from softmax_gui.core.training.settings import Settings
from softmax_gui.core.training.setups import PRESETS
from tests.helpers import few_digits, train


@pytest.mark.parametrize(("preset", "least"), [("digits", 0.97), ("digits-best", 0.992)])
@pytest.mark.slow
def test_presets_reach_their_accuracy(mnist, preset, least):
    assert train(mnist, **PRESETS[preset].settings).score.accuracy >= least


@given(st.integers(0, 99), st.floats(-0.3, 0.3), st.floats(0.8, 1.1), st.floats(-2, 2))
def test_aligning_undoes_slant_size_and_position(mnist, number, slant, zoom, shift):
    digit = np.pad(mnist.inputs[number], 10).astype(np.float32)
    matrix = np.array([[1, 0], [slant, 1]]) / zoom
    moved = ndimage.affine_transform(digit, matrix, 24 + shift - matrix @ [24, 24], order=1)
    one, other = extractors.align(np.stack([digit, moved])).reshape(2, -1)
    assert np.corrcoef(one, other)[0, 1] > 0.9


def test_directions_are_named_for_the_side_of_the_ink():
    y, x = np.mgrid[-13.5:14, -13.5:14]
    planes = directions(255 * (np.hypot(x, y) < 9).astype(np.float32)[None])[0]
    for name, plane in zip(DIRECTIONS, planes, strict=True):
        down, right = np.round(np.array(ndimage.center_of_mass(plane**2)) - 3).clip(-1, 1)
        words = {-1: "top", 1: "bottom"}.get(down), {-1: "left", 1: "right"}.get(right)
        assert " ".join(filter(None, words)) == name


@given(
    st.sampled_from(["aligned", "directions"]),
    st.sampled_from([(1, 1), (5, 9), (28, 28), (6, 4, 3)]),
)
def test_any_image_gives_the_same_features_alone_as_in_a_stack(kind, shape):
    images = np.random.default_rng(0).integers(256, size=(4, *shape), dtype=np.uint8)
    images[0], images[1] = 0, 255
    alone = np.concatenate([extract(each[None], kind, False) for each in images])
    assert np.abs(extract(images, kind, False).astype(int) - alone).max() <= 1
    assert not alone[0].any()


def test_generated_digits_are_seeded_and_join_only_the_training_rows(mnist):
    assert (generate_digits.__wrapped__()[0] == generate_digits()[0]).all()
    assert len(generate_digits(1)[0]) < len(generate_digits()[0])
    plain, styled = (prepare(few_digits(mnist), Settings(styles=on)) for on in (False, True))
    assert len(styled.train) == len(plain.train) + len(generate_digits()[1])
    assert (styled.test.matrix[styled.test.index] == plain.test.matrix[plain.test.index]).all()


def test_the_cache_is_used_and_rebuilds_itself_when_damaged_or_stale(mnist, home, monkeypatch):
    digits = few_digits(mnist, 7000)

    def features():
        messages = []
        data = prepare(digits, Settings(features="aligned"), lambda text, _: messages.append(text))
        return data.train.matrix.tobytes(), "Computing features" in messages

    whole, computed = features()
    assert computed
    assert features() == (whole, False)
    (file,) = (home / "cache").iterdir()
    content = bytearray(file.read_bytes())
    content[len(content) // 2] ^= 255
    file.write_bytes(content)
    assert (features(), features()) == ((whole, True), (whole, False))
    monkeypatch.setattr(extractors, "SPREAD", 0.3)
    assert features()[0] != whole


def test_computing_features_can_be_cancelled(mnist, home):
    def cancel_half_way(message, share):
        if share and share > 0.5:
            raise Cancelled

    with pytest.raises(Cancelled):
        prepare(mnist, Settings(features="aligned"), cancel_half_way)
    assert not home.exists()
