"""The folder in which every run is kept, shared safely between windows."""

import contextlib
import time
import uuid
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from ..runs.run import Run, new_id
from ..support.errors import UserError
from ..support.files import home, reporting_failure
from ..support.translation import tr, tr_n
from .run_file import load_run, save_run

ABANDONED_SECONDS = 3600  # a half-written file this old was left by a crash


class RunStore:
    """A store writes only files with its own mark in their names. It deletes another store's file
    only if that file is still as it was read, so no window can undo another's work.
    """

    def __init__(self) -> None:
        self._folder, self._mark = home() / "runs", uuid.uuid4().hex[:8]
        self._files: dict[str, tuple[Path, int]] = {}  # by run id, with the time of their writing

    def load_all(self, unreadable: Callable[[str], object] = lambda _: None) -> list[Run]:
        """A file that cannot be read is left where it is, and `unreadable` gets a message."""
        runs, problems = [], []
        for path in sorted(self._folder.glob("*.npz")):
            try:
                written, run = path.stat().st_mtime_ns, load_run(path)
            except (UserError, OSError) as error:
                problems += [str(error)] * path.exists()  # another window may have deleted it
            else:
                if run.id in self._files:  # two windows each carried it on
                    run = replace(run, id=new_id())
                self._files[run.id] = path, written
                runs.append(run)
        if problems:
            summary = tr_n(
                "{count:,} stored run could not be opened, and is still in {folder}.",
                "{count:,} stored runs could not be opened, and are still in {folder}.",
                len(problems),
                folder=self._folder,
            )
            unreadable(f"{summary} {problems[0]}")
        for draft in self._folder.glob(".*.part"):
            with contextlib.suppress(OSError):
                if draft.stat().st_mtime < time.time() - ABANDONED_SECONDS:
                    draft.unlink()
        return runs

    def save(self, run: Run) -> None:
        path = self._folder / f"{run.id}-{self._mark}.npz"
        with reporting_failure(tr("Could not keep the run in {folder}.", folder=self._folder)):
            self._folder.mkdir(parents=True, exist_ok=True)
            save_run(run, path)
            if self._files.get(run.id, (path,))[0] != path:
                self.delete(run.id)
            self._files[run.id] = path, path.stat().st_mtime_ns

    def delete(self, run_id: str) -> None:
        if known := self._files.pop(run_id, None):
            path, written = known
            with (
                reporting_failure(tr("Could not delete {path}.", path=path)),
                contextlib.suppress(FileNotFoundError),
            ):
                if path.stat().st_mtime_ns == written:
                    path.unlink()
