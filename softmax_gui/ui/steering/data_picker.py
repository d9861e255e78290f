"""Chooses the data: digits and iris at one click, the rest in a menu."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QPushButton

from ...control.controller import Controller
from ...core import BUILT_IN, DOWNLOAD_PREFIX, DOWNLOADS, PRESETS, DataSource, Recipe
from ..dialogs.files import Files
from ..panel import Panel
from ..widgets.controls import button
from ..widgets.layout import row
from ..widgets.text import shortened, without_mnemonic

AT_ONE_CLICK = {"digits": "Handwritten digits (MNIST)", "iris": "Three species of iris flower"}


class DataPicker(Panel):
    def __init__(self, controller: Controller, files: Files) -> None:
        super().__init__(controller)
        self.buttons = {
            name: button(PRESETS[name].title, tip, partial(self._choose, name))
            for name, tip in AT_ONE_CLICK.items()
        }
        self.other = QPushButton("Other")
        self.other.setToolTip("Other data and recipes")
        self.other.setAccessibleName("Other data")
        self.other.setProperty("role", "menu")
        self._files, self._menu = files, QMenu(self)
        self._menu.aboutToShow.connect(self._fill_menu)
        self._fill_menu()
        self.other.setMenu(self._menu)
        for each in (*self.buttons.values(), self.other):
            each.setCheckable(True)
        self.setLayout(row(*self.buttons.values(), self.other, spacing=4))

    def refresh(self) -> None:
        recipe, run = self.controller.recipe, self.controller.run
        for name, each in self.buttons.items():
            each.setChecked(bool(recipe and recipe.key == PRESETS[name].key))
        title = "Other"
        if recipe and run and not any(each.isChecked() for each in self.buttons.values()):
            title = recipe.title or run.data.name
        self.other.setChecked(title != "Other")
        self.other.setText(without_mnemonic(shortened(title, 16)))

    def _fill_menu(self) -> None:
        menu, files, choose = self._menu, self._files, self.controller.choose
        menu.clear()
        for name, preset in PRESETS.items():
            if name not in AT_ONE_CLICK:
                menu.addAction(preset.title, partial(choose, preset))
        menu.addSeparator()
        for location, title in BUILT_IN.items():
            if location not in ("mnist", "iris"):
                menu.addAction(title, partial(choose, Recipe(DataSource(location))))
        menu.addSeparator()
        for name in DOWNLOADS:
            menu.addAction(
                f"{name} (torchvision)…", partial(files.download, DOWNLOAD_PREFIX + name)
            )
        menu.addSeparator()
        for recipe in self.controller.own_data_left:
            name = without_mnemonic(Path(recipe.source.location).name)
            menu.addAction(name, partial(choose, recipe))
        menu.addAction("Your own file…", files.open_data)
        menu.addAction("Your own folder of pictures…", files.open_folder)

    def _choose(self, name: str) -> None:
        self.controller.choose(PRESETS[name])
        self.refresh()
