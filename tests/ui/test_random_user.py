"""A seeded user does anything in any order. RANDOM_ACTIONS and RANDOM_SEED make it longer."""

import os
import random
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QComboBox,
    QDialog,
    QFileDialog,
    QHeaderView,
    QLineEdit,
    QPlainTextEdit,
    QSlider,
    QTabBar,
    QToolButton,
    QWidget,
)

from softmax_gui.core.runs.replay import rewind
from softmax_gui.ui.kinds.pictures.pad import Pad
from softmax_gui.ui.plots.plot import Plot
from softmax_gui.ui.widgets.tiles import Tiles
from tests.helpers import SEVEN, THREE, same_bits
from tests.pictures import picture_folder, sketch
from tests.tables import HEADER, beetles, save
from tests.ui.user import LEFT

ACTIONS = int(os.environ.get("RANDOM_ACTIONS", 400))
SEED = int(os.environ.get("RANDOM_SEED", 0))
TEXTS = ["0", "1", "2", "3", "17", "0.5", "0.001", "1e-9", "900", "-1", "", "x", "nan", "0.1, 1"]
KEY_NAMES = "Left Right Up Down Home End PageUp Space Plus Minus 0 Return"
KEYS = [getattr(Qt.Key, f"Key_{name}") for name in KEY_NAMES.split()]
SEVENTY_THREE = [
    [((x + place) / 2, y) for x, y in stroke]
    for place, digit in enumerate([SEVEN, THREE])
    for stroke in digit
]
LESSON = """
title = "Homework"
points = [[-2, 0, "A"], [2, 0, "B"], [3, 1, "B"]]
[[step]]
text = "Think."
question = "Why?"
"""
# These would close the window, or reach the internet.
NEVER = ("Quit", "English", "简体中文", "of the system", "torchvision")

pytestmark = pytest.mark.slow


class RandomUser:
    def __init__(self, user, folder, mnist):
        self.user, self.window, self.folder = user, user.window, folder
        self.random = random.Random(SEED)
        np.savez(folder / "digits.npz", x_train=mnist.inputs[:300], y_train=mnist.labels[:300])
        sketch(SEVEN).save(folder / "seven.png")
        (folder / "junk.csv").write_bytes(b"\0\1")
        save(folder / "beetles.csv", [HEADER, *beetles()])
        save(folder / "one column.csv", [["x", "y"], *([n % 7, "ab"[n % 2]] for n in range(30))])
        save(
            folder / "words.csv",
            [["u", "v", "y"], *(["pq"[n % 2], "rst"[n % 3], "ab"[n % 5 > 2]] for n in range(30))],
        )
        picture_folder(folder / "views")
        self.actions = [self.click] * 6 + [self.press_train, self.use_control] * 3
        self.actions += [self.use_menu] * 2 + [self.type, self.draw, self.drop]
        self.actions += [self.wait, self.resize, self.write]
        (folder / "lesson.toml").write_text(LESSON)

    def act(self):
        dialogs = [each for each in self.window.findChildren(QDialog) if each.isVisible()]
        if not dialogs:
            self.random.choice(self.actions)(self.window)
        elif isinstance(dialog := dialogs[-1], QFileDialog):
            self.answer(dialog)
        elif self.random.random() < 0.25:
            dialog.reject()
        else:
            self.random.choice([self.click, self.click, self.use_control, self.type])(dialog)
        QTest.qWait(self.random.choice([0, 0, 1, 8]))

    def one_of(self, within, *kinds):
        found = [each for each in within.findChildren(QWidget) if isinstance(each, kinds)]
        usable = [
            each
            for each in found
            if each.isVisible() and each.isEnabled() and not isinstance(each, QHeaderView)
        ]
        return self.random.choice(usable) if usable else None

    def click(self, within):
        if button := self.one_of(within, QAbstractButton):
            if menu := getattr(button, "menu", lambda: None)():
                self.trigger(menu.actions())
            elif not (isinstance(button, QToolButton) and button.objectName().startswith("qt_")):
                QTest.mouseClick(button, LEFT, pos=QPoint(6, button.height() // 2))

    def press_train(self, _):
        QTest.mouseClick(self.window.training_bar.main, LEFT)

    def use_menu(self, _):
        self.trigger(self.window.menuBar().findChildren(QAction))

    def trigger(self, actions):
        allowed = [
            each
            for each in actions
            if each.text() and not any(word in each.text() for word in NEVER)
        ]
        if allowed:
            self.random.choice(allowed).trigger()

    def use_control(self, within):
        control = self.one_of(
            within, QSlider, QComboBox, QAbstractItemView, QTabBar, Plot, Tiles, Pad
        )
        if not control:
            return
        if isinstance(control, QComboBox) or self.random.random() < 0.4:
            QTest.keyClick(
                control, self.random.choice(KEYS[:6] if isinstance(control, QComboBox) else KEYS)
            )
            return
        surface = control.viewport() if hasattr(control, "viewport") else control
        start, end = (
            QPoint(
                self.random.randrange(surface.width() + 1),
                self.random.randrange(surface.height() + 1),
            )
            for _ in "ab"
        )
        QTest.mousePress(surface, LEFT, pos=start)
        QTest.mouseMove(surface, end := self.random.choice([start, end]))
        QTest.mouseRelease(surface, LEFT, pos=end)

    def type(self, within):
        if edit := self.one_of(within, QLineEdit):
            self.user.type_into(edit, self.random.choice(TEXTS))

    def write(self, within):
        if edit := self.one_of(within, QPlainTextEdit):
            QTest.keyClicks(edit, self.random.choice(TEXTS))

    def draw(self, _):
        if self.window.findChild(Pad).isVisible():
            self.user.draw(self.random.choice([SEVEN, THREE, SEVENTY_THREE, [[(0.5, 0.5)]]]))

    def drop(self, _):
        self.user.drop(self.random.choice(sorted(self.folder.iterdir())))

    def wait(self, _):
        QTest.qWait(60)

    def resize(self, _):
        self.window.resize(self.random.randrange(900, 1600), self.random.randrange(500, 900))

    def answer(self, dialog):
        if dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave:
            path = self.folder / f"saved.{dialog.defaultSuffix()}"
            path.unlink(missing_ok=True)
        else:
            wants_folder = dialog.fileMode() == QFileDialog.FileMode.Directory
            path = self.random.choice(
                [each for each in sorted(self.folder.iterdir()) if each.is_dir() == wants_folder]
            )
        self.user.give_path(path)

    def check_nothing_is_stale(self):
        controller, user = self.user.controller, self.user
        controller.analysis.show_optimum(False)
        self.window.enlarging.end()  # hidden panels do not follow the run
        controller.analysis.cancel_sweep()
        controller.analysis.cancel_folds()
        for task in (controller.state.loading, controller.state.retraining):
            task.finish()  # or its run would start after the pause
        controller.training.pause()
        user.settle()
        run, head = controller.state.current.run, controller.state.current.newest
        data, probe = controller.state.current.data, controller.state.input.given.values
        if not run:
            return
        assert self.window.training_bar.status.property("batches") == run.batches
        assert np.isfinite(run.latest.parameters).all()
        assert (
            bool(len(self.window.curves.loss.batches.points)) == bool(head.batches)
            or self.window.curves.fit_button.isVisible()
        )
        expected = ""
        if run.batches and probe is not None:
            written = controller.state.input.given.written
            shares = run.model.probabilities(written.inputs if written else probe[None])
            names = [run.data.classes[each] for each in run.model.answers(shares)]
            expected = written.spelled(names) if written else names[0]
        assert user.answer == expected
        if head.batches:
            assert controller.state.library.runs[head.id].latest is head.latest
            assert controller.state.library.runs[head.id].score == head.score
        if data:
            assert run.belongs_to(data)
            scored = data.scored.score(head.latest.parameters, head.settings.threshold)
            assert head.score.accuracy == pytest.approx(scored.accuracy)
            if run.batches < 3000:
                assert same_bits(
                    rewind(replace(run, checkpoints=run.checkpoints[:1]), data, run.batches), run
                )


def test_nothing_breaks_or_goes_stale(user, tmp_path, mnist):
    (tmp_path / "files").mkdir()
    someone = RandomUser(user.load("iris"), tmp_path / "files", mnist)
    for count in range(1, ACTIONS + 1):
        someone.act()
        if count % 40 == 0:
            someone.check_nothing_is_stale()
