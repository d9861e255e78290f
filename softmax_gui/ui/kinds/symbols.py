"""The user's own symbols are shown as pictures are, with controls to name and add them."""

from functools import partial

from PySide6.QtWidgets import QLineEdit, QPushButton, QWidget

from ...core import storage, tr, tr_later
from ...state.commands.controller import Controller
from ...state.commands.editors.symbols import SymbolsEditor
from ..dialogs.drawings_dialog import DrawingsDialog
from ..dialogs.file_dialogs import ask_for_path
from ..panel import Panel
from ..widgets.controls import button, tool
from ..widgets.layout import column, named, row
from ..widgets.text import label, plain, shortened, without_mnemonic
from .pictures import PicturePresenter


class SymbolControls(Panel):
    def __init__(self, controller: Controller) -> None:
        editor = controller.editors["symbols"]
        assert isinstance(editor, SymbolsEditor)
        super().__init__(controller, editor.changed)
        self.editor = editor
        self.advice = label(role="caption", wrap=True)
        self.name = named(QLineEdit(placeholderText=tr("Name a new class")), tr("Name a new class"))
        self.name.returnPressed.connect(self._name_class)
        self.buttons: dict[str, QPushButton] = {}
        self._buttons = column(spacing=4)
        self.review = tool(
            tr("Review or export…"),
            tr("Delete drawings, rename classes, or save a folder of pictures"),
            lambda: SymbolsDialog(self.window(), editor).open(),
        )
        self.setLayout(
            column(self.advice, self._buttons, self.name, row(self.review, None), spacing=4)
        )

    def refresh(self) -> None:
        counts = self.editor.counts
        if list(counts) != list(self.buttons):
            self._make_buttons(list(counts))
        for name, count in counts.items():
            text = tr("Add to {name} ({count})", name=shortened(name, 12), count=count)
            self.buttons[name].setText(without_mnemonic(text))
        self.review.setEnabled(any(counts.values()))
        self.advice.setText(
            tr("Type a name and press Enter, for two classes or more.")
            if len(counts) < 2
            else tr(
                "Draw on the pad, and add the drawing to its class. Five of each is a good start."
            )
        )

    def _make_buttons(self, names: list[str]) -> None:
        for name in self.buttons.keys() - set(names):
            self.buttons[name].hide()
            self.buttons[name].deleteLater()
        self.buttons = {name: self.buttons.get(name) or self._button(name) for name in names}
        for each in self.buttons.values():
            self._buttons.removeWidget(each)
            self._buttons.addWidget(each)

    def _button(self, name: str) -> QPushButton:
        text = tr("Add the drawing to {name}", name=name)
        return button(text, plain(text), partial(self.editor.add, name))

    def _name_class(self) -> None:
        self.editor.name_class(self.name.text())
        self.name.clear()


class SymbolsDialog(DrawingsDialog):
    title = tr_later("My symbols")

    def __init__(self, parent: QWidget, editor: SymbolsEditor) -> None:
        self._editor = editor
        super().__init__(parent)
        self.caption.setText(tr("Select drawings to delete them, or to give them another class."))
        self.class_name = named(QLineEdit(placeholderText=tr("Class")), tr("Class"))
        self.relabel = button(
            tr("Set the class"), tr("Give the selected drawings this class"), self._move
        )
        self.export = button(tr("Export…"), tr("Save them as a folder of pictures"), self._export)
        self._actions.addLayout(row(self.class_name, self.relabel, self.export))

    def _read(self) -> list[storage.Drawing]:
        symbols = self._editor
        return sorted(
            symbols.drawings, key=lambda each: list(symbols.counts).index(each.class_name)
        )

    def _delete(self) -> None:
        self._editor.delete(self._selected)
        self._fill()

    def _move(self) -> None:
        self._editor.move(self._selected, self.class_name.text())
        self._fill()

    def _export(self) -> None:
        ask_for_path(self, tr("Choose where to make the folder"), self._editor.export)


class SymbolPresenter(PicturePresenter):
    editor = SymbolControls
    placeholder = tr_later("The weights appear here once two classes have a drawing.")


PRESENTER = SymbolPresenter
