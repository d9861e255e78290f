"""Reviews and deletes the drawings that were taught."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QListWidget, QListWidgetItem, QWidget

from ...core import UserError, storage, tr, tr_later
from ..widgets.controls import button, default_button
from ..widgets.layout import column, named, row
from ..widgets.pictures import to_icon
from ..widgets.text import label, plain, show_error

SIDE = 56
HOW_THEY_ARE_USED = tr_later(
    "A new run learns these only if “Use my drawings” is on, under More. "
    "Runs that have learnt one keep their own copy."
)
HOW_TO_ADD = tr_later(
    "There are none yet. When the model misreads a drawing, press Teach and pick its class."
)


class DrawingsDialog(QDialog):
    title = tr_later("Taught drawings")

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr(self.title))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(560, 360)
        self.caption = label(role="muted", wrap=True)
        self.list = named(QListWidget(), tr(self.title))
        self.list.setViewMode(QListWidget.ViewMode.IconMode)
        self.list.setMovement(QListWidget.Movement.Static)
        self.list.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.list.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.list.setIconSize(QSize(SIDE, SIDE))
        self.list.setSpacing(4)
        self.delete = button(tr("Delete"), tr("Delete the selected drawings"), self._delete)
        self.list.itemSelectionChanged.connect(self._enable)
        self._actions = row(self.delete)
        buttons = row(self._actions, None, default_button(tr("Close"), self.accept))
        self.setLayout(column(self.caption, (self.list, 1), buttons, margin=12))
        self._fill()

    @property
    def _selected(self) -> list[storage.Drawing]:
        return [self._drawings[index.row()] for index in self.list.selectedIndexes()]

    def _read(self) -> list[storage.Drawing]:
        drawings = storage.kept_drawings()
        self.caption.setText(tr(HOW_THEY_ARE_USED if drawings else HOW_TO_ADD))
        return drawings

    def _fill(self) -> None:
        self._drawings = self._read()
        self.list.clear()
        for drawing in self._drawings:
            item = QListWidgetItem(to_icon(drawing.picture, SIDE), drawing.class_name, self.list)
            item.setToolTip(
                plain(tr("{name}, for {data}", name=drawing.class_name, data=drawing.data_name))
            )
        self._enable()

    def _enable(self) -> None:
        self.delete.setEnabled(bool(self.list.selectedItems()))

    def _delete(self) -> None:
        try:
            for drawing in self._selected:
                storage.forget_drawing(drawing.path)
        except UserError as error:
            show_error(self, str(error))
        self._fill()
