import os
import sys

import pytest
from PySide6.QtCore import QCoreApplication, Qt
from PySide6.QtGui import QFont

from softmax_gui.ui.process import sharing_with_threads
from tests.ui.user import User

if sys.platform == "win32":  # without a display, Qt there takes the first font of a folder
    os.environ.setdefault("QT_QPA_FONTDIR", os.path.expandvars(r"%WINDIR%\Fonts"))
    QFont.insertSubstitutions("Sans Serif", ["DejaVu Sans", "Segoe UI"])


@pytest.fixture
def new_user(qtbot, home):
    """Opens windows. pytest-qt closes them, and fails a test on an exception in any slot."""
    QCoreApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    with sharing_with_threads():
        yield lambda: User(qtbot)


@pytest.fixture
def user(new_user):
    return new_user()
