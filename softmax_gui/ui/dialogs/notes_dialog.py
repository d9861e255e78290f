"""What was assumed or left out when a run's data was read."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QWidget

from ...core import runs, tr
from ..widgets.controls import button, default_button
from ..widgets.layout import column, row
from ..widgets.text import label


class NotesList(QPlainTextEdit):
    def __init__(self) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True)
        self.setAccessibleName(tr("What was assumed or left out"))

    def display(self, notes: Sequence[str]) -> None:
        self.setPlainText("\n".join(f"•  {note}" for note in notes))


class NotesDialog(QDialog):
    def __init__(
        self, parent: QWidget, summary: runs.DataSummary, read_again: Callable[[], None] | None
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Notes on {name}", name=summary.title))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(680, 360)
        self.notes = NotesList()
        self.notes.display(summary.notes)
        self.again = button(
            tr("Read differently…"),
            tr("Open the table’s preview again"),
            partial(self._leave_for, read_again),
        )
        buttons = row(self.again, None, default_button(tr("Close"), self.accept))
        heading = label(self.notes.accessibleName(), "heading")
        self.setLayout(column(heading, (self.notes, 1), buttons, margin=16))
        self.again.setVisible(bool(read_again))

    def _leave_for(self, action: Callable[[], None] | None) -> None:
        self.accept()
        if action:
            action()
