"""Teaching the current run a drawing, and taking that back."""

from dataclasses import replace

from ...core import UserError, runs, storage, tr
from ..app_state import AppState
from .data import DataCommands
from .editor import Editor
from .training import TrainingCommands


class TeachingCommands:
    def __init__(
        self,
        state: AppState,
        data: DataCommands,
        commands: TrainingCommands,
        editors: dict[str, Editor],
    ) -> None:
        self._state, self._data, self._training, self._editors = state, data, commands, editors

    def teach(self, label: int) -> None:
        """Has the run learn the picture that is being tried, and keeps the picture."""
        state, picture, data = self._state, self._state.input.given.values, self._state.current.data
        if not state.can_teach or picture is None or not data:
            return
        if (editor := self._editors.get(state.kind.name)) and editor.teach(
            data.dataset.classes[label]
        ):
            return
        self._training.resume_from_display()
        state.current.do(lambda recording: recording.teach(picture[None], (label,)))
        try:
            path, problem = storage.keep_drawing(picture, data.dataset, label), ""
        except UserError as error:
            path, problem = None, str(error)
        if run := state.current.newest:
            state.taught.setdefault(run.id, []).append(path)
        if problem:
            state.messages.failed.emit(problem)
        else:
            name = data.dataset.classes[label]
            state.messages.noted.emit(
                tr(
                    "Taught as {name}. A new run learns it only if “Use my drawings” is on, under "
                    "More.",
                    name=name,
                )
            )

    def undo(self) -> None:
        """If the run has trained since, it stays in the list, and a branch starts without it."""
        state, current = self._state, self._state.current
        if not state.can_undo_teaching:
            return
        was_running = current.running
        current.stop()
        run, data = current.newest, current.data
        assert run
        assert data
        *earlier, path = state.taught.pop(run.id)
        if any(event.labels for event in run.events):  # unless teaching made it diverge
            untaught = runs.before_last_teaching(run, data)
            untaught = replace(untaught, id=run.id) if untaught.batches == run.batches else untaught
            state.taught[untaught.id] = earlier
            self._data.display(untaught, data)
            current.set_running(was_running)
        try:
            if path:
                storage.forget_drawing(path)
            state.messages.noted.emit(tr("The drawing is no longer taught."))
        except UserError as error:
            state.messages.failed.emit(str(error))
