import pytest
from PySide6.QtCore import QObject

from softmax_gui.state.commands.controller import Controller
from softmax_gui.state.current_run import CurrentRun
from softmax_gui.state.library import Library
from softmax_gui.state.task import Task
from softmax_gui.ui.process import sharing_with_threads
from tests.ui.user import is_at_rest


@pytest.fixture
def owner(qtbot):
    """A parent for the parts under test, which closes whatever they have started."""
    parent = QObject()
    yield parent
    for kind in (Task, CurrentRun, Library):
        for each in parent.findChildren(kind):
            each.close()


@pytest.fixture
def controller(qtbot):
    with sharing_with_threads():
        yield (made := Controller())
        made.close()


@pytest.fixture
def settle(qtbot, controller):
    return lambda: qtbot.waitUntil(lambda: is_at_rest(controller.state), timeout=60_000)
