"""Calls a function in another process, for work that can only be cancelled by ending it."""

import multiprocessing
import signal
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from .errors import UserError

Result = TypeVar("Result")


def call_in_process(
    function: Callable[..., Result], *arguments: object, waiting: Callable[[], None]
) -> Result:
    """`waiting` is called twenty times a second. If it raises, the process is ended."""
    context = multiprocessing.get_context("spawn")
    here, there = context.Pipe(duplex=False)
    process = context.Process(target=_answer, args=(there, function, arguments), daemon=True)
    with here:
        with there:
            process.start()
        try:
            while not here.poll(0.05):
                waiting()
            result, error = here.recv()
        except EOFError:
            raise UserError(
                "A helper process ended early. It may have run out of memory."
            ) from None
        finally:
            process.kill()
            process.join()
    if error:
        raise error
    return result


def _answer(pipe: Connection, function: Callable[..., object], arguments: tuple[Any, ...]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    try:
        pipe.send((function(*arguments), None))
    except Exception as error:
        pipe.send((None, error))
