"""The window in a made-up language, which has no Latin letters."""

import re
from gettext import NullTranslations

import pytest
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLabel, QTabBar, QWidget

from softmax_gui.core.analysis.tables.planes import ColumnPlane
from softmax_gui.core.support import translation
from softmax_gui.ui.panels.views.tabs import VIEWS

UNTRANSLATED = re.compile(r"[A-Za-z]{3,}")
NAMES = {
    "sepal",
    "petal",
    "length",
    "width",
    "setosa",
    "versicolor",
    "virginica",
    "sgd",
    "torchvision",
    "English",
    # Qt names the keys.
    "Ctrl",
    "Return",
    "Backspace",
}

pytestmark = pytest.mark.slow


class Circled(NullTranslations):
    def gettext(self, text):
        def circled(match):
            letter = match[0].lower()
            return match[0] if len(letter) > 1 else chr(ord("ⓐ") + ord(letter) - ord("a"))

        return re.sub(r"\{[^}]*\}|[A-Za-z]", circled, text)

    def ngettext(self, singular, plural, count):
        return self.gettext(plural)


def texts_in(window):
    for each in window.findChildren(QWidget):
        if each.isVisible() and not each.objectName().startswith(("qt_", "Scroll")):
            yield from (re.sub("<[^>]*>", " ", each.toolTip()), each.accessibleName())
            if isinstance(each, QLabel | QAbstractButton):
                yield re.sub("<[^>]*>", " ", each.text())
            elif isinstance(each, QComboBox):
                yield from map(each.itemText, range(each.count()))
            elif isinstance(each, QTabBar):
                yield from map(each.tabText, range(each.count()))
    yield from (each.text() for each in window.menuBar().findChildren(QAction))


@pytest.mark.parametrize("data", ["iris", "digits-8x8"])
def test_every_text_is_translated_and_no_logic_depends_on_one(new_user, monkeypatch, data):
    monkeypatch.setattr(translation, "_catalogue", Circled())
    user = new_user().load(data, epochs=3).train_to_the_end()
    user.click(user.window.settings_panel.more)
    user.click(user.window.try_panel.example)
    english = set()
    for view_id in VIEWS:
        user.window.tabs.open(view_id)
        user.settle()
        english |= {word for text in texts_in(user.window) for word in UNTRANSLATED.findall(text)}
    assert english <= NAMES

    views = user.window.tabs.views
    assert isinstance(views["boundary"].controls.plane, ColumnPlane) == (data == "iris")
    user.window.tabs.open("runs")
    for is_pinned in (True, False):
        user.click(views["runs"].pin)
        assert user.controller.state.library.labelled(user.run).label.pinned == is_pinned
