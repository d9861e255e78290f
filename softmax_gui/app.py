"""The `softmax-gui` program: a command if one is named, and the window otherwise."""

import sys
from collections.abc import Sequence

from .commands import COMMANDS, window
from .commands.options import Parser
from .core import UserError


def main(argv: Sequence[str] | None = None) -> int:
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
    except KeyboardInterrupt:
        print("softmax-gui: interrupted", file=sys.stderr)
        return 130
