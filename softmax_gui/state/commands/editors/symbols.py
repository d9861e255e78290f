"""The classes that the user has named, and their drawings."""

from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from ....core import UserError, features, storage, tr, tr_later, training
from ...app_state import AppState
from ..data import DataCommands
from ..editor import Editor

MOST_LETTERS = 40


class SymbolsEditor(Editor):
    menu_text = tr_later("Your own symbols")

    def __init__(self, state: AppState, commands: DataCommands, kind: features.Kind) -> None:
        super().__init__(state, commands, kind)
        self.drawings: list[storage.Drawing] = []
        self._named: list[str] = []  # classes that have no drawing yet

    @property
    def counts(self) -> dict[str, int]:
        """The drawings of each class."""
        counts = Counter(each.class_name for each in self.drawings)
        return {name: counts[name] for name in (*counts, *self._named)}

    def retrain(self) -> None:
        """On the drawings as they are on disk."""
        self.drawings = storage.kept_symbols()
        drawn = {each.class_name for each in self.drawings}
        self._named = [name for name in self._named if name not in drawn]
        self.changed.emit()
        examples = [(each.picture, each.class_name) for each in self.drawings]
        if len({name for _, name in examples}) > 1:
            self._train(storage.symbols_dataset(examples))
        elif self._state.kind is not self._kind or not self._state.is_waiting_for_edits:
            # The pad needs a run, and a run needs two classes.
            blank = np.zeros((features.pictures.SIDE,) * 2, np.uint8)
            stand_in = storage.symbols_dataset([(blank, ""), (blank, " ")])
            self._show_untrainable(storage.start_run(*training.set_up(stand_in, {})))

    def name_class(self, name: str) -> None:
        if name := _tidied(name):
            self._named.append(name)
            self.changed.emit()

    def teach(self, class_name: str) -> bool:
        self.add(class_name)
        return True

    def add(self, class_name: str) -> None:
        """Keeps the drawing that is being tried, and clears the pad for the next."""
        given = self._state.input.given
        if (picture := given.values) is None or given.label is not None:
            self._state.messages.noted.emit(tr("Draw a symbol on the pad first."))
        elif self._changing(lambda: storage.keep_symbol(picture, class_name)):
            self._state.input.set(None)

    def move(self, drawings: Sequence[storage.Drawing], class_name: str) -> None:
        if name := _tidied(class_name):
            self._changing(
                lambda: [storage.keep_symbol(each.picture, name, each.path) for each in drawings]
            )

    def delete(self, drawings: Sequence[storage.Drawing]) -> None:
        self._changing(lambda: list(map(storage.forget_drawing, (each.path for each in drawings))))

    def export(self, parent: Path) -> None:
        drawings, messages = self.drawings, self._state.messages
        self._state.saving.enqueue(
            lambda _: storage.export_symbols(drawings, parent),
            lambda folder: messages.noted.emit(tr("Saved {name}.", name=folder.name)),
        )

    def _changing(self, write: Callable[[], object]) -> bool:
        try:
            write()
        except UserError as error:
            self._state.messages.failed.emit(str(error))
            return False
        finally:
            self.retrain()
        return True


def _tidied(name: str) -> str:
    return " ".join(name.split())[:MOST_LETTERS]


EDITOR = SymbolsEditor
