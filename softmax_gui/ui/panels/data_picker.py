"""Chooses the data: digits, iris and points at one click, the rest in a menu."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QPushButton

from ...core import data, readers, tr, tr_later, training
from ...state.commands.controller import Controller
from ..dialogs.files import Files
from ..panel import Panel
from ..widgets.controls import button
from ..widgets.layout import row
from ..widgets.text import shortened, without_mnemonic

AT_ONE_CLICK = {
    "digits": tr_later("Handwritten digits (MNIST)"),
    "iris": tr_later("Three species of iris flower"),
    "points": tr_later("Points on a plane, which you can paint"),
}


class DataPicker(Panel):
    def __init__(self, controller: Controller, files: Files) -> None:
        super().__init__(controller, controller.state.chosen.changed)
        self.buttons = {
            name: button(training.PRESETS[name].title, tr(tip), partial(self._choose, name))
            for name, tip in AT_ONE_CLICK.items()
        }
        self.other = QPushButton(tr("Other"))
        self.other.setToolTip(tr("Other data and presets"))
        self.other.setAccessibleName(tr("Other data"))
        self.other.setProperty("role", "menu")
        self._files, self._menu = files, QMenu(self)
        self._menu.aboutToShow.connect(self._fill_menu)
        self._fill_menu()
        self.other.setMenu(self._menu)
        for each in (*self.buttons.values(), self.other):
            each.setCheckable(True)
        self.setLayout(row(*self.buttons.values(), self.other, spacing=4))

    def refresh(self) -> None:
        setup, run = self.state.chosen.setup, self.state.current.run
        for name, each in self.buttons.items():
            preset = training.PRESETS[name]
            # A lesson's set-up is no preset, and goes by its data.
            is_its_data = setup and not setup.title and setup.source == preset.source
            each.setChecked(bool(setup and (setup.key == preset.key or is_its_data)))
        is_other = not any(each.isChecked() for each in self.buttons.values())
        title = (setup.title or run.data.title) if setup and run and is_other else ""
        self.other.setChecked(bool(title))
        self.other.setText(without_mnemonic(shortened(title or tr("Other"), 16)))

    def _fill_menu(self) -> None:
        menu, files, choose = self._menu, self._files, self.controller.data.choose
        menu.clear()
        for name, preset in training.PRESETS.items():
            if name not in AT_ONE_CLICK:
                menu.addAction(preset.title, partial(choose, preset))
        menu.addSeparator()
        for location, title in data.BUILT_IN.items():
            if location not in ("mnist", "iris"):
                menu.addAction(tr(title), partial(choose, training.Setup(data.BuiltIn(location))))
        menu.addSeparator()
        for name in readers.DOWNLOADS:
            menu.addAction(
                tr("{name} (torchvision)…", name=name),
                partial(files.download, data.DOWNLOAD_PREFIX + name),
            )
        menu.addSeparator()
        for setup in self.state.chosen.own_files:
            name = without_mnemonic(Path(setup.source.location).name)
            menu.addAction(name, partial(choose, setup))
        for editor in self.controller.editors.values():
            if editor.menu_text:
                menu.addAction(tr(editor.menu_text), editor.retrain)
        menu.addAction(tr("Your own file…"), files.open_data)
        menu.addAction(tr("Your own folder of pictures…"), files.open_folder)

    def _choose(self, name: str) -> None:
        self.controller.data.choose(training.PRESETS[name])
        self.refresh()
