"""Slow work off the window's thread, with progress and cancel."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt, Signal, Slot

from ..core import UserError, support


class Task(QObject):
    """Runs one job at a time. A new job cancels the last, whose result is never delivered."""

    changed = Signal()  # `busy`, `message` or `share`
    failed = Signal(str)
    _posted = Signal(object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.message = ""
        self.share: float | None = None
        self._job: threading.Event | None = None  # set to cancel the job
        self._waiting: list[tuple[Callable[[support.Progress], Any], Callable[[Any], None]]] = []
        self._closed = False
        self._future: Future[None] | None = None
        self._thread = ThreadPoolExecutor(1, "task")
        self._posted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return self._job is not None

    def start[Result](
        self,
        work: Callable[[support.Progress], Result],
        done: Callable[[Result], None],
        failed: Callable[[str], None] | None = None,
    ) -> None:
        """`work` runs on another thread; `done`, or else `failed`, on the window's."""
        if self._closed:
            return
        if self._job:
            self._job.set()
        job = self._job = threading.Event()
        self._show("", None)
        self._future = self._thread.submit(self._run, job, work, done, failed or self.failed.emit)

    def enqueue[Result](
        self, work: Callable[[support.Progress], Result], done: Callable[[Result], None]
    ) -> None:
        """Like `start`, but after every job that is under way or waiting."""
        if self._job:
            self._waiting.append((work, done))
        else:
            self.start(work, done)

    def replace_waiting[Result](
        self, work: Callable[[], Result], done: Callable[[Result], None]
    ) -> None:
        """Like `enqueue`, but in place of the jobs that are waiting."""
        self._waiting.clear()
        self.enqueue(lambda _: work(), done)

    def cancel(self) -> None:
        self._waiting.clear()
        if self._job:
            self._job.set()
            self._job = None
            self.changed.emit()

    def finish(self) -> None:
        """Waits for every job that is under way or waiting, and delivers each outcome."""
        while self._job and self._future:
            self._future.result()
            QCoreApplication.sendPostedEvents(self, QEvent.Type.MetaCall)

    def close(self) -> None:
        self._closed = True
        self.cancel()
        self._thread.shutdown(cancel_futures=True)

    def _run[Result](
        self,
        job: threading.Event,
        work: Callable[[support.Progress], Result],
        done: Callable[[Result], None],
        failed: Callable[[str], None],
    ) -> None:
        reported = None

        def progress(message: str, share: float | None) -> None:
            nonlocal reported
            if job.is_set():
                raise support.Cancelled
            if reported != (report := (message, share and round(share, 2))):
                reported = report
                self._posted.emit(job, lambda: self._show(message, share))

        try:
            if not job.is_set():
                result = work(progress)
                self._posted.emit(job, lambda: self._end(lambda: done(result)))
        except support.Cancelled:
            self._posted.emit(job, lambda: self._end(lambda: None))
        except Exception as error:

            def report(error: Exception = error) -> None:
                if not isinstance(error, UserError | MemoryError):
                    raise error
                failed(support.message_of(error))

            self._posted.emit(job, lambda: self._end(report))

    @Slot(object, object)
    def _deliver(self, job: threading.Event, action: Callable[[], None]) -> None:
        if job is self._job:
            action()

    def _show(self, message: str, share: float | None) -> None:
        self.message, self.share = message, share
        self.changed.emit()

    def _end(self, outcome: Callable[[], None]) -> None:
        self._job = None
        try:
            outcome()
        finally:
            if self._waiting and not self._job:
                self.start(*self._waiting.pop(0))
            self.changed.emit()


class Loading(Task):
    """The work of reading or preparing data, and what is to follow it."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._is_switch = False
        self.then_train = False

    @property
    def is_switching(self) -> bool:
        """Whether other data is on its way, as opposed to data for the current run."""
        return self.busy and self._is_switch

    def set_purpose(self, is_switch: bool, then_train: bool) -> None:
        self._is_switch, self.then_train = is_switch, then_train
