"""Keeps a fault in an event handler from crashing the process on Python 3.11.

That version makes an exception's object only once it is caught. PySide takes for granted that the
object exists, so each handler catches its exceptions and raises them again.
"""

import sys
from collections.abc import Callable, Iterator
from functools import cache, wraps
from types import FunctionType

from PySide6.QtCore import QObject

HANDLER_ENDINGS = ("Event", "eventFilter", "Hint")


@cache
def guard_event_handlers() -> None:
    if sys.version_info < (3, 12):
        for kind in set(_subclasses(QObject)):
            if kind.__module__.startswith("softmax_gui."):
                for name, method in list(vars(kind).items()):
                    if name.endswith(HANDLER_ENDINGS) and isinstance(method, FunctionType):
                        setattr(kind, name, _raising_again(method))


def _subclasses(kind: type[QObject]) -> Iterator[type[QObject]]:
    for each in kind.__subclasses__():
        yield each
        yield from _subclasses(each)


def _raising_again(handler: Callable[..., object]) -> Callable[..., object]:
    @wraps(handler)
    def guarded(*arguments: object) -> object:
        try:
            return handler(*arguments)
        except BaseException:
            raise

    return guarded
