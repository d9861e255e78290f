import pytest
from PySide6.QtCore import QCoreApplication, Qt

from softmax_gui.ui.launch import sharing_with_threads
from tests.ui.user import User


@pytest.fixture
def new_user(qtbot, home):
    """Opens windows. pytest-qt closes them, and fails a test on an exception in any slot."""
    QCoreApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    with sharing_with_threads():
        yield lambda: User(qtbot)


@pytest.fixture
def user(new_user):
    return new_user()
