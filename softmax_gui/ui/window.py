"""The main window: it lays the panels out, and remembers how."""

from pathlib import Path

from PySide6.QtCore import QByteArray, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QMainWindow, QSplitter, QWidget

from ..control.controller import Controller
from ..core import PICTURE_SUFFIXES, is_run_file
from .dialogs.exporting import Exporting
from .dialogs.files import Files
from .menus import Menus
from .plots.curves import Curves
from .preferences import preferences, remembered_text
from .steering.banner import Banner
from .steering.data_picker import DataPicker
from .steering.lesson_card import LessonCard
from .steering.scores import Scores
from .steering.settings_panel import SettingsPanel
from .steering.timeline import Timeline
from .steering.transport import Transport
from .theme import GAP, apply_theme, style_sheet
from .trying.try_panel import TryPanel
from .views.runs_view import RunsView
from .views.tabs import Tabs
from .views.view import View
from .widgets.error_box import show_error
from .widgets.layout import card, column, holder, row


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
        self._look = remembered_text("theme"), remembered_text("text") == "large"
        self._apply_look()
        self.setWindowTitle("Softmax GUI")
        self.setAcceptDrops(True)
        self.controller = controller
        self.files, self.exporting = Files(self, controller), Exporting(self, controller)
        self.picker, self.transport = DataPicker(controller, self.files), Transport(controller)
        self.settings_panel = SettingsPanel(controller)
        self.scores, self.curves = Scores(controller), Curves(controller)
        self.timeline, self.lesson = Timeline(controller), LessonCard(controller)
        self.banner = Banner(controller, self.files)
        self.tabs = Tabs(controller)
        self.try_panel = TryPanel(controller)
        self._lay_out()
        self.menus = Menus(self)
        self._restore_layout()
        self.transport.main.setFocus()
        self.tabs.built.connect(self._connect_view)
        controller.failed.connect(self._show_error)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply_look)

    def set_theme(self, choice: str) -> None:
        preferences().setValue("theme", choice)
        self._look = choice, self._look[1]
        self._apply_look()

    def toggle_large_text(self) -> None:
        is_large = not self._look[1]
        preferences().setValue("text", "large" if is_large else "usual")
        self._look = self._look[0], is_large
        self._apply_look()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasImage():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if not paths or paths[0].suffix.lower() in PICTURE_SUFFIXES:
            self.try_panel.take(event.mimeData())
            return
        for path in paths if all(map(is_run_file, paths)) else paths[:1]:
            self.files.open(path)

    def closeEvent(self, event: QCloseEvent) -> None:
        stored = preferences()
        stored.setValue("geometry", self.saveGeometry())
        for name, splitter in self._splitters.items():
            stored.setValue(name, splitter.saveState())
        self.controller.close()

    def _lay_out(self) -> None:
        headline = row((self.scores, 1), self.curves.controls)
        progress = column(headline, (self.curves, 1), self.timeline, self.banner, spacing=2)
        progress.setContentsMargins(12, GAP, 12, 4)
        middle = _splitter(Qt.Orientation.Vertical, (card(progress), 260, 1), (self.tabs, 290, 1))
        body = _splitter(
            Qt.Orientation.Horizontal,
            (holder(column(self.lesson, (self.settings_panel, 1))), 220, 1),
            (middle, 740, 1),
            (self.try_panel, 290, 1),
        )
        self._splitters = {"rows": middle, "columns": body}
        layout = column(row(self.picker, (self.transport, 1), spacing=2 * GAP), (body, 1))
        layout.setContentsMargins(GAP, 4, GAP, GAP)
        self.setCentralWidget(holder(layout))

    def _restore_layout(self) -> None:
        def stored(name: str) -> QByteArray:
            value = preferences().value(name)
            return value if isinstance(value, QByteArray) else QByteArray()

        if not self.restoreGeometry(stored("geometry")):
            room = self.screen().availableSize()
            self.resize(min(1440, room.width()), min(820, room.height()))
        for name, splitter in self._splitters.items():
            splitter.restoreState(stored(name))

    def _connect_view(self, view: View) -> None:
        if isinstance(view, RunsView):
            view.save_requested.connect(self.exporting.save_run)
            view.open_requested.connect(self.files.open_run)

    def _show_error(self, message: str) -> None:
        show_error(self, message)

    def _apply_look(self) -> None:
        apply_theme(*self._look)
        # On the window, because Qt takes several times as long to restyle the application.
        if (sheet := style_sheet()) != self.styleSheet():
            self.setStyleSheet(sheet)
            # Restyling and repainting are both slow, so input gets a turn in between.
            self.setUpdatesEnabled(not self.isVisible())
            QTimer.singleShot(10, self, lambda: self.setUpdatesEnabled(True))
