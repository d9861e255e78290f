"""One quiet line for notes and hints, with at most one thing to do about it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame

from ...control.controller import Controller
from ...core import Hint, Value, describe, diagnose, values_to_try
from ..dialogs.files import Files
from ..panel import Panel
from ..widgets.controls import tool
from ..widgets.layout import row
from ..widgets.text import label, plain, shortened

MOST_LETTERS = 260
Notice = tuple[str, str, Callable[[], None] | None]  # text, the remedy's name, the remedy


class Banner(Panel):
    rest_ms = 700

    def __init__(self, controller: Controller, files: Files) -> None:
        super().__init__(controller)
        self._files = files
        self._note = self._dismissed = ""
        self._run_id = ""
        self.hint: Hint | None = None
        self._remedy: Callable[[], None] | None = None
        self.text = label(wrap=True)
        self.remedy = tool("", "", lambda: self._remedy and self._remedy())
        self.dismiss = tool("Dismiss", "Dismiss", self._dismiss, "close")
        self.frame = QFrame()
        self.frame.setObjectName("banner")
        self.frame.setLayout(row((self.text, 1), self.remedy, self.dismiss))
        self.frame.setContentsMargins(12, 2, 4, 2)
        self.setLayout(row(self.frame))
        controller.noted.connect(self._show_note)

    def refresh(self) -> None:
        head, run, data = self.controller.stage.run, self.controller.run, self.controller.data
        if head and head.id != self._run_id:
            self._run_id, self._note, self._dismissed, self.hint = head.id, "", "", None
        if head and run and data and run.batches:
            self.compute((run.latest, run.failure), lambda: diagnose(run, data), self._take_hint)
        self._show()

    def _take_hint(self, hint: Hint | None) -> None:
        self.hint = hint
        self._show()

    def _show(self) -> None:
        text, name, self._remedy = self._notice()
        self.frame.setVisible(bool(text) and text != self._dismissed)
        self.text.setText(shortened(text, MOST_LETTERS))
        self.text.setToolTip(plain(text))
        self.remedy.setVisible(bool(name))
        self.remedy.setText(name)
        self.remedy.setAccessibleName(name)

    def _notice(self) -> Notice:
        controller = self.controller
        if controller.missing_data:
            text = "This run predicts, but cannot train without its data."
            return f"{text} {controller.missing_data}", "Locate data…", self._files.locate_data
        if not self.hint or self.hint.text == self._dismissed:
            return self._note, "", None
        if self.hint.kind == "overfitting":
            return self.hint.text, "Sweep L2", self._sweep_l2
        remedy = self.hint.remedy
        name = f"Set {describe(remedy).lower()}" if remedy else ""
        return self.hint.text, name, partial(self._apply, remedy)

    def _sweep_l2(self) -> None:
        if (data := self.controller.data) and self.controller.settings.epochs:
            self.controller.sweep({"l2": values_to_try("l2", data, self.controller.settings)})

    def _apply(self, remedy: dict[str, Value]) -> None:
        self.hint = None
        self.controller.change_settings(remedy)
        if self.controller.state in ("finished", "failed"):
            self.controller.train()

    def _show_note(self, text: str) -> None:
        self.refresh()
        self._note, self._dismissed = text, ""
        self.refresh()

    def _dismiss(self) -> None:
        self._dismissed = self._notice()[0]
        self.refresh()
