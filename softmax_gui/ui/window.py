"""The main window: it lays the panels out, and remembers how."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QMessageBox, QSplitter, QWidget

from ..core import UserError, readers, storage, tr
from ..language import choose_language
from ..state.commands.controller import Controller
from .dialogs.exporting import Exporting
from .dialogs.files import Files
from .enlarging import Enlarging
from .kinds.presenter import presenter_for
from .lesson_guide import LessonGuide
from .menus import Menus
from .panels.banner import Banner
from .panels.curves import Curves, Timeline
from .panels.data_picker import DataPicker
from .panels.lesson_card import LessonCard
from .panels.scores import Scores
from .panels.settings_panel import SettingsPanel
from .panels.training_bar import TrainingBar
from .panels.try_it.try_panel import TryPanel
from .panels.views.runs_view import RunsView
from .panels.views.tabs import Tabs
from .panels.views.view import View
from .preferences import Appearance, preferences
from .theme import GAP
from .widgets.controls import tool
from .widgets.layout import card, column, holder, row
from .widgets.text import show_error

FRAME_HEIGHT = 40  # the title bar and border, whose size Qt knows only once the window is shown


def _splitter(orientation: Qt.Orientation, *parts: tuple[QWidget, int, int]) -> QSplitter:
    """Each part comes with its first size, and its share of any growth."""
    splitter = QSplitter(orientation, childrenCollapsible=False, handleWidth=GAP)
    for number, (widget, _, stretch) in enumerate(parts):
        splitter.addWidget(widget)
        splitter.setStretchFactor(number, stretch)
    splitter.setSizes([size for _, size, _ in parts])
    return splitter


class MainWindow(QMainWindow):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.appearance = Appearance(self)
        self._may_lose_runs = self.is_reopening = False
        self.setWindowTitle("Softmax GUI")
        self.setAcceptDrops(True)
        self.controller = controller
        self.files, self.exporting = Files(self, controller), Exporting(self, controller)
        self.picker, self.training_bar = DataPicker(controller, self.files), TrainingBar(controller)
        self.settings_panel = SettingsPanel(controller, self.files)
        self.scores, self.curves = Scores(controller), Curves(controller)
        self.timeline, self.lesson = Timeline(controller), LessonCard(controller)
        self.banner = Banner(controller, self.files)
        self.tabs = Tabs(controller)
        self.try_panel = TryPanel(controller)
        self._lay_out()
        parts = {
            "scores": self.scores,
            "plots": self.curves,
            "view": self.tabs,
            "input": self.try_panel,
            "train": self.training_bar.main,
            "step": self.training_bar.step,
            "rewind": self.timeline,
        }
        self.guide = LessonGuide(
            controller.state.lesson, self.tabs, self.settings_panel, self.try_panel, parts
        )
        self.lesson.report_requested.connect(partial(self.exporting.export, "report"))
        self.menus = Menus(self.menuBar(), self)
        self._restore_layout()
        self.training_bar.main.setFocus()
        self.tabs.built.connect(self._connect_view)
        self._main_view, self._usual_rows = "", list[int]()
        controller.state.current.changed.connect(self._make_room_for_main_view)
        controller.state.lesson.stepped.connect(self._reveal_lesson)
        controller.state.messages.failed.connect(self._show_error)
        controller.state.messages.warned.connect(lambda _: self.enlarging.end())  # to be seen

    def change_language(self, code: str | None) -> None:
        try:
            choose_language(code)
        except UserError as error:
            self._show_error(str(error))
        else:
            self.follow_language()

    def follow_language(self) -> None:
        """The window closes, and whoever opened it opens another."""
        self.is_reopening = True
        self.is_reopening = self.close()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasImage():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if not paths or paths[0].suffix.lower() in readers.PICTURE_SUFFIXES:
            self.enlarging.reveal(self.try_panel)
            self.try_panel.controls.take(event.mimeData())
            return
        for path in paths if all(map(storage.is_run_file, paths)) else paths[:1]:
            self.files.open(path)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._may_lose_runs and (problems := self.controller.save_all()):
            event.ignore()
            self._ask_before_losing(problems)
            return
        self.enlarging.end()
        self._splitters["rows"].setSizes(self._usual_rows or self._splitters["rows"].sizes())
        stored = preferences()
        stored.setValue("geometry", self.saveGeometry())
        for name, splitter in self._splitters.items():
            stored.setValue(name, splitter.saveState())
        self.controller.close()

    def _lay_out(self) -> None:
        headline = row((self.scores, 1), self.curves.controls)
        progress = column(headline, (self.curves, 1), self.timeline, spacing=2)
        progress.setContentsMargins(12, GAP, 12, 4)
        above_banner = column((self.settings_panel, 1), self.banner, spacing=0)
        plots, settings = card(progress), holder(column(self.lesson, (above_banner, 1)))
        middle = _splitter(Qt.Orientation.Vertical, (plots, 270, 1), (self.tabs, 290, 1))
        body = _splitter(
            Qt.Orientation.Horizontal,
            (settings, 220, 1),
            (middle, 740, 1),
            (self.try_panel, 290, 1),
        )
        self._splitters = {"rows": middle, "columns": body}
        self.enlarging = Enlarging(
            (settings, middle, plots, *self.curves.charts, self.tabs, self.try_panel)
        )
        enlarge = partial(self.enlarging.toggle, self.tabs)
        self.tabs.setCornerWidget(
            tool(tr("Enlarge"), tr("Fill the window with this view (F11)"), enlarge)
        )
        top = row(self.picker, (self.training_bar, 1), self.enlarging.back, spacing=2 * GAP)
        layout = column(top, (body, 1))
        layout.setContentsMargins(GAP, 4, GAP, GAP)
        self.setCentralWidget(holder(layout))

    def _restore_layout(self) -> None:
        def stored(name: str) -> QByteArray:
            value = preferences().value(name)
            return value if isinstance(value, QByteArray) else QByteArray()

        if not self.restoreGeometry(stored("geometry")):
            room = self.screen().availableSize()
            self.resize(min(1440, room.width()), min(820, room.height() - FRAME_HEIGHT))
        for name, splitter in self._splitters.items():
            splitter.restoreState(stored(name))

    def _make_room_for_main_view(self) -> None:
        """A kind of input may have one, which then needs height."""
        rows, view = self._splitters["rows"], presenter_for(self.controller.state.kind).main_view
        if view == self._main_view:
            return
        self._main_view = view
        if view and not self._usual_rows:
            if all(sizes := rows.sizes()):  # unless one of the rows is enlarged
                self._usual_rows = sizes
                rows.setSizes([rows.height() // 3, 2 * rows.height() // 3])
            self.tabs.open(view)
        elif self._usual_rows and not view:
            rows.setSizes(self._usual_rows)
            self._usual_rows = []

    def _reveal_lesson(self) -> None:
        if self.controller.state.lesson.open:
            self.enlarging.reveal(self.lesson)

    def _connect_view(self, view: View) -> None:
        if isinstance(view, RunsView):
            view.save_requested.connect(self.exporting.save_run)
            view.open_requested.connect(self.files.open_run)

    def _show_error(self, message: str) -> None:
        show_error(self, message)

    def _ask_before_losing(self, problems: list[str]) -> None:
        def close_anyway() -> None:
            self._may_lose_runs = True
            self.close()

        box = show_error(self, "\n\n".join(problems[:3]))
        box.setStandardButtons(QMessageBox.StandardButton.Cancel)
        anyway = box.addButton(tr("Close without saving"), QMessageBox.ButtonRole.DestructiveRole)
        anyway.clicked.connect(close_anyway)
