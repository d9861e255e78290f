"""Every run: what differs between them, and how they did."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QColor, QIcon, QKeySequence, QPainter, QPen, QPixmap, QShortcut
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from ...control.controller import Controller
from ...core import Run
from ..plots.run_colours import look_of
from ..widgets.controls import tool
from ..widgets.layout import column, named, row
from ..widgets.text import loss_text, percent, plain
from .run_notes import notes_on, varying_settings
from .view import View

HEADINGS = ("Run", "What differs", "Accuracy", "Loss", "Time")
ID = Qt.ItemDataRole.UserRole
USUAL_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsEditable
NOT_COMPARABLE = "It was scored on other rows than the run on display, so it cannot be overlaid."


class RunsView(View):
    title = "Runs"
    placeholder = "Every run that you train is kept here."
    rest_ms = 500
    save_requested, open_requested = Signal(), Signal()

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._library = library = controller.library
        self._items: dict[str, QTreeWidgetItem] = {}
        self._written: dict[str, object] = {}
        self.list = named(QTreeWidget(), "Runs")
        self.list.setHeaderLabels(HEADINGS)
        self.list.setRootIsDecorated(False)
        self.list.setUniformRowHeights(True)
        self.list.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        self.list.setEditTriggers(QTreeWidget.EditTrigger.NoEditTriggers)
        self.list.header().setStretchLastSection(False)
        self.list.header().setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        self.list.itemChanged.connect(self._take_edit)
        self.list.itemSelectionChanged.connect(self._select)
        self.list.itemDoubleClicked.connect(self._rename)
        self.rename = tool("Rename", "A named run is never dropped (F2)", self._rename)
        self.pin = tool("Pin", "A pinned run is never dropped", self._toggle_pin)
        self.delete = tool("Delete", "Delete the selected runs", self._delete)
        self.undo = tool("Undo delete", "Bring back the last ones deleted", controller.undo_delete)
        self.save = tool("Save…", "Save the run on display as a file", self.save_requested.emit)
        self.open = tool("Open…", "Open run files", self.open_requested.emit)
        for keys, each in (("F2", self.rename), ("Del", self.delete)):
            shortcut = QShortcut(QKeySequence(keys), self.list, each.click)
            shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
        actions = row(self.rename, self.pin, self.delete, self.undo, None, self.open, self.save)
        self.set_content(column((self.list, 1), actions, spacing=2))
        self.sentence.setText(
            "Tick runs to overlay them on the plots. Select one to go back to it."
        )
        library.changed.connect(self.follow_now)

    @property
    def _selected(self) -> list[str]:
        return [item.data(0, ID) for item in self.list.selectedItems()]

    def rebuild(self, run: Run) -> None:
        self._written.clear()
        for place, letters in ((0, 18), (2, 9), (3, 8), (4, 8)):
            self.list.setColumnWidth(place, self.fontMetrics().horizontalAdvance("0" * letters))

    def refresh(self) -> None:
        runs, current = self._library.runs, self.controller.stage.run
        if not runs and not self._library.can_undo:
            self.show_instead(self.placeholder)
            return
        self.show_content()
        with QSignalBlocker(self.list):
            self._match_items(list(reversed(runs)))
            varying = varying_settings(list(runs.values()))
            for run in runs.values():
                self._write(self._items[run.id], run, varying[run.id], current)
            if len(self._selected) < 2 and self._selected != [current and current.id]:
                self.list.clearSelection()
                if current and current.id in runs:
                    self.list.setCurrentItem(self._items[current.id])
        self._enable()

    def _match_items(self, run_ids: list[str]) -> None:
        """Items that stay are left in place, with the selection and any edit that is under way."""
        for gone in self._items.keys() - set(run_ids):
            self.list.takeTopLevelItem(self.list.indexOfTopLevelItem(self._items.pop(gone)))
            self._written.pop(gone, None)
        for place, run_id in enumerate(run_ids):
            if run_id not in self._items:
                item = self._items[run_id] = QTreeWidgetItem()
                item.setData(0, ID, run_id)
                self.list.insertTopLevelItem(place, item)

    def _write(
        self, item: QTreeWidgetItem, run: Run, varying: list[str], current: Run | None
    ) -> None:
        comparable = bool(current and run.is_comparable_to(current))
        is_ticked = run.id in self._library.ticked
        if self._written.get(run.id) == (facts := (run, varying, comparable, is_ticked)):
            return
        self._written[run.id] = facts
        notes = [run.data.name] * (not comparable or not varying) + notes_on(run, varying)
        scores = percent(run.score.accuracy), loss_text(run.score.loss), f"{run.seconds:.2f} s"
        for place, text in enumerate([run.label.title, ";  ".join(notes), *scores]):
            item.setText(place, text)
        item.setFlags(USUAL_FLAGS | Qt.ItemFlag.ItemIsUserCheckable if comparable else USUAL_FLAGS)
        state = Qt.CheckState.Checked if is_ticked else Qt.CheckState.Unchecked
        item.setData(0, Qt.ItemDataRole.CheckStateRole, state if comparable else None)
        item.setIcon(0, _swatch(run))
        item.setToolTip(0, plain(run.label.title if comparable else NOT_COMPARABLE))
        item.setToolTip(1, plain(item.text(1)))
        item.setToolTip(2, f"On the {run.data.scored_on.lower()} rows")

    def _enable(self) -> None:
        selected = [self._library.runs[each] for each in self._selected]
        self.rename.setEnabled(len(selected) == 1)
        for each in (self.pin, self.delete, self.save):
            each.setEnabled(bool(selected))
        are_pinned = selected and all(run.label.pinned for run in selected)
        self.pin.setText("Unpin" if are_pinned else "Pin")
        self.undo.setEnabled(self._library.can_undo)

    def _select(self) -> None:
        current, selected = self.controller.stage.run, self._selected
        self._enable()
        if len(selected) == 1 and not (current and current.id == selected[0]):
            self.controller.show_run(self._library.runs[selected[0]])

    def _take_edit(self, item: QTreeWidgetItem) -> None:
        run = self._library.runs[item.data(0, ID)]
        self._written.pop(run.id, None)
        if item.text(0) != run.label.title:
            self._library.relabel(run.id, name=item.text(0).strip())
        else:
            self._library.tick(run.id, item.checkState(0) == Qt.CheckState.Checked)

    def _delete(self) -> None:
        self.controller.delete_runs(self._selected)

    def _rename(self) -> None:
        if item := self.list.currentItem():
            self.list.editItem(item, 0)

    def _toggle_pin(self) -> None:
        pinned = self.pin.text() == "Pin"
        for run_id in self._selected:
            self._library.relabel(run_id, pinned=pinned)


def _swatch(run: Run) -> QIcon:
    look, picture = look_of(run), QPixmap(32, 32)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setPen(QPen(QColor(look.colour), 5, look.style, Qt.PenCapStyle.FlatCap))
        painter.drawLine(0, 16, 32, 16)
    return QIcon(picture)
