"""Uses the real window with the mouse and the keyboard."""

import warnings

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QAction, QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QListView, QMessageBox

from softmax_gui.core.data.sources import source_for
from softmax_gui.core.training.setups import PRESETS, Setup
from softmax_gui.state.commands.controller import Controller
from softmax_gui.state.task import Task
from softmax_gui.ui.panels.views.tabs import VIEWS
from softmax_gui.ui.window import MainWindow

LEFT = Qt.MouseButton.LeftButton


VIEW_TITLES = [view.title for view in VIEWS.values()]


def is_at_rest(state):
    return state.current.settled and not any(task.busy for task in state.findChildren(Task))


class User:
    def __init__(self, qtbot):
        self.qtbot = qtbot
        self.controller = Controller()
        self.window = MainWindow(self.controller)
        qtbot.addWidget(self.window)
        self.window.resize(1280, 640)
        with qtbot.waitExposed(self.window):
            self.window.show()
        self.window.activateWindow()

    @property
    def run(self):
        return self.controller.state.current.run

    @property
    def state(self):
        return self.window.training_bar.status.property("state")

    @property
    def answer(self):
        self.controller.input.wait()
        return self.window.try_panel.answer.name.text()

    @property
    def banner(self):
        return self.window.banner.text.text() if self.window.banner.frame.isVisible() else ""

    def wait(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=60_000)

    def settle(self):
        self.wait(lambda: is_at_rest(self.controller.state))

    def load(self, data, **chosen):
        setup = PRESETS.get(data) or Setup(source_for(str(data)))
        self.controller.data.load(Setup(setup.source, setup.settings | chosen, setup.origin))
        self.wait(lambda: not self.controller.state.loading.busy)
        return self

    def click(self, widget):
        assert widget.isVisible()
        assert widget.isEnabled()
        QTest.mouseClick(widget, LEFT)
        self.controller.input.wait()

    def train_to_the_end(self):
        QTest.keyClick(self.window.training_bar.pace, Qt.Key.Key_End)
        self.click(self.window.training_bar.main)
        self.settle()
        return self

    def step(self, times=1):
        for _ in range(times):
            self.click(self.window.training_bar.step)
        self.settle()
        return self

    def type_into(self, edit, text):
        edit.selectAll()
        QTest.keyClicks(edit, str(text))
        QTest.keyClick(edit, Qt.Key.Key_Return)
        self.controller.input.wait()

    def pick(self, choice, text):
        choice.showPopup()
        choice.view().setCurrentIndex(choice.model().index(choice.findText(text), 0))
        QTest.keyClick(choice.view(), Qt.Key.Key_Return)
        assert choice.currentText() == text or not choice.isEnabled()

    def set(self, name, value):
        editor = self.window.settings_panel.rows[name].editor
        if isinstance(editor, QLineEdit):
            self.type_into(editor, value)
        else:
            self.pick(editor, value)

    def draw(self, strokes):
        pad = self.window.try_panel.controls.pad
        for stroke in strokes:
            square = pad.square
            points = [(square.topLeft() + QPointF(*at) * square.width()).toPoint() for at in stroke]
            QTest.mousePress(pad, LEFT, pos=points[0])
            for point in points[1:]:
                QTest.mouseMove(pad, point)
            QTest.mouseRelease(pad, LEFT, pos=points[-1])

    def drop(self, path):
        content = QMimeData()
        content.setUrls([QUrl.fromLocalFile(path)])
        details = (
            QPointF(9, 9),
            Qt.DropAction.CopyAction,
            content,
            LEFT,
            Qt.KeyboardModifier.NoModifier,
        )
        with warnings.catch_warnings(action="ignore"):  # the one form that all versions have
            entering = QDragEnterEvent(details[0].toPoint(), *details[1:])
        for event in (entering, QDropEvent(*details)):
            QApplication.sendEvent(self.window, event)

    def menu(self, text):
        (action,) = (
            each
            for each in self.window.menuBar().findChildren(QAction)
            if each.text().replace("&", "") == text
        )
        assert action.isEnabled()
        action.trigger()

    def dialog(self, kind):
        def shown():
            return [each for each in self.window.findChildren(kind) if each.isVisible()]

        self.wait(shown)
        return shown()[-1]

    def give_path(self, path):
        dialog = self.dialog(QFileDialog)
        # Typing would do this. A file that is selected in the list counts before the name.
        dialog.findChild(QListView, "listView").clearSelection()
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()

    def read_message(self):
        box = self.dialog(QMessageBox)
        text = box.text()
        box.accept()
        return text

    def open_view(self, title):
        self.menu(title)
        self.settle()
        (view,) = (each for each in self.window.tabs.views.values() if each.title == title)
        return view
