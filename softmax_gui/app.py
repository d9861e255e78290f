"""The `softmax-gui` program: a command if one is named, and the window otherwise."""

import io
import os
import signal
import sys
import threading
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

# Apple's BLAS can be held to one thread only in this way, and only before NumPy loads it.
os.environ.setdefault("VECLIB_MAXIMUM_THREADS", "1")

from .commands import COMMANDS, window
from .commands.options import Parser
from .core import UserError, support, tr
from .crash_log import complain, log_fault
from .language import add_language_argument, language_from


def main(argv: Sequence[str] | None = None) -> int:
    support.fill_missing_streams()
    if isinstance(sys.stdout, io.TextIOWrapper):  # names from files must survive any locale
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    arguments = list(sys.argv[1:] if argv is None else argv)
    support.set_language(language_from(arguments))
    place = 2 if arguments[:1] == ["--language"] else "".join(arguments[:1]).count("--language=")
    if arguments[place:] and arguments[place] in COMMANDS:
        name = arguments.pop(place)
        command, parser = COMMANDS[name], Parser(f"softmax-gui {name}")
    else:
        command, parser = window, Parser("softmax-gui")
        parser.epilog = tr(
            "Commands, each with its own --help: {names}.", names=", ".join(COMMANDS)
        )
    parser.description = tr(command.SUMMARY)
    command.add_arguments(parser)
    add_language_argument(parser)
    support.clear_abandoned_scratch()
    warnings.filterwarnings("ignore", "Image size .* decompression bomb")  # our own limit is lower
    try:
        with _unwinding_on_sigterm(), support.helpers_ignoring_current_folder():
            return command.run(parser.parse_args(arguments))
    except BrokenPipeError:  # the reader, such as `head`, has closed the pipe
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (UserError, MemoryError, OSError) as error:
        complain(support.message_of(error))
        return 2
    except KeyboardInterrupt as interrupt:
        complain(tr("The command was interrupted."))
        return 128 + (signal.SIGTERM if isinstance(interrupt, Terminated) else signal.SIGINT)
    except Exception as error:
        details, apology = log_fault(error)
        print(details, end="", file=sys.stderr)
        complain(apology)
        return 1


class Terminated(KeyboardInterrupt):
    """SIGTERM, which is handled like Ctrl-C."""


@contextmanager
def _unwinding_on_sigterm() -> Iterator[None]:
    """By default SIGTERM ends Python at once, and leaves helpers and temporary files behind."""
    if threading.current_thread() is not threading.main_thread():  # only it may handle signals
        yield
        return

    def terminate(*_: object) -> None:
        raise Terminated

    before = signal.signal(signal.SIGTERM, terminate)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)
