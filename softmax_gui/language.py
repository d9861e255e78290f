"""The language that the user has chosen, which the window and the commands share."""

import argparse
import contextlib
from collections.abc import Sequence

from .core import support, tr


def chosen_language() -> str | None:
    """None means that of the system."""
    try:
        code = (support.home() / "language").read_text("ascii")
    except OSError, ValueError:
        return None
    return code if code in support.LANGUAGES else None


def choose_language(code: str | None) -> None:
    with contextlib.suppress(OSError):  # `replacing` says what is wrong
        support.home().mkdir(parents=True, exist_ok=True)
    with support.replacing(support.home() / "language") as file:
        file.write((code or "").encode())


def add_language_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--language", choices=support.LANGUAGES, help=tr("The default is the system’s.")
    )


def language_from(arguments: Sequence[str]) -> str | None:
    """It is needed before the other flags get their help. Their parser reports any mistake."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--language", nargs="?")
    return parser.parse_known_args(arguments)[0].language or chosen_language()
