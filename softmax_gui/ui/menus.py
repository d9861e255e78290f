"""The menu bar, which also holds the keyboard shortcuts."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from ..core import LESSONS, PRESETS, ImagePipeline
from .dialogs.about import show_about
from .dialogs.drawings_dialog import DrawingsDialog
from .preferences import remembered_text
from .theme import theme
from .views.tabs import VIEWS
from .widgets.text import without_mnemonic

if TYPE_CHECKING:
    from .window import MainWindow

Condition = Callable[[], bool]
EXPORT_NAMES = {
    "onnx": "Model as ONNX",
    "coefficients": "Coefficients as CSV",
    "history": "History as CSV",
}


class Menus:
    def __init__(self, window: "MainWindow") -> None:
        self._window, self._controller = window, window.controller
        self._conditions: dict[Condition, list[QAction]] = defaultdict(list)
        bar = window.menuBar()
        self._fill_file(bar.addMenu("&File"))
        self._fill_run(bar.addMenu("&Run"))
        self._fill_view(bar.addMenu("&View"))
        self._fill_help(bar.addMenu("&Help"))
        self._controller.changed.connect(self._enable)
        self._enable()

    def _fill_file(self, menu: QMenu) -> None:
        files, exporting = self._window.files, self._window.exporting
        self._add(menu, "Open &data…", files.open_data, "Ctrl+Shift+O")
        self._add(menu, "Open &folder of pictures…", files.open_folder)
        self._add(menu, "&Open run…", files.open_run, "Ctrl+O")
        recent = menu.addMenu("Open &recent")
        recent.aboutToShow.connect(partial(self._fill_recent, recent))
        menu.addSeparator()
        self._add(menu, "&Save run…", exporting.save_run, "Ctrl+S", self._is_trained)
        self._fill_export(menu.addMenu("&Export"))
        self._add(menu, "S&core a table…", exporting.score_table, "", self._is_trained)
        menu.addSeparator()
        panel, window = self._window.try_panel, self._window
        self._add(menu, "Open &picture…", panel.ask_for_picture, "Ctrl+P", self._reads_pictures)
        self._add(menu, "P&aste picture", panel.paste, "Ctrl+V", self._reads_pictures)
        self._add(menu, "&Taught drawings…", lambda: DrawingsDialog(window).open())
        menu.addSeparator()
        self._add(menu, "&Quit", self._window.close, "Ctrl+Q")

    def _fill_recent(self, menu: QMenu) -> None:
        menu.clear()
        for source in self._window.files.recent():
            name = without_mnemonic(Path(source.location).name)
            self._add(menu, name, partial(self._window.files.open_recent, source))
        if menu.isEmpty():
            menu.addAction("Nothing yet").setEnabled(False)

    def _fill_export(self, menu: QMenu) -> None:
        exporting = self._window.exporting
        add = partial(self._add, menu, condition=self._is_trained)
        for kind, text in EXPORT_NAMES.items():
            add(f"{text}…", partial(exporting.export, kind))
        menu.addSeparator()
        for chart in self._window.curves.charts:
            name = f"{chart.measure} plot"
            add(f"{name.capitalize()}…", partial(exporting.figure, name, chart.save))
        for title, view in VIEWS.items():
            if view.figure_name:
                add(f"{view.figure_name.capitalize()}…", partial(self._export_view, title))

    def _export_view(self, title: str) -> None:
        view = self._window.tabs.open(title)  # a hidden view has drawn nothing
        self._window.exporting.figure(view.figure_name, view.save_figure)

    def _fill_run(self, menu: QMenu) -> None:
        controller, transport = self._controller, self._window.transport
        self._add(menu, "&Train or pause", transport.toggle, "Ctrl+Return")
        self._add(menu, "&Step", controller.step, "Ctrl+.", self._has_data)
        self._add(menu, "&Continue", controller.carry_on, "Ctrl+Shift+Return", self._can_continue)
        self._add(menu, "&Reset", controller.reset, "Ctrl+R", self._has_data)
        self._add(menu, "Restore &defaults", controller.restore_defaults, "", self._has_data)
        menu.addSeparator()
        for name, keys in (("digits", "Ctrl+D"), ("iris", "Ctrl+I")):
            self._add(menu, PRESETS[name].title, partial(controller.choose, PRESETS[name]), keys)
        menu.addSeparator()
        panel = self._window.try_panel
        self._add(menu, "&Undo stroke", panel.pad.undo, "Ctrl+Z")
        self._add(menu, "C&lear pad", panel.pad.clear, "Ctrl+Backspace")

    def _fill_view(self, menu: QMenu) -> None:
        for number, title in enumerate(VIEWS, 1):
            self._add(menu, title, partial(self._window.tabs.open, title), f"Ctrl+{number}")
        menu.addSeparator()
        group = QActionGroup(menu)
        for choice in ("system", "light", "dark"):
            command = partial(self._window.set_theme, choice)
            action = self._add(menu, f"&{choice.title()} theme", command)
            action.setCheckable(True)
            action.setChecked(choice == remembered_text("theme", "system"))
            group.addAction(action)
        menu.addSeparator()
        large = self._add(menu, "Larger te&xt", self._window.toggle_large_text, "Ctrl+L")
        large.setCheckable(True)
        large.setChecked(theme().text_scale > 1)

    def _fill_help(self, menu: QMenu) -> None:
        for lesson in LESSONS.values():
            self._add(menu, f"Lesson: {lesson.title}", partial(self._window.lesson.begin, lesson))
        menu.addSeparator()
        self._add(menu, "&About Softmax GUI", partial(show_about, self._window))

    def _has_data(self) -> bool:
        return self._controller.data is not None

    def _can_continue(self) -> bool:
        return self._has_data() and self._controller.state == "finished"

    def _reads_pictures(self) -> bool:
        run = self._controller.run
        return run is not None and isinstance(run.pipeline, ImagePipeline)

    def _is_trained(self) -> bool:
        return bool(self._controller.run and self._controller.run.batches)

    def _add(
        self,
        menu: QMenu,
        text: str,
        command: Callable[[], object],
        keys: str = "",
        condition: Condition | None = None,
    ) -> QAction:
        action = menu.addAction(text)
        action.setShortcut(QKeySequence(keys))
        action.triggered.connect(lambda: command())
        if condition:
            self._conditions[condition].append(action)
        return action

    def _enable(self) -> None:
        for condition, actions in self._conditions.items():
            if (is_met := condition()) != actions[0].isEnabled():
                for action in actions:
                    action.setEnabled(is_met)
