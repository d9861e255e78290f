import re

import numpy as np
import pytest

from softmax_gui.core.data.points import Points
from softmax_gui.core.data.sources import Toy, source_for
from softmax_gui.core.lessons.lesson import load_lesson
from softmax_gui.core.lessons.saving import save_lesson
from softmax_gui.core.readers.load import load_dataset
from softmax_gui.core.runs.replay import data_of_run
from softmax_gui.core.storage.run_file import load_run, save_run
from softmax_gui.core.support.errors import UserError
from tests.helpers import same_bits, start, train
from tests.tables import HEADER, beetles, save

GOOD = """
title = "Mine"
data = "iris"
[[step]]
text = "One"
[[step]]
text = "Two"
"""


def load(tmp_path, text, encoding="utf-8"):
    (tmp_path / "a.toml").write_text(text, encoding)
    return load_lesson(tmp_path / "a.toml")


def test_a_file_from_notepad_opens(tmp_path):
    lesson = load(
        tmp_path, GOOD.replace("One", "第一步").replace("\n", "\r\n").replace("\r", ""), "utf-8-sig"
    )
    assert [each.text for each in lesson.steps] == ["第一步", "Two"]
    with pytest.raises(UserError, match="UTF-8"):
        load(tmp_path, GOOD, "utf-16")


@pytest.mark.parametrize(
    ("added", "named"),
    [
        ("txet = 'x'", "`txet` - at `step[2]`"),
        ("view = 'wieghts'", "step[2].view"),
        ("settings = { rate = 1 }", "step[2].settings. “rate”"),
        ("settings = { l2 = -1 }", "step[2].settings. l2:"),
        ("beside = [{ epochs = 0 }]", "step[2].beside"),
        ("point_at = 'nothing'", "step[2].point_at"),
        ("question = '?'\nchoices = ['a']\nanswer = 'b'", "step[2].answer"),
        ("choices = ['a']", "step[2].question"),
        ("goal = { text = 'x', at_least = { speed = 1 } }", "step[2].goal.at_least"),
        ("goal = { text = 'x' }", "step[2].goal"),
        ("data = 'gone.csv'", "step[2].data"),
        (r'data = "a\u0000.csv"', "step[2].data"),
        ("data = '../private.csv'", "lesson’s folder"),
        ("data = '/etc/passwd'", "lesson’s folder"),
        ("data = 'torchvision:MNIST'", "step[2].data"),
        ("pace = fast", "line 8"),
        ("[reading]\ntraget = 'y'", "reading. “traget”"),
    ],
)
def test_a_mistake_names_its_key(tmp_path, added, named):
    with pytest.raises(UserError, match=re.escape(named)):
        load(tmp_path, GOOD + added)


@pytest.mark.parametrize("kind", ["built in", "shape", "painted", "table"])
def test_a_saved_set_up_trains_the_same_run_elsewhere(tmp_path, kind):
    dataset = {
        "built in": lambda: load_dataset(source_for("iris")),
        "shape": lambda: load_dataset(Toy("toy:moons", 50, 3, 0.4)),
        "painted": lambda: (
            Points.of(load_dataset(Toy("toy:xor")), np.arange(9)).added((1, 2), 3).dataset()
        ),
        "table": lambda: load_dataset(
            source_for(
                str(save(tmp_path / "b.csv", [HEADER, *beetles()])),
                target="kind",
                kinds=(("weight", "ignore"),),
            )
        ),
    }[kind]()
    training = start(dataset, features="splines", optimizer="adam", l1=0.01)
    (folder := tmp_path / "out").mkdir()
    save_lesson(training.data, training.run.settings, "boundary", folder / "a.toml")
    lesson = load_lesson(folder.rename(tmp_path / "handed out") / "a.toml")
    (setup,) = lesson.setups
    assert lesson.steps[0].view == "boundary"
    assert same_bits(train(load_dataset(setup.source), **setup.settings), training.finish())


def test_the_points_of_a_reopened_shape_keep_their_split(tmp_path):
    save_run(start(load_dataset(Toy("toy:moons", 40))).run, tmp_path / "run.npz")
    data = data_of_run(run := load_run(tmp_path / "run.npz"))
    save_lesson(data, run.settings, "boundary", tmp_path / "a.toml")
    saved = load_dataset(load_lesson(tmp_path / "a.toml").setups[0].source)
    train_points, test_points = np.split(saved.inputs, [saved.test_start])
    assert np.array_equal(train_points, data.dataset.inputs[data.train.index])
    assert np.array_equal(test_points, data.dataset.inputs[data.test.index])
