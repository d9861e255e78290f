"""One module for each command, with `add_arguments(parser)` and `run(options)`."""

from . import train

COMMANDS = {"train": train}
