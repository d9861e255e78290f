import json

import numpy as np
import pytest

from softmax_gui.core.data.points import Points
from softmax_gui.core.data.sources import Toy
from softmax_gui.core.lessons.lesson import load_lesson
from softmax_gui.core.lessons.progress import load_record

STEP = """
[[step]]
text = "Look."
question = "What do you see?"
train = false
goal = { text = "Train.", at_least = { batches = 1 } }
"""


@pytest.fixture
def lesson(tmp_path):
    (tmp_path / "twice.toml").write_text('title = "Twice"\ndata = "iris"\n' + 2 * STEP)
    return load_lesson(tmp_path / "twice.toml")


def answer(user, lesson, step, text):
    if not user.controller.state.lesson.open:
        user.controller.lessons.begin(lesson)
    user.controller.lessons.move(step - user.controller.state.lesson.record.step)
    user.settle()
    user.controller.lessons.answer(text)


def answers(lesson):
    return [each.answer for each in load_record(lesson).homework(lesson).entries]


def paint(user, label):
    editor = user.controller.editors["points"]
    xy, labels = editor.sheet.xy, np.append(editor.sheet.labels, label)
    editor.edit(
        Points(
            np.vstack([xy, [len(xy) / 200, label]]), labels, np.append(editor.sheet.is_test, False)
        )
    )
    user.settle()
    return editor


def test_steps_with_the_same_words_have_their_own_answers_and_goals(user, lesson):
    answer(user, lesson, 0, "Nothing")
    answer(user, lesson, 1, "A curve")
    user.step()
    assert answers(lesson) == ["Nothing", "", "A curve", "met"]


def test_progress_from_when_they_shared_one_keeps_it_for_each(user, lesson, home):
    answer(user, lesson, 0, "")
    (path,) = (home / "lessons").iterdir()
    old = {"step": 1, "is_seen": True, "answers": {"What do you see?": "Dots"}, "goals": ["Train."]}
    path.write_text(json.dumps(old))
    assert answers(lesson) == ["Dots", "met", "Dots", "met"]


def test_one_lesson_in_two_windows_keeps_the_answers_of_both(new_user, lesson):
    one, other = new_user(), new_user()
    answer(other, lesson, 1, "First try")
    answer(one, lesson, 0, "From one")
    answer(other, lesson, 1, "From the other")
    answer(one, lesson, 0, "From one, again")
    assert answers(lesson)[::2] == ["From one, again", "From the other"]


def test_damaged_progress_is_reported_and_kept(new_user, lesson, home):
    answer(new_user(), lesson, 0, "Dots")
    (path,) = (home / "lessons").iterdir()
    path.write_bytes(damaged := path.read_bytes()[:-9])
    answer(user := new_user(), lesson, 0, "Lines")
    assert "is damaged" in user.banner
    assert [each.read_bytes() for each in path.parent.glob("*.damaged")] == [damaged]


def test_a_damaged_run_is_reported_and_kept(new_user, home):
    (home / "runs").mkdir(parents=True)
    (home / "runs/a.npz").write_text("cut short")
    user = new_user()
    user.wait(lambda: "1 stored run could not be opened" in user.banner)
    assert (home / "runs/a.npz").read_text() == "cut short"


@pytest.mark.slow
def test_the_last_state_of_each_painted_sheet_is_kept(user):
    user.load("points", epochs=1)
    for _ in range(3):
        editor = paint(user, 0)
    editor.generate(Toy("toy:xor", 20))
    for _ in range(35):
        paint(user, 1)
    sizes = [
        run.data.train_rows + run.data.test_rows
        for run in user.controller.state.library.runs.values()
    ]
    assert [each for each in sizes if each >= 400] == [403]


def test_a_sheet_of_one_class_is_there_at_the_next_launch(new_user):
    first = new_user().load("points")
    first.controller.editors["points"].edit(Points())
    paint(first, 0)
    painted = paint(first, 0).sheet.xy

    second = new_user().load("points")
    second.wait(lambda: np.array_equal(second.controller.editors["points"].sheet.xy, painted))
    paint(second, 1)  # now a run holds it
    third = new_user().load("points")
    third.qtbot.wait(50)
    assert len(third.controller.editors["points"].sheet.xy) == 400
