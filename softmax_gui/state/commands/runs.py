"""Going back to runs, and naming, ticking and deleting them."""

from dataclasses import replace

from ...core import runs, storage
from ..app_state import AppState
from .data import DataCommands


class RunCommands:
    def __init__(self, state: AppState, data: DataCommands) -> None:
        self._state, self._library, self._data = state, state.library, data
        self.relabel, self.tick = state.library.relabel, state.library.tick

    def show(self, run_id: str) -> None:
        self._data.show_run(self._library.runs[run_id])

    def show_opened(self, run: runs.Run) -> None:
        """A listed run may have trained on since it was saved, and then both are kept."""

        def is_it(listed: runs.Run) -> bool:
            # An opened run gets a new id, but no two trainings take exactly the same time.
            is_copy = (listed.seconds, listed.homework) == (run.seconds, run.homework)
            is_as_far = (listed.batches, len(listed.events)) == (run.batches, len(run.events))
            return is_as_far and (listed.id == run.id or is_copy)

        self._library.wait_for_stored()
        known = next(filter(is_it, self._library.runs.values()), None)
        self._data.show_run(known or replace(run, id=runs.new_id()))

    def delete(self, run_ids: list[str]) -> None:
        current, loading = self._state.current, self._state.loading
        if (run := current.newest) and run.id in run_ids:
            data = current.data
            self._data.display(
                storage.start_run(data, run.first_settings) if data else run.at_start(), data
            )
            if not loading.is_switching:
                if data:
                    loading.cancel()
                else:
                    self._data.locate(run.data.source)
        self._library.delete(run_ids)

    def undo_delete(self) -> None:
        is_free = self._state.current.status == "idle" and not self._state.loading.is_switching
        if (restored := self._library.undo()) and is_free:
            self._data.show_run(restored[-1])
