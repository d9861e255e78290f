"""Editing the sheet of points. Every edit trains a new run, and one gesture leaves one run."""

from ...core import data, readers, runs, training
from ..app_state import AppState
from .retraining import Retraining


class PointCommands:
    def __init__(self, state: AppState, retraining: Retraining) -> None:
        self._state, self._points, self._retraining = state, state.points, retraining
        self._gesture_id = ""  # the id of the run that the gesture under way leaves
        self._gesture_has_edited = False
        state.current.changed.connect(self._follow_display)

    def begin_gesture(self) -> None:
        self._gesture_id, self._gesture_has_edited = runs.new_id(), False

    def end_gesture(self) -> None:
        self._gesture_id = ""

    def edit(self, sheet: data.Points, shape: data.Toy | None = None) -> None:
        if not (self._gesture_id and self._gesture_has_edited):
            self._points.remember()
        self._gesture_has_edited = True
        self._points.set(sheet, shape)
        self.retrain()

    def generate(self, shape: data.Toy) -> None:
        dataset = readers.load_dataset(shape)
        _, test = training.split_rows(dataset, self._state.settings.values)
        self.edit(data.Points.of(dataset, test), shape)

    def undo(self) -> None:
        if self._points.can_undo:
            self._points.undo()
            self.retrain()

    def retrain(self) -> None:
        current, sheet = self._state.current, self._points.sheet
        if sheet and not sheet.problem:
            self._retraining.train(sheet.dataset(), self._gesture_id)
        elif current.newest and current.data:
            self._retraining.show_untrainable(current.newest.at_start())
        else:
            self._state.retraining.cancel()

    def _follow_display(self) -> None:
        """Any other run that is put on display brings its own points, or takes the sheet away."""
        run, prepared, sheet = (
            self._state.current.newest,
            self._state.current.data,
            self._points.sheet,
        )
        if prepared and prepared.dataset.editor == "points":
            dataset = prepared.dataset
            if dataset.fingerprint != self._retraining.fingerprint or not sheet or sheet.problem:
                self._retraining.fingerprint = dataset.fingerprint
                shape = dataset.origin if isinstance(dataset.origin, data.Toy) else None
                self._points.set(data.Points.of(dataset, prepared.test.index), shape)
        elif run and sheet and run.data.source.editor != "points":
            if sheet.problem and len(sheet.labels):  # no run holds these points, so Undo must
                self._points.remember()
            self._points.set(None)
