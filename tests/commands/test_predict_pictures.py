import csv
import io

import numpy as np
import pytest
from PIL import Image

from softmax_gui.core.storage.run_file import save_run
from softmax_gui.core.training.setups import PRESETS
from tests.helpers import SEVEN, THREE, few_digits, train
from tests.pictures import photograph, sketch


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
