"""One quiet line for notes and hints, with at most one thing to do about it."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame

from ..control.controller import Controller
from ..core import is_diverging
from .files import Files
from .panel import Panel
from .widgets import label, row, tool

Notice = tuple[str, str, Callable[[], None] | None]  # text, the remedy's name, the remedy


class Banner(Panel):
    rest_ms = 300

    def __init__(self, controller: Controller, files: Files) -> None:
        super().__init__(controller)
        self._files = files
        self._note = self._dismissed = ""
        self._run_id = ""
        self._remedy: Callable[[], None] | None = None
        self.text = label(wrap=True)
        self.remedy = tool("", "", lambda: self._remedy and self._remedy())
        self.dismiss = tool("Dismiss", "Dismiss", self._dismiss, "close")
        self.frame = QFrame()
        self.frame.setObjectName("banner")
        self.frame.setLayout(row((self.text, 1), self.remedy, self.dismiss))
        self.frame.setContentsMargins(12, 2, 4, 2)
        layout = row(self.frame)
        self.setLayout(layout)
        controller.noted.connect(self._show_note)

    def refresh(self) -> None:
        if (run := self.controller.run) and run.id != self._run_id:
            self._run_id, self._note, self._dismissed = run.id, "", ""
        text, name, self._remedy = self._notice()
        self.frame.setVisible(bool(text) and text != self._dismissed)
        self.text.setText(text)
        self.remedy.setVisible(bool(name))
        self.remedy.setText(name)
        self.remedy.setAccessibleName(name)

    def _notice(self) -> Notice:
        controller, run = self.controller, self.controller.run
        if controller.missing_data:
            text = (
                f"This run predicts, but cannot train without its data. {controller.missing_data}"
            )
            return text, "Locate data…", self._files.locate_data
        if run and run.failure:
            return run.failure, "", None
        if run and is_diverging(run):
            return "The loss is diverging. Try a lower learning rate.", "", None
        return self._note, "", None

    def _show_note(self, text: str) -> None:
        self.refresh()
        self._note, self._dismissed = text, ""
        self.refresh()

    def _dismiss(self) -> None:
        self._dismissed = self.text.text()
        self.refresh()
