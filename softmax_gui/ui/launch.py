"""Opens the window, runs it, and takes it down again."""

from PySide6.QtWidgets import QApplication

from ..core import lessons, runs, training
from ..crash_log import complain
from ..language import chosen_language
from ..state.commands.controller import Controller
from ..state.worker import Pace
from .fault_reporter import FaultReporter
from .preferences import preferences
from .process import ending_on_signals, qt_application, sharing_with_threads, use_language
from .theme import icon
from .window import MainWindow

First = training.Setup | runs.Run | lessons.Lesson


def launch(first: First, pace: Pace, start: bool, language: str | None) -> int:
    application = qt_application()
    application.setApplicationName("Softmax GUI")
    application.setWindowIcon(icon("app"))
    with sharing_with_threads():
        while True:  # a change of language makes a new window
            use_language(language)
            window = _open_window(first, pace, start)
            status = _run(application, window)
            if not window.is_reopening:
                return status
            state, language, start = window.controller.state, chosen_language(), False
            first = state.lesson.open or state.current.run or first
            window.deleteLater()


def _open_window(first: First, pace: Pace, start: bool) -> MainWindow:
    is_first_launch = not preferences().contains("geometry")
    controller = Controller()
    window = MainWindow(controller)
    window.show()
    controller.training.set_pace(pace)
    if isinstance(first, lessons.Lesson):
        controller.lessons.begin(first)
    elif isinstance(first, runs.Run):
        controller.runs.show_opened(first)
    elif start or getattr(first.source, "target", None):
        controller.data.load(first)
    else:
        window.files.open_setup(first)
    if start:
        controller.training.train()
    elif is_first_launch:
        window.banner.offer_first_lesson()
    return window


def _run(application: QApplication, window: MainWindow) -> int:
    try:
        with FaultReporter(window).installed(), ending_on_signals(application.exit) as caught:
            status = application.exec()
        return 128 + caught[0] if caught else status
    finally:
        for problem in window.controller.close():  # after a signal, there is no window to say it in
            complain(problem)
        window.close()
