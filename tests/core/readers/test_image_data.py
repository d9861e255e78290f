import gzip
import shutil
import struct
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageOps

from softmax_gui.core import UserError
from softmax_gui.core.data.sources import FileSource, source_for
from softmax_gui.core.features.pictures.ink_layout import ink_of
from softmax_gui.core.readers.load import load_dataset
from softmax_gui.core.readers.picture_file import read_picture
from tests.helpers import THREE, few_digits, train
from tests.idx import idx_files
from tests.pictures import picture_folder


def load(path, **options):
    return load_dataset(source_for(str(path), **options))


@pytest.fixture
def digits(mnist):
    return few_digits(mnist, 100, 30)


@pytest.mark.parametrize(
    "layout", ["{gz}", "{plain}", "{dotted}", "{plain}/{plain}", "MNIST/raw/{plain}"]
)
def test_idx_files_are_found_however_they_were_unpacked(digits, tmp_path, layout):
    for name, content in idx_files(digits).items():
        path = tmp_path / layout.format(
            gz=name, plain=name[:-3], dotted=name[:-3].replace("-idx", ".idx")
        )
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if layout == "{gz}" else gzip.decompress(content))
    (images,) = (each for each in tmp_path.rglob("train-images*") if each.is_file())
    assert load(tmp_path).fingerprint == load(images).fingerprint == digits.fingerprint


def test_emnist_is_turned_upright_and_its_letters_named(digits, tmp_path):
    stored = replace(digits, inputs=digits.inputs.swapaxes(1, 2), labels=digits.labels + 1)
    for name, content in idx_files(stored).items():
        (tmp_path / f"emnist-letters-{name}").write_bytes(content)
    dataset = load(tmp_path)
    assert (dataset.inputs == digits.inputs).all()
    assert dataset.classes == tuple("abcdefghij")


@given(
    st.floats(0, 0.99),
    st.sampled_from(
        [None, b"<html>Busy</html>", gzip.compress(struct.pack(">4I", 0x803, 2**31, 28, 28))]
    ),
)
def test_a_bad_idx_file_is_named(digits, tmp_path, share, instead):
    for name, content in idx_files(digits).items():
        spoilt = instead or content[: int(share * len(content))]
        (tmp_path / name).write_bytes(spoilt if name.startswith("t10k-images") else content)
    with pytest.raises(UserError, match="t10k-images"):
        load(tmp_path)


@pytest.mark.parametrize(
    "store",
    [
        np.copy,
        lambda x: x / 255,
        lambda x: x[..., None],
        lambda x: x[:, None],
        lambda x: x.reshape(-1, 784),
    ],
)
def test_npz_files_are_read_in_any_usual_layout(digits, tmp_path, store):
    x, y = store(digits.inputs), np.eye(10)[digits.labels]
    np.savez(tmp_path / "a.npz", X_train=x[:100], y_train=y[:100], X_test=x[100:], y_test=y[100:])
    assert load(tmp_path / "a.npz").fingerprint == digits.fingerprint


def test_an_npz_without_the_arrays_says_what_it_has(tmp_path):
    np.savez(tmp_path / "a.npz", stuff=[1])
    with pytest.raises(UserError, match=r"needs the arrays x_train.*stuff"):
        load(tmp_path / "a.npz")


def test_the_hidden_twins_that_macos_writes_beside_idx_files_are_passed_over(mnist, tmp_path):
    for name, content in idx_files(few_digits(mnist)).items():
        (tmp_path / name).write_bytes(content)
        (tmp_path / f"._{name}").write_bytes(b"\0\5\26\7")
    assert len(load_dataset(FileSource(str(tmp_path))).labels) == 800


def test_a_folder_keeps_size_and_colour_and_skips_what_it_cannot_read(tmp_path):
    for part in ("train", "test"):
        picture_folder(tmp_path / "set" / part)
    (tmp_path / "set/train/sky/broken.jpg").write_text("oops")
    (tmp_path / "set/train/sky/Thumbs.db").write_text("")
    dataset = load(tmp_path / "set")
    assert (dataset.inputs.shape, dataset.test_start, ink_of(dataset)) == (
        (24, 48, 64, 3),
        12,
        None,
    )
    assert "Skipped 1 of 25 files. sky/broken.jpg is not a picture" in dataset.notes[0]
    run = train(dataset, epochs=20)
    picture = run.feature_map.read_file(tmp_path / "set/test/sky/0.png", "", ()).inputs[0]
    assert (picture == dataset.inputs[18]).all()
    assert run.model.predict(picture[None]) == ["sky"]


@pytest.mark.slow
def test_the_pad_matches_drawings_of_another_size_and_ink(mnist, tmp_path):
    for number, (image, label) in enumerate(zip(mnist.inputs[:1000], mnist.labels, strict=False)):
        (tmp_path / str(label)).mkdir(exist_ok=True)
        Image.fromarray(255 - image).resize((40, 40)).save(tmp_path / f"{label}/{number}.png")
    for dataset in (load(tmp_path), load("digits-8x8")):
        run = train(dataset)
        drawing = run.feature_map.framing.from_strokes([np.array(stroke) for stroke in THREE])
        assert run.model.predict(drawing[None]) == ["3"]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["wine", "breast-cancer", "digits-8x8"])
def test_built_in_data_trains_well_by_default(name):
    assert train(load(name)).score.accuracy > 0.94


@pytest.mark.parametrize(
    "names", [("training_set", "test_set"), ("seg_train", "seg_test"), ("TrainData", "eval")]
)
def test_split_folders_are_not_taken_for_classes(tmp_path, names):
    for name in (*names, "spare"):
        picture_folder(tmp_path / "set" / name)
    dataset = load(tmp_path / "set")
    assert dataset.test_start == 12
    assert "sky" in dataset.classes
    assert "left out spare" in dataset.notes[0]


def test_training_and_test_pixels_may_be_on_different_scales(digits, tmp_path):
    x, y = digits.inputs, digits.labels
    parts = {"x_train": x[:100], "y_train": y[:100], "x_test": x[100:] / 255, "y_test": y[100:]}
    np.savez(tmp_path / "a.npz", **parts)
    assert load(tmp_path / "a.npz").fingerprint == digits.fingerprint


def test_small_fractions_are_never_rounded_into_pixels(tmp_path):
    x, y = 1.7 * np.random.default_rng(0).random((20, 784)), np.arange(20) % 2
    np.savez(tmp_path / "flat.npz", x=x, y=y)
    np.savez(tmp_path / "deep.npz", x=x.reshape(20, 8, -1), y=y)
    assert (load(tmp_path / "flat.npz").inputs == x).all()
    with pytest.raises(UserError, match="For other numbers"):
        load(tmp_path / "deep.npz")


def test_several_labels_for_a_row_are_refused(tmp_path):
    np.savez(tmp_path / "a.npz", x=np.eye(3), y=[[1, 0], [1, 1], [0, 1]])
    with pytest.raises(UserError, match="needs one label"):
        load(tmp_path / "a.npz")


def test_choices_that_do_not_fit_the_data_are_refused(tmp_path):
    picture_folder(tmp_path / "set")
    np.savez(tmp_path / "a.npz", x=np.eye(2), y=[0, 1])
    with pytest.raises(UserError, match="are for tables"):
        load(tmp_path / "set", target="kind")
    with pytest.raises(UserError, match=r"a\.npz, must be too"):
        load(tmp_path / "set", test_data=str(tmp_path / "a.npz"))


def test_a_class_may_have_train_in_its_name(tmp_path):
    for name in ("bus", "freight_train"):
        picture_folder(tmp_path / "set" / name)
    assert load(tmp_path / "set").classes == ("bus", "freight_train")


@pytest.mark.parametrize("part", ["test", "val"])
def test_plain_x_and_y_are_the_training_rows_beside_others(tmp_path, part):
    others = {f"x_{part}": np.eye(4)[:2], f"y_{part}": [0, 1]}
    np.savez(tmp_path / "a.npz", X=np.eye(4), y=[0, 1, 0, 1], **others)
    assert load(tmp_path / "a.npz").test_start == 4


def test_test_pictures_that_are_training_pictures_give_no_score(tmp_path):
    shutil.copytree(picture_folder(tmp_path / "set/train"), tmp_path / "set/test")
    dataset = load(tmp_path / "set")
    assert (len(dataset.labels), dataset.split) == (12, "random")


def test_a_class_is_the_same_in_another_letter_case(tmp_path):
    for part in ("train", "test"):
        picture_folder(tmp_path / "set" / part)
    (tmp_path / "set/train/sky").rename(tmp_path / "moved").rename(tmp_path / "set/train/Sky")
    dataset = load(tmp_path / "set")
    assert (dataset.classes, len(dataset.labels)) == (("grass", "Sky"), 24)


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege there")
def test_a_linked_folder_is_read_once(tmp_path):
    picture_folder(tmp_path / "set")
    (tmp_path / "set/sky/more").symlink_to(picture_folder(tmp_path / "other") / "sky")
    (tmp_path / "set/sky/up").symlink_to(tmp_path / "set")
    (tmp_path / "other/sky/back").symlink_to(tmp_path / "set/sky")
    dataset = load(tmp_path / "set")
    assert sorted(np.bincount(dataset.labels)) == [6, 12]


@pytest.mark.parametrize("suffix", [".png", ".jpg", ".tif"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_picture_is_turned_upright(tmp_path, orientation, suffix):
    exif, path = Image.Exif(), tmp_path / f"a{suffix}"
    exif[274] = orientation
    Image.fromarray(np.arange(96, dtype=np.uint8).reshape(8, 12)).save(path, exif=exif)
    with Image.open(path) as file:
        assert np.array_equal(read_picture(path, ""), ImageOps.exif_transpose(file))


def test_an_odd_tag_beside_the_orientation_does_no_harm(tmp_path):
    # The resolution is a fraction by the standard, and text here.
    tags = struct.pack("<HHHIIHHI4sI", 2, 274, 3, 1, 6, 282, 2, 3, b"72", 0)
    Image.new("L", (12, 8)).save(tmp_path / "a.jpg", exif=b"Exif\0\0II*\0\x08\0\0\0" + tags)
    assert read_picture(tmp_path / "a.jpg", "").size == (8, 12)


@pytest.mark.parametrize(
    ("dtype", "top"), [(np.uint16, 4000), (np.float32, 0.9), (np.float32, 3e5)]
)
def test_pictures_of_many_bits_share_one_scale_which_the_run_keeps(tmp_path, dtype, top):
    random = np.random.default_rng(0)
    for name, level in (("faint", top / 20), ("bright", top)):
        (tmp_path / name).mkdir()
        for number in range(8):
            pixels = (level * random.uniform(0.8, 1, (8, 8))).astype(dtype)
            pixels[0, 0] = np.nan if dtype is np.float32 else 0
            Image.fromarray(pixels).save(tmp_path / name / f"{number}.tif")
    dataset = load(tmp_path)
    bright, faint = dataset.inputs[:8], dataset.inputs[8:]
    assert faint.max() < 15 < 150 < bright.mean()
    feature_map = train(dataset, epochs=1).feature_map
    assert (feature_map.read_file(tmp_path / "faint/0.tif", "", ()).inputs == faint[0]).all()
