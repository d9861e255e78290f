"""The one route from the panels to the state: they read `state`, and call the commands here."""

from PySide6.QtCore import QSignalBlocker

from ..app_state import AppState
from ..task import Task
from .analysis import AnalysisCommands
from .data import DataCommands
from .editor import make_editors
from .files import FileCommands
from .inputs import InputCommands
from .lessons import LessonCommands
from .runs import RunCommands
from .settings import SettingsCommands
from .teaching import TeachingCommands
from .training import TrainingCommands


class Controller:
    def __init__(self) -> None:
        state = self.state = AppState()
        self.data = DataCommands(state)
        self.training = TrainingCommands(state, self.data)
        self.editors = make_editors(state, self.data)
        self.teaching = TeachingCommands(state, self.data, self.training, self.editors)
        self.settings = SettingsCommands(state, self.data, self.training, self.editors)
        self.runs = RunCommands(state, self.data)
        self.input = InputCommands(state)
        self.analysis = AnalysisCommands(state, self.training)
        self.lessons = LessonCommands(state, self.data, self.input)
        self.files = FileCommands(state, self.runs)
        self.report_error, self.note = state.messages.failed.emit, state.messages.noted.emit
        self._is_closed = False

    def new_task(self) -> Task:
        """For a panel's own background work. It lasts until the controller closes."""
        task = Task(self.state)
        task.failed.connect(self.report_error)
        return task

    def save_all(self) -> list[str]:
        """Pauses, and completes every save. Returns a message for each one that failed."""
        if self._is_closed:
            return []
        state, problems = self.state, list[str]()
        with QSignalBlocker(state.messages):
            connection = state.saving.failed.connect(lambda text: problems.append(text))
            state.saving.finish()
            state.saving.failed.disconnect(connection)
        state.retraining.finish()
        state.current.stop()
        self.data.finish_scoring()
        return problems + state.lesson.flush() + state.library.flush()

    def close(self) -> list[str]:
        """Like `save_all`, and then ends every thread."""
        problems = self.save_all()
        if not self._is_closed:
            self._is_closed = True
            for task in self.state.findChildren(Task):
                task.close()
            self.state.current.close()
            self.state.library.close()
        return problems
