"""Every run: what differs between them, and how they did."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QColor, QIcon, QKeySequence, QPainter, QPen, QPixmap, QShortcut
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from ....core import analysis, runs, tr, tr_later
from ....state.commands.controller import Controller
from ...widgets.controls import tool
from ...widgets.layout import column, named, row
from ...widgets.legend import look_of
from ...widgets.text import loss_text, plain
from .run_notes import DifferenceNote, notes_on, varying_settings
from .view import View

ID = Qt.ItemDataRole.UserRole
USUAL_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsEditable
NOT_COMPARABLE = tr_later(
    "It was scored on other rows than the run on display, so it cannot be overlaid."
)


class RunsView(View):
    title = tr_later("Runs")
    placeholder = tr_later("Every run that you train is kept here.")
    interval_ms = 500
    save_requested, open_requested = Signal(), Signal()

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._library = library = self.state.library
        self._items: dict[str, QTreeWidgetItem] = {}
        self._written: dict[str, object] = {}
        self.list = named(QTreeWidget(), tr("Runs"))
        self.list.setHeaderLabels(
            [tr("Run"), tr("What differs"), tr("Accuracy"), tr("Loss"), tr("Time")]
        )
        self.list.setRootIsDecorated(False)
        self.list.setUniformRowHeights(True)
        self.list.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        self.list.setEditTriggers(QTreeWidget.EditTrigger.NoEditTriggers)
        self.list.header().setStretchLastSection(False)
        self.list.header().setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        self.list.itemChanged.connect(self._take_edit)
        self.list.itemSelectionChanged.connect(self._select)
        self.list.itemDoubleClicked.connect(self._rename)
        self.rename = tool(tr("Rename"), tr("A named run is never removed (F2)"), self._rename)
        self.pin = tool(tr("Pin"), tr("A pinned run is never removed"), self._toggle_pin)
        self.delete = tool(tr("Delete"), tr("Delete the selected runs"), self._delete)
        self.undo = tool(
            tr("Undo delete"), tr("Bring back the last ones deleted"), controller.runs.undo_delete
        )
        self.save = tool(
            tr("Save…"), tr("Save the run on display as a file"), self.save_requested.emit
        )
        self.open = tool(tr("Open…"), tr("Open run files"), self.open_requested.emit)
        # The key that a Mac calls Delete is Backspace.
        for keys, each in (("F2", self.rename), ("Del", self.delete), ("Backspace", self.delete)):
            shortcut = QShortcut(QKeySequence(keys), self.list, each.click)
            shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
        actions = row(self.rename, self.pin, self.delete, self.undo, None, self.open, self.save)
        self.difference = DifferenceNote(controller)
        self.set_content(column((self.list, 1), self.difference, actions, spacing=2))
        self.sentence.setText(
            tr("Tick runs to compare them with this one. Select one to go back to it.")
        )
        library.changed.connect(self.follow_now)

    @property
    def _selected(self) -> list[str]:
        return [item.data(0, ID) for item in self.list.selectedItems()]

    def rebuild(self, run: runs.Run) -> None:
        self._written.clear()
        for place, letters in ((0, 18), (2, 9), (3, 8), (4, 8)):
            self.list.setColumnWidth(place, self.fontMetrics().horizontalAdvance("0" * letters))

    def refresh(self) -> None:
        listed, current = self._library.runs, self.state.current.newest
        if not listed and not self._library.can_undo:
            self.show_instead(tr(self.placeholder))
            return
        self.show_content()
        with QSignalBlocker(self.list):
            self._match_items(list(reversed(listed)))
            varying, going = varying_settings(list(listed.values())), self._library.next_to_go
            for run in listed.values():
                self._write(run, varying[run.id], current, run.id in going)
            if len(self._selected) < 2 and self._selected != [current and current.id]:
                self.list.clearSelection()
                if current and current.id in listed:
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
        self, run: runs.Run, varying: list[str], current: runs.Run | None, goes_next: bool
    ) -> None:
        item = self._items[run.id]
        comparable = bool(current and run.is_comparable_to(current))
        is_ticked = run.id in self._library.ticked
        if self._written.get(run.id) == (facts := (run, varying, comparable, is_ticked, goes_next)):
            return
        self._written[run.id] = facts
        notes = [tr("next to be removed, unless named or pinned")] * goes_next
        notes += [run.data.title] * (not comparable or not varying) + notes_on(run, varying)
        seconds = tr("{seconds:.2f} s", seconds=run.seconds)
        scores = (
            analysis.share_text(run.score.accuracy, run.data.scored_rows),
            loss_text(run.score.loss),
            seconds,
        )
        for place, text in enumerate([run.label.title, ";  ".join(notes), *scores]):
            item.setText(place, text)
        item.setFlags(USUAL_FLAGS | Qt.ItemFlag.ItemIsUserCheckable if comparable else USUAL_FLAGS)
        state = Qt.CheckState.Checked if is_ticked else Qt.CheckState.Unchecked
        item.setData(0, Qt.ItemDataRole.CheckStateRole, state if comparable else None)
        item.setIcon(0, _swatch(run))
        item.setToolTip(0, plain(run.label.title if comparable else tr(NOT_COMPARABLE)))
        item.setToolTip(1, plain(item.text(1)))
        item.setToolTip(
            2, tr("On the test rows") if run.data.test_rows else tr("On the training rows")
        )

    @property
    def _selected_are_pinned(self) -> bool:
        pins = [self._library.runs[each].label.pinned for each in self._selected]
        return bool(pins) and all(pins)

    def _enable(self) -> None:
        selected = self._selected
        self.rename.setEnabled(len(selected) == 1)
        for each in (self.pin, self.delete, self.save):
            each.setEnabled(bool(selected))
        self.pin.setText(tr("Unpin") if self._selected_are_pinned else tr("Pin"))
        self.undo.setEnabled(self._library.can_undo)

    def _select(self) -> None:
        current, selected = self.state.current.newest, self._selected
        self._enable()
        if len(selected) == 1 and not (current and current.id == selected[0]):
            self.controller.runs.show(selected[0])

    def _take_edit(self, item: QTreeWidgetItem) -> None:
        run = self._library.runs[item.data(0, ID)]
        self._written.pop(run.id, None)
        if item.text(0) != run.label.title:
            self.controller.runs.relabel(run.id, name=item.text(0).strip())
        else:
            self.controller.runs.tick(run.id, item.checkState(0) == Qt.CheckState.Checked)

    def _delete(self) -> None:
        self.controller.runs.delete(self._selected)

    def _rename(self) -> None:
        if item := self.list.currentItem():
            self.list.editItem(item, 0)

    def _toggle_pin(self) -> None:
        pinned = not self._selected_are_pinned
        for run_id in self._selected:
            self.controller.runs.relabel(run_id, pinned=pinned)


def _swatch(run: runs.Run) -> QIcon:
    look, picture = look_of(run), QPixmap(32, 32)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setPen(QPen(QColor(look.colour), 5, look.style, Qt.PenCapStyle.FlatCap))
        painter.drawLine(0, 16, 32, 16)
    return QIcon(picture)
