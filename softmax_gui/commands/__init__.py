"""One module for each command, with a `SUMMARY`, `add_arguments(parser)` and `run(options)`."""

from . import export, predict, sweep, train

COMMANDS = {"train": train, "predict": predict, "export": export, "sweep": sweep}
