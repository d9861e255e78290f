"""The menu bar, which also holds the keyboard shortcuts."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Protocol

from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMenu, QMenuBar, QWidget

from ..core import lessons, support, tr, tr_later, training
from ..language import chosen_language
from ..state.commands.controller import Controller
from .dialogs.drawings_dialog import DrawingsDialog
from .dialogs.exporting import Exporting
from .dialogs.files import Files
from .dialogs.help_dialogs import Glossary, Manual, show_about
from .enlarging import Enlarging
from .panels.curves import Curves
from .panels.try_it.try_panel import TryPanel
from .panels.views.tabs import VIEWS, Tabs
from .panels.views.view import View
from .preferences import Appearance, remembered_text
from .theme import theme
from .widgets.controls import with_keypad
from .widgets.text import without_mnemonic

Condition = Callable[[], bool]
EXPORT_NAMES = {
    "report": tr_later("Report…"),
    "onnx": tr_later("Model as ONNX…"),
    "coefficients": tr_later("Coefficients as CSV…"),
    "history": tr_later("History as CSV…"),
    "predictions": tr_later("Test predictions as CSV…"),
}
THEME_NAMES = {
    "system": tr_later("&System theme"),
    "light": tr_later("&Light theme"),
    "dark": tr_later("&Dark theme"),
}


class Window(Protocol):
    """What the menus act on."""

    controller: Controller
    files: Files
    exporting: Exporting
    appearance: Appearance
    enlarging: Enlarging
    curves: Curves
    tabs: Tabs
    try_panel: TryPanel

    def change_language(self, code: str | None) -> None: ...


class Menus:
    def __init__(self, bar: QMenuBar, window: Window) -> None:
        self._window, self._controller, self._parent = window, window.controller, bar.window()
        self._current = window.controller.state.current
        self._conditions: dict[Condition, list[QAction]] = defaultdict(list)
        self._fill_file(bar.addMenu(tr("&File")))
        self._fill_run(bar.addMenu(tr("&Run")))
        self._fill_view(bar.addMenu(tr("&View")))
        self._fill_lessons(bar.addMenu(tr("&Lessons")))
        self._fill_help(bar.addMenu(tr("&Help")))
        self._current.changed.connect(self._enable)
        self._enable()

    def _fill_file(self, menu: QMenu) -> None:
        files, exporting = self._window.files, self._window.exporting
        self._add(menu, tr("Open &data…"), files.open_data, "Ctrl+Shift+O")
        self._add(menu, tr("Open &folder of pictures…"), files.open_folder)
        self._add(menu, tr("&Open run…"), files.open_run, "Ctrl+O")
        recent = menu.addMenu(tr("Open &recent"))
        recent.aboutToShow.connect(partial(self._fill_recent, recent))
        menu.addSeparator()
        self._add(menu, tr("&Save run…"), exporting.save_run, "Ctrl+S", self._is_trained)
        self._fill_export(menu.addMenu(tr("&Export")))
        self._add(menu, tr("S&core a table…"), exporting.score_table, "", self._is_trained)
        menu.addSeparator()
        self._add_for_input(menu, tr("Open &picture…"), "open", "Ctrl+P")
        self._add_for_input(menu, tr("P&aste picture"), "paste", "Ctrl+V")
        self._add(menu, tr("&Taught drawings…"), lambda: DrawingsDialog(self._parent).open())
        menu.addSeparator()
        self._add(menu, tr("&Quit"), self._parent.close, "Ctrl+Q")

    def _fill_recent(self, menu: QMenu) -> None:
        menu.clear()
        for source in self._window.files.recent():
            name = without_mnemonic(Path(source.location).name)
            self._add(menu, name, partial(self._window.files.open_source, source))
        if menu.isEmpty():
            menu.addAction(tr("Nothing yet")).setEnabled(False)

    def _fill_export(self, menu: QMenu) -> None:
        exporting = self._window.exporting
        add = partial(self._add, menu, condition=self._is_trained)
        for kind, text in EXPORT_NAMES.items():
            add(tr(text), partial(exporting.export, kind))
        add(tr("Points as CSV…"), partial(exporting.export, "points"), condition=self._has_points)
        menu.addSeparator()
        for chart in self._window.curves.charts:
            save = partial(exporting.figure, chart.name, chart.save)
            add(f"{chart.name}…", self._on(chart, save))
        for view_id, view in VIEWS.items():
            if view.figure_name:
                add(f"{tr(view.figure_name)}…", partial(self._export_view, view_id))

    def _export_view(self, view_id: str) -> None:
        view = self._open_view(view_id)
        self._window.exporting.figure(tr(view.figure_name), view.save_figure)

    def _fill_run(self, menu: QMenu) -> None:
        controller, commands = self._controller, self._controller.training
        self._add(menu, tr("&Train or pause"), commands.toggle, "Ctrl+Return")
        self._add(menu, tr("&Step"), commands.step, "Ctrl+.", self._has_data)
        self._add(menu, tr("&Continue"), commands.extend, "Ctrl+Shift+Return", self._can_continue)
        self._add(menu, tr("&Reset"), commands.reset, "Ctrl+R", self._has_data)
        self._add(
            menu, tr("Restore &defaults"), controller.settings.restore_defaults, "", self._has_data
        )
        menu.addSeparator()
        for name, keys in (("digits", "Ctrl+D"), ("iris", "Ctrl+I"), ("points", "Ctrl+T")):
            self._add(
                menu,
                training.PRESETS[name].title,
                partial(controller.data.choose, training.PRESETS[name]),
                keys,
            )
        menu.addSeparator()
        self._add(menu, tr("&Undo stroke or edit"), self._undo, "Ctrl+Z")
        state = controller.state
        self._add(
            menu,
            tr("Undo t&eaching"),
            controller.teaching.undo,
            "",
            lambda: state.can_undo_teaching,
        )
        self._add_for_input(menu, tr("C&lear pad"), "clear", "Ctrl+Backspace")

    def _undo(self) -> None:
        editor = self._controller.editors.get(self._controller.state.kind.name)
        if not (editor and editor.undo()) and self._input_has("undo"):
            self._command_input("undo")

    def _add_for_input(self, menu: QMenu, text: str, name: str, keys: str) -> None:
        self._add(
            menu, text, partial(self._command_input, name), keys, partial(self._input_has, name)
        )

    def _input_has(self, name: str) -> bool:
        return bool(self._current.run) and name in self._window.try_panel.controls.commands

    def _command_input(self, name: str) -> None:
        panel = self._window.try_panel
        self._on(panel, panel.controls.commands[name])()

    def _on(self, part: QWidget, command: Callable[[], object]) -> Callable[[], None]:
        """The command, after this part has been brought back into view."""

        def run() -> None:
            self._window.enlarging.reveal(part)
            command()

        return run

    def _open_view(self, view_id: str) -> View:
        self._window.enlarging.reveal(self._window.tabs)
        return self._window.tabs.open(view_id)

    def _fill_view(self, menu: QMenu) -> None:
        for number, (view_id, view) in enumerate(VIEWS.items(), 1):
            self._add(menu, tr(view.title), partial(self._open_view, view_id), f"Ctrl+{number}")
        menu.addSeparator()
        reference = self._controller.state.reference
        optimum = self._add(menu, tr("Show the &optimum"), self._controller.analysis.toggle_optimum)
        optimum.setCheckable(True)
        reference.changed.connect(lambda: optimum.setChecked(reference.is_on))
        window, enlarge = self._window, menu.addMenu(tr("&Enlarge"))
        for name, part, keys in (
            (tr("The open view"), window.tabs, "F11"),
            (tr("Both plots"), window.curves, "Shift+F11"),
            *((chart.name, chart, "") for chart in window.curves.charts),
            (tr("The input and its answer"), window.try_panel, ""),
        ):
            self._add(enlarge, name, partial(window.enlarging.toggle, part), keys)
        group, appearance = QActionGroup(menu), self._window.appearance
        for choice, name in THEME_NAMES.items():
            action = self._add(menu, tr(name), partial(appearance.set_theme, choice))
            action.setCheckable(True)
            action.setChecked(choice == remembered_text("theme", "system"))
            group.addAction(action)
        menu.addSeparator()
        large = self._add(menu, tr("Larger te&xt"), appearance.toggle_large_text, "Ctrl+L")
        large.setCheckable(True)
        large.setChecked(theme().text_scale > 1)
        # Also in English, for whoever cannot read the language that is on display.
        title = tr("Lan&guage") + " (Language)" * (support.language() != "en")
        languages = menu.addMenu(title)
        for code, name in [(None, tr("That of the system")), *support.LANGUAGES.items()]:
            action = self._add(languages, name, partial(window.change_language, code))
            action.setCheckable(True)
            action.setChecked(code == chosen_language())

    def _fill_lessons(self, menu: QMenu) -> None:
        actions = {
            lesson: self._add(
                menu,
                f"{number}. {tr(lesson.title)}",
                partial(self._controller.lessons.begin, lesson),
            )
            for number, lesson in enumerate(lessons.course(), 1)
        }

        def mark_complete() -> None:
            for lesson, action in actions.items():
                is_complete = self._controller.state.lesson.record_of(lesson).is_complete(lesson)
                action.setText(action.text().removesuffix("  ✓") + "  ✓" * is_complete)

        menu.aboutToShow.connect(mark_complete)
        menu.addSeparator()
        window = self._window
        self._add(menu, tr("&Open a lesson…"), window.files.open_lesson)
        self._add(
            menu,
            tr("&Save this set-up as a lesson…"),
            lambda: window.exporting.save_lesson(window.tabs.current_id),
            "",
            self._has_data,
        )

    def _fill_help(self, menu: QMenu) -> None:
        self._add(menu, tr("&Manual"), lambda: Manual(self._parent).show(), "F1")
        self._add(menu, tr("&Glossary"), lambda: Glossary(self._parent).show())
        menu.addSeparator()
        self._add(menu, tr("&About Softmax GUI"), partial(show_about, self._parent))

    def _has_data(self) -> bool:
        return self._current.data is not None

    def _can_continue(self) -> bool:
        return self._has_data() and self._current.status == "finished"

    def _has_points(self) -> bool:
        return self._has_data() and self._controller.state.kind.sheet is not None

    def _is_trained(self) -> bool:
        return bool(self._current.run and self._current.run.batches)

    def _add(
        self,
        menu: QMenu,
        text: str,
        command: Callable[[], object],
        keys: str = "",
        condition: Condition | None = None,
    ) -> QAction:
        action = menu.addAction(text)
        action.setShortcuts(with_keypad(keys))
        action.triggered.connect(lambda: command())
        if condition:
            self._conditions[condition].append(action)
        return action

    def _enable(self) -> None:
        for condition, actions in self._conditions.items():
            if (is_met := condition()) != actions[0].isEnabled():
                for action in actions:
                    action.setEnabled(is_met)
