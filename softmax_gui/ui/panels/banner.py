"""One note or hint, with at most one thing to do about it. It uses the room under the settings."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame

from ...core import analysis, lessons, tr, tr_n, training
from ...state.commands.controller import Controller
from ..dialogs.files import Files
from ..panel import Panel
from ..theme import GAP
from ..widgets.controls import tool
from ..widgets.layout import column, row
from ..widgets.text import label, plain, shortened

MOST_LETTERS = 260
FEW_TEST_ROWS = 300
NEW_NOTE_MS = 6000  # how long a new note is shown before a hint may replace it


class Notice(NamedTuple):
    kind: str = ""  # "warning", "note", "data notes", "missing data" or a hint's kind
    text: str = ""
    remedy_name: str = ""
    remedy: Callable[[], None] = lambda: None


class Banner(Panel):
    interval_ms = 700

    def __init__(self, controller: Controller, files: Files) -> None:
        super().__init__(
            controller,
            controller.state.chosen.changed,
            controller.state.folds.changed,
            controller.state.lesson.stepped,
        )
        self._files = files
        self._warning = self._note = self._run_id = ""
        self._note_is_new = QTimer(self, singleShot=True, interval=NEW_NOTE_MS)
        self._note_is_new.timeout.connect(self._show)
        self._dismissed: set[str] = set()  # kinds of notice
        self.hint: analysis.Hint | None = None
        self._offers_lesson = False
        self.text = label(wrap=True)
        self.text.setMinimumWidth(1)
        self.remedy = tool("", "", lambda: self._notice().remedy())
        self.dismiss = tool(tr("Dismiss"), tr("Dismiss"), self._dismiss, "close")
        self.frame = QFrame()
        self.frame.setObjectName("banner")
        self.remedy.setMinimumWidth(1)  # a long name must not widen the column
        self.frame.setLayout(
            column(self.text, row(self.remedy, None, self.dismiss, spacing=0), spacing=0)
        )
        self.frame.setContentsMargins(GAP, GAP, 4, 2)
        self.setLayout(row(self.frame))
        self.state.messages.noted.connect(self._show_note)
        self.state.messages.warned.connect(self._show_warning)

    def offer_first_lesson(self) -> None:
        self._offers_lesson = True
        self._show()

    def refresh(self) -> None:
        current = self.state.current
        newest, run, data = current.newest, current.run, current.data
        if newest and newest.id != self._run_id:
            self._run_id, self._note, self._dismissed, self.hint = newest.id, "", set(), None
        if run and data and run.batches:
            self.compute(
                (run.latest, run.failure), lambda: analysis.diagnose(run, data), self._take_hint
            )
        self._show()

    def _take_hint(self, hint: analysis.Hint | None) -> None:
        self.hint = hint
        self._show()

    def _show(self) -> None:
        _, text, name, _ = self._notice()
        self.frame.setVisible(bool(text))
        self.setContentsMargins(0, GAP * bool(text), 0, 0)
        self.text.setText(shortened(text, MOST_LETTERS))
        self.text.setToolTip(plain(text))
        self.remedy.setVisible(bool(name))
        self.remedy.setText(name)
        self.remedy.setAccessibleName(name)
        self.remedy.setToolTip(plain(name))

    def _notice(self) -> Notice:
        return next(
            (each for each in self._notices() if each.kind not in self._dismissed), Notice()
        )

    def _notices(self) -> Iterator[Notice]:
        """The most urgent first."""
        if self._warning:
            yield Notice("warning", self._warning)
        if reason := self.state.chosen.why_missing:
            text = tr("This run predicts, but cannot train without its data.")
            yield Notice(
                "missing data", f"{text} {reason}", tr("Locate data…"), self._files.locate_data
            )
        if self._note and self._note_is_new.isActive():
            yield self._notice_of_note()
        if self.state.lesson.open:  # it may be showing a fault on purpose, and needs the room
            self._offers_lesson = False
            return
        if (hint := self.hint) and hint.kind == "overfitting":
            name = tr("Sweep L2") if self.state.settings.values.epochs else ""  # trials must end
            yield Notice(hint.kind, hint.text, name, self._sweep_l2)
        elif hint:
            name = (
                tr("Use {settings}", settings=training.describe(hint.remedy)) if hint.remedy else ""
            )
            yield Notice(hint.kind, hint.text, name, partial(self._apply, hint.remedy))
        if self._note:
            yield self._notice_of_note()
        if (run := self.state.current.newest) and run.data.notes and not run.batches:
            text = tr_n(
                "{count} note says what was assumed or left out in this data.",
                "{count} notes say what was assumed or left out in this data.",
                len(run.data.notes),
            )
            yield Notice("data notes", text, tr("Show the notes"), self._files.show_notes)

        if run and run.finished and run.data.test_rows < FEW_TEST_ROWS and self._may_cross_validate:
            text = tr("With so few test rows, the score depends much on the split.")
            begin = partial(self.controller.analysis.cross_validate, analysis.USUAL_FOLDS)
            yield Notice("few rows", text, tr("Cross-validate"), begin)
        if self._offers_lesson:
            first = partial(self.controller.lessons.begin, lessons.course()[0])
            yield Notice(
                "lesson",
                tr("New to classifiers? A short course shows how they learn."),
                tr("Start the first lesson"),
                first,
            )

    @property
    def _may_cross_validate(self) -> bool:
        state = self.state
        is_wanted = not (state.kind.has_editor or state.folds.busy or state.folds.result)
        return is_wanted and state.current.data is not None

    def _notice_of_note(self) -> Notice:
        undo = tr("Undo teaching") if self.state.can_undo_teaching else ""
        return Notice("note", self._note, undo, self.controller.teaching.undo)

    def _sweep_l2(self) -> None:
        if (data := self.state.current.data) and (settings := self.state.settings.values).epochs:
            self.controller.analysis.sweep({"l2": training.values_to_try("l2", data, settings)})

    def _apply(self, remedy: dict[str, training.Value]) -> None:
        self.hint = None
        self.controller.settings.change(remedy)
        if self.state.current.has_ended:
            self.controller.training.train()

    def _show_note(self, text: str) -> None:
        self.refresh()  # which forgets the notes of an earlier run
        self._note = text
        self._note_is_new.start()
        self._dismissed.discard("note")
        self._show()

    def _show_warning(self, text: str) -> None:
        self._warning = text
        self._show()

    def _dismiss(self) -> None:
        if self._warning:
            self._warning = ""
        elif self._notice().kind == "lesson":
            self._offers_lesson = False
        else:
            self._dismissed.add(self._notice().kind)
        self._show()
