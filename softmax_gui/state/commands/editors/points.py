"""The sheet of points. The run on display follows it a moment later, one run for each gesture."""

from PySide6.QtCore import QTimer

from ....core import UserError, data, features, readers, runs, storage, training
from ...app_state import AppState
from ..data import DataCommands
from ..editor import Editor

MOST_UNDOS = 200


class PointsEditor(Editor):
    def __init__(self, state: AppState, commands: DataCommands, kind: features.Kind) -> None:
        super().__init__(state, commands, kind)
        self.sheet: data.Points | None = None  # None while other data is on display
        self.shape = data.Toy(next(iter(data.TOYS)))
        self.is_generated = False  # whether the sheet is that shape, unedited
        self._earlier: list[tuple[data.Points, data.Toy | None]] = []
        self._gesture_id = ""  # the id of the run that the gesture under way leaves
        self._gesture_has_edited = False
        self._sheet_id = runs.new_id()  # which the runs on one painted sheet share
        self._is_unfinished = self._has_restored = False
        state.current.changed.connect(self._follow_display)

    @property
    def can_undo(self) -> bool:
        return self.sheet is not None and bool(self._earlier)

    def begin_gesture(self) -> None:
        self._gesture_id, self._gesture_has_edited = runs.new_id(), False

    def end_gesture(self) -> None:
        self._gesture_id = ""
        self._keep_if_unfinished()

    def edit(self, sheet: data.Points, shape: data.Toy | None = None) -> None:
        if not (self._gesture_id and self._gesture_has_edited):
            self._remember()
        self._gesture_has_edited = True
        self._set(sheet, shape)
        self.retrain()

    def generate(self, shape: data.Toy) -> None:
        dataset = readers.load_dataset(shape)
        _, test = training.split_rows(dataset, self._state.settings.values)
        self.edit(data.Points.of(dataset, test), shape)

    def undo(self) -> bool:
        if self.can_undo:
            self._set(*self._earlier.pop())
            self.retrain()
        return True

    def follow_settings(self) -> bool:
        """Other features are tried at once, as an edit is."""
        if is_due := bool(self._state.waiting_for_fresh_start.keys() & {"features", "terms"}):
            self.retrain()
        return is_due

    def retrain(self) -> None:
        current, sheet = self._state.current, self.sheet
        if not self._gesture_id:
            self._keep_if_unfinished()
        if sheet and not sheet.problem:
            self._train(
                sheet.dataset(), self._gesture_id, "" if self.is_generated else self._sheet_id
            )
        elif current.newest and current.data:
            self._show_untrainable(current.newest.at_start())
        else:
            self._state.retraining.cancel()

    def _set(self, sheet: data.Points | None, shape: data.Toy | None = None) -> None:
        if shape or not (sheet and len(sheet.labels)):
            self._sheet_id = runs.new_id()
        self.sheet, self.shape, self.is_generated = sheet, shape or self.shape, bool(shape)
        self.changed.emit()

    def _remember(self) -> None:
        if self.sheet:
            entry = self.sheet, self.shape if self.is_generated else None
            self._earlier = [*self._earlier[1 - MOST_UNDOS :], entry]

    def _follow_display(self) -> None:
        """Any other run that is put on display brings its own points, or takes the sheet away."""
        prepared, sheet = self._state.current.data, self.sheet
        if self._state.kind is not self._kind:
            if sheet and sheet.problem and len(sheet.labels):  # no run holds them, so Undo must
                self._remember()
            if sheet:
                self._set(None)
        elif prepared:
            dataset = prepared.dataset
            if dataset.fingerprint != self._fingerprint or not sheet or sheet.problem:
                self._fingerprint = dataset.fingerprint
                shape = dataset.origin if isinstance(dataset.origin, data.Toy) else None
                self._set(data.Points.of(dataset, prepared.test.index), shape)
                self._sheet_id = runs.new_id()
                QTimer.singleShot(0, self, self._restore_unfinished)

    def _keep_if_unfinished(self) -> None:
        """A shape does not replace what is kept, since choosing one does not finish the sheet."""
        is_unfinished = bool(self.sheet and self.sheet.problem)
        if not self.is_generated and (is_unfinished or self._is_unfinished):
            self._is_unfinished = is_unfinished
            try:
                storage.keep_unfinished_sheet(self.sheet if is_unfinished else None)
            except UserError as error:
                self._state.messages.warned.emit(str(error))

    def _restore_unfinished(self) -> None:
        """That of an earlier launch, when the points are first opened."""
        setup = self._state.chosen.setup
        if (
            self._has_restored
            or self._is_unfinished
            or not (setup and setup.origin in training.PRESETS)
        ):
            return
        self._has_restored = True
        try:
            if self.sheet and (sheet := storage.unfinished_sheet()):
                self.edit(sheet)
        except UserError as error:
            self._state.messages.warned.emit(str(error))


EDITOR = PointsEditor
