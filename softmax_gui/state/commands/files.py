"""Reading and writing the user's files, off the window's thread."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from ...core import UserError, data, export, readers, runs, storage, support, tr, tr_n, training
from ..app_state import AppState
from ..task import Task
from .runs import RunCommands


class FileCommands:
    def __init__(self, state: AppState, commands: RunCommands) -> None:
        self._state, self._runs, self._previewing = state, commands, Task(state)
        self.cancel, self.cancel_preview = state.saving.cancel, self._previewing.cancel
        self._opening = Task(state)
        self._opening.failed.connect(state.messages.failed.emit)

    def open_run(self, path: Path) -> None:
        self._opening.enqueue(lambda _: storage.load_run(path), self._runs.show_opened)

    def save_run(self, run: runs.Run, path: Path) -> None:
        self._write(partial(storage.save_run, self._to_hand_in(run)), path)

    def export(self, run: runs.Run, kind: str, path: Path) -> None:
        prepared = self._state.current.data
        own = prepared if prepared and run.belongs_to(prepared) else None
        self._write(partial(export.export_run, self._to_hand_in(run), kind, data=own), path)

    def preview(
        self,
        source: data.FileSource,
        done: Callable[[readers.Preview], None],
        failed: Callable[[str], None],
    ) -> None:
        self._previewing.start(partial(training.preview_with_features, source), done, failed)

    def preview_to_score(
        self, run: runs.Run, table: Path, done: Callable[[readers.Schema], None]
    ) -> None:
        self._opening.enqueue(partial(export.preview_for, run.model, table), done)

    def score_table(self, run: runs.Run, table: Path, keep: list[str], path: Path) -> None:
        def write(progress: support.Progress) -> str:
            for source in (data.FileSource(str(table)), run.data.source):
                source.protect(path)
            with support.replacing(path) as file, export.csv_text(file) as out:
                predictions = export.Predictions(run.model, out, data.TableOptions(), keep)
                report = predictions.write([table], progress)
                if report.failures:
                    raise UserError(report.failures[0])
            saved = tr_n(
                "Saved {count:,} prediction in {name}.",
                "Saved {count:,} predictions in {name}.",
                report.rows,
                name=path.name,
            )
            return " ".join([saved, *report.notes])

        self._state.saving.enqueue(write, self._state.messages.noted.emit)

    def _to_hand_in(self, run: runs.Run) -> runs.Run:
        homework = self._state.lesson.homework or run.homework
        return replace(self._state.library.labelled(run), homework=homework)

    def _write(self, write: Callable[[Path], None], path: Path) -> None:
        saved = tr("Saved {name}.", name=path.name)
        self._state.saving.enqueue(
            lambda _: write(path), lambda _: self._state.messages.noted.emit(saved)
        )
