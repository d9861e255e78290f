import csv
import io
import re

import numpy as np
import pytest
from PIL import Image

from softmax_gui.core.storage.run_file import save_run
from softmax_gui.core.training.setups import PRESETS
from tests.helpers import SEVEN, THREE, few_digits, train
from tests.pictures import photograph, picture_folder, sketch


@pytest.fixture(scope="module")
def run_file(mnist, tmp_path_factory):
    path = tmp_path_factory.mktemp("run") / "digits.npz"
    save_run(train(few_digits(mnist, 5000), **PRESETS["digits"].settings, epochs=5), path)
    return path


def rows_of(outcome):
    return list(csv.DictReader(io.StringIO(outcome.out)))


@pytest.mark.slow
@pytest.mark.parametrize(("strokes", "digit"), [(SEVEN, "7"), (THREE, "3")])
def test_every_way_of_picturing_a_digit_gives_the_same_answer(
    cli, run_file, tmp_path, strokes, digit
):
    plain, nothing = sketch(strokes), (0, 0, 0, 0)
    pictures = {
        "plain.png": plain,
        "negative.png": sketch(strokes, ink=255, paper=0),
        "hairline.png": sketch(strokes, pen=2),
        "marker.png": sketch(strokes, pen=40),
        "corner.png": sketch(strokes, pen=4, size=(900, 500), scale=60),
        "tight.png": plain.crop(sketch(strokes, ink=255, paper=0).getbbox()),
        "tiny.bmp": plain.resize((28, 28), Image.Resampling.LANCZOS),
        "yellow.jpg": sketch(strokes, ink="yellow", paper="white", mode="RGB"),
        "red on green.png": sketch(strokes, ink=(200, 0, 0), paper=(0, 100, 0), mode="RGB"),
        "black on nothing.png": sketch(strokes, ink="black", paper=nothing, mode="RGBA"),
        "white on nothing.webp": sketch(strokes, ink="white", paper=nothing, mode="RGBA"),
        "opaque.png": plain.convert("RGBA"),
        "palette.gif": plain.convert("P"),
        "deep.png": Image.fromarray(np.asarray(plain).astype(np.uint16) * 200 + 5000),
        "print.jpg": plain.convert("CMYK"),
        "photo.jpg": photograph(strokes),
    }
    for name, picture in pictures.items():
        picture.save(tmp_path / name)
    upright = Image.Exif()
    upright[0x0112] = 6
    photograph(strokes).rotate(90, expand=True).save(tmp_path / "phone.jpg", exif=upright)
    (tmp_path / ".DS_Store").write_text("")

    outcome = cli("predict", run_file, tmp_path)
    answers = {row["input"]: row["prediction"] for row in rows_of(outcome)}
    assert answers == {str(tmp_path / name): digit for name in [*pictures, "phone.jpg"]}
    assert outcome.status == 0


def test_bad_files_are_named_and_the_others_still_read(cli, run_file, tmp_path):
    sketch(SEVEN).save(tmp_path / "good.png")
    photograph([]).crop((0, 0, 900, 900)).save(tmp_path / "blank.jpg")
    Image.new("RGBA", (50, 50)).save(tmp_path / "clear.png")
    Image.new("1", (10_000, 9_000)).save(tmp_path / "huge.png")
    (tmp_path / "notes.png").write_text("not a picture")
    (tmp_path / "half.png").write_bytes((tmp_path / "good.png").read_bytes()[:400])

    outcome = cli("predict", run_file, tmp_path, tmp_path / "gone.png")
    (row,) = rows_of(outcome)
    assert list(row)[:3] == ["input", "prediction", "p_0"]
    assert sum(float(row[f"p_{digit}"]) for digit in range(10)) == pytest.approx(1)
    assert outcome.status == 2
    for part in (
        "blank.jpg is blank",
        "clear.png is blank",
        "80 million pixels",
        "notes.png is not a picture",
        "half.png",
        "gone.png: No such file",
    ):
        assert part in outcome.err


def test_clutter_is_passed_over_and_an_unsupported_picture_is_named(cli, run_file, tmp_path):
    (folder := tmp_path / "scans").mkdir()
    sketch(SEVEN).save(folder / "a.jfif", "JPEG")
    sketch(SEVEN).save(folder / "b.avif")
    (folder / "readme.txt").write_text("Scanned on Monday, at 300 dpi.\n")
    for inputs in ([folder], sorted(folder.iterdir())):
        outcome = cli("predict", run_file, *inputs)
        answers = [row["prediction"] for row in csv.DictReader(io.StringIO(outcome.out))]
        assert (outcome.status, answers, "readme.txt" in outcome.err) == (0, ["7", "7"], True)

    (photo := folder / "c.heic").write_bytes(b"\0\0\0\x18ftypheic" + bytes(99))
    for arguments in (["predict", run_file, folder], ["train", "--data", photo]):
        outcome = cli(*arguments)
        assert (outcome.status, "c.heic is a picture in an unsupported format" in outcome.err) == (
            2,
            True,
        )


@pytest.mark.slow
def test_numbers_are_spelled_out_and_what_is_no_digit_is_named(cli, run_file, tmp_path):
    def at(strokes, left, top):
        return [[(x * 0.4 + left, y * 0.4 + top) for x, y in stroke] for stroke in strokes]

    page = [*at(SEVEN, 0.1, 0.05), *at(THREE, 0.45, 0.05), *at(THREE, 0.1, 0.55)]
    sketch(page, pen=4).save(tmp_path / "page.png")
    sketch([[(0.2, 0.2), (0.8, 0.8)], [(0.8, 0.2), (0.2, 0.8)]]).save(tmp_path / "x.png")
    outcome = cli("predict", run_file, tmp_path)
    number, cross = rows_of(outcome)
    assert (number["prediction"], number["p_7"], outcome.status) == ("73 3", "", 0)
    assert float(cross[f"p_{cross['prediction']}"]) > 0.1
    assert (number["warning"], "does not look like" in cross["warning"]) == ("", True)
    assert ("x.png" in outcome.err, "page.png" in outcome.err) == (True, False)


def test_a_row_with_an_absurd_value_is_named(cli, tmp_path):
    cli("train", "--preset", "iris", "--epochs", 2, "--out", tmp_path / "iris.npz")
    (tmp_path / "rows.csv").write_text("5.1,3.5,1.4,0.2\n5100,3.5,1.4,0.2\n8.1,3,6,2\n")
    outcome = cli("predict", tmp_path / "iris.npz", tmp_path / "rows.csv")
    assert re.search(r"row 2: sepal length \(cm\) is far outside", outcome.err)


def test_loose_drawings_are_aligned_and_photographs_keep_their_pixels(cli, tmp_path):
    random = np.random.default_rng(0)
    for name, strokes in (("seven", SEVEN), ("three", THREE)):
        (folder := tmp_path / "loose" / name).mkdir(parents=True)
        for number in range(12):
            place = {"scale": random.uniform(90, 200), "corner": random.uniform(0, 80, 2)}
            sketch(strokes, pen=6, **place).save(folder / f"{number}.png")
    folders = tmp_path / "loose", picture_folder(tmp_path / "views")
    loose, views = (cli("train", "--data", each, "--epochs", 20, "--json").json for each in folders)
    assert (loose["settings"]["features"], loose["test_accuracy"]) == ("aligned", 1)
    assert views["settings"]["features"] == "pixels"
