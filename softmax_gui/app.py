"""The `softmax-gui` program: a command if one is named, and the window otherwise."""

import io
import os
import sys
from collections.abc import Sequence

from .commands import COMMANDS, window
from .commands.options import Parser
from .core import UserError
from .crash_log import log_fault


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # names from files must survive any locale
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    arguments = list(sys.argv[1:] if argv is None else argv)
    if arguments and arguments[0] in COMMANDS:
        name = arguments.pop(0)
        command, parser = COMMANDS[name], Parser(f"softmax-gui {name}")
    else:
        command, parser = window, Parser("softmax-gui")
        parser.epilog = f"Commands, each with its own --help: {', '.join(COMMANDS)}."
    parser.description = command.__doc__
    command.add_arguments(parser)
    try:
        return command.run(parser.parse_args(arguments))
    except UserError as error:
        print(f"softmax-gui: {error}", file=sys.stderr)
        return 2
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt:
        print("softmax-gui: interrupted", file=sys.stderr)
        return 130
    except (MemoryError, OSError) as error:
        print(f"softmax-gui: {str(error) or 'There is not enough memory.'}", file=sys.stderr)
        return 2
    except Exception as error:
        details, path = log_fault(error)
        where = f" It is logged in {path}." if path else ""
        print(f"{details}softmax-gui: this is a fault in the program.{where}", file=sys.stderr)
        return 1
