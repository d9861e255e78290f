"""Writes runs to the store on a thread of its own."""

from concurrent.futures import Future, ThreadPoolExecutor

from PySide6.QtCore import QObject, QTimer, Signal

from ..core import UserError, runs, storage, support, tr

SAVE_MS = 2000  # between saves of a run that is training; longer for a run that is large
BYTES_PER_SAVE_MS = 2000


class Autosave(QObject):
    loaded = Signal(object)  # the runs that were there at the start
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._unsaved: dict[str, runs.Run] = {}
        # With the cause; for the disk's thread only.
        self._refused: dict[str, tuple[runs.Run, str]] = {}
        self._store, self._disk = storage.RunStore(), ThreadPoolExecutor(1, "autosave")
        self._writing: Future[None] | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._save_when_free)

    def load(self) -> Future[None]:
        return self._disk.submit(lambda: self.loaded.emit(self._store.load_all(self.failed.emit)))

    def save(self, run: runs.Run, soon: bool = True) -> None:
        self._unsaved[run.id] = run
        if soon or not self._timer.isActive():
            self._timer.start(0 if soon else SAVE_MS + run.nbytes // BYTES_PER_SAVE_MS)

    def hurry(self) -> None:
        if self._unsaved:
            self._timer.start(0)

    def delete(self, run_id: str) -> None:
        self._unsaved.pop(run_id, None)
        self._writing = self._disk.submit(self._erase, run_id)

    def flush(self) -> list[str]:
        """Saves everything now. Returns a message for each run that is still not saved."""
        self._save().result()
        return [_warning(*each) for each in self._refused.values()]

    def close(self) -> None:
        self._timer.stop()
        self._disk.shutdown()

    def _save_when_free(self) -> None:
        if self._writing and not self._writing.done():
            self._timer.start(50)  # rather than queue up states that will be out of date
        else:
            self._save()

    def _save(self) -> Future[None]:
        due, self._unsaved = self._unsaved, {}
        self._writing = self._disk.submit(self._write, due)
        return self._writing

    def _write(self, due: dict[str, runs.Run]) -> None:
        """Runs that were refused before are tried again."""
        for run in ({run.id: run for run, _ in self._refused.values()} | due).values():
            was_refused = self._refused.pop(run.id, None)
            try:
                self._store.save(run)
            except Exception as error:  # whatever the cause, the user must hear of it
                self._refused[run.id] = run, support.message_of(error)
                if not was_refused:
                    self.failed.emit(_warning(*self._refused[run.id]))

    def _erase(self, run_id: str) -> None:
        self._refused.pop(run_id, None)
        try:
            self._store.delete(run_id)
        except UserError as error:
            self.failed.emit(str(error))


def _warning(run: runs.Run, cause: str) -> str:
    risk = tr("{run} is not saved, and will be lost when the window closes.", run=run.label.title)
    return f"{risk} {cause}"
