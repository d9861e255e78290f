"""Sentences in a list that scrolls, and can be selected and copied."""

from collections.abc import Sequence

from PySide6.QtWidgets import QPlainTextEdit

from ...core import tr


class NotesList(QPlainTextEdit):
    def __init__(self) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True)
        self.setAccessibleName(tr("What was assumed or left out"))

    def display(self, notes: Sequence[str]) -> None:
        self.setPlainText("\n".join(f"•  {note}" for note in notes))
