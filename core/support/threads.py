"""Lets our threads share libraries: BLAS, and two that are imported on first use."""

import os
import threading
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from importlib import import_module

from .errors import UserError

# Importing threadpoolctl sets this variable, which is not ours to change in a caller's program.
_was_set = "KMP_DUPLICATE_LIB_OK" in os.environ
from threadpoolctl import OpenBLASController, ThreadpoolController  # noqa: E402

if not _was_set:
    os.environ.pop("KMP_DUPLICATE_LIB_OK", None)

_libraries = cache(ThreadpoolController)
_lock, _limit, _users = threading.Lock(), ExitStack(), 0

scikit_learn_lock = threading.RLock()
"""Hold it to import or call scikit-learn, which fails if it finds polars half imported."""


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """A second gains little on thin matrices, and changes the rounding.

    The limit is the whole process's, so the first caller sets it and the last one lifts it.
    threadpoolctl would otherwise let only the thread that set it do that.
    """
    global _users
    with _lock:
        if not _users:
            OpenBLASController.clear_controlling_thread(force=True)
            _limit.enter_context(_libraries().limit(limits=1, user_api="blas"))
        _users += 1
    try:
        yield
    finally:
        with _lock:
            _users -= 1
            if not _users:
                OpenBLASController.clear_controlling_thread(force=True)
                _limit.close()
                OpenBLASController.clear_controlling_thread()


@cache
def load_polars() -> None:
    """Call it before the first `import polars` of a thread."""
    with scikit_learn_lock, warnings.catch_warnings():
        warnings.filterwarnings("error", "Missing required CPU features")  # a crash would follow
        try:
            import_module("polars")
        except RuntimeWarning:
            raise UserError(
                "This processor needs another build of polars to read tables. Install it with: "
                'pip install "polars[rtcompat]"'
            ) from None
