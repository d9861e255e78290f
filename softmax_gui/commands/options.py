"""The flags that choose data and settings, which several commands share."""

import argparse
from dataclasses import replace
from typing import NoReturn

from ..core import BUILT_IN, PRESETS, SPECS, DataSource, Recipe, UserError, check_chosen

KIND_FLAGS = {
    "ignore": ("--ignore", "leave a column out"),
    "number": ("--as-number", "read a column's cells as numbers"),
    "category": ("--as-category", "read a column's cells as categories"),
}
SOURCE_FLAGS = (
    "download_folder",
    "test_data",
    "target",
    "header_row",
    "decimal",
    "sheet",
    "test_sheet",
)


class Parser(argparse.ArgumentParser):
    def __init__(self, program: str) -> None:
        super().__init__(program, allow_abbrev=False)

    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message}. See {self.prog} --help.")


def add_reading_arguments(group: argparse._ArgumentGroup) -> None:
    group.add_argument("--header-row", type=_row_number, metavar="N", help="from 1, or 0 for none")
    group.add_argument("--decimal", choices=["point", "comma"], help="the decimal mark")
    group.add_argument("--sheet", metavar="NAME", help="in a workbook (default: the largest)")


def _row_number(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"must be a whole number from 0 up, not {text!r}")
    return int(text)


def add_recipe_arguments(parser: argparse.ArgumentParser) -> None:
    data = parser.add_argument_group("data")
    data.add_argument("--preset", choices=PRESETS, help="data and settings (default: digits)")
    data.add_argument(
        "--data",
        metavar="NAME|PATH",
        help=f"{', '.join(BUILT_IN)}, torchvision:NAME, a file or a folder",
    )
    data.add_argument("--test-data", metavar="PATH", help="test on this instead of held-back rows")
    data.add_argument("--download-folder", metavar="PATH", help="where torchvision keeps its files")
    tables = parser.add_argument_group("tables", "A COLUMN is a name, or a number from 1.")
    tables.add_argument("--target", metavar="COLUMN", help="the column that holds the classes")
    for kind, (flag, text) in KIND_FLAGS.items():
        tables.add_argument(
            flag, dest=kind, action="append", default=[], metavar="COLUMN", help=text
        )
    add_reading_arguments(tables)
    tables.add_argument("--test-sheet", metavar="NAME", help="the sheet that holds the test rows")
    settings = parser.add_argument_group("settings", "Each overrides the preset or the default.")
    for name, spec in SPECS.items():
        flag = "--" + name.replace("_", "-")
        if isinstance(spec.default, bool):
            settings.add_argument(flag, action=argparse.BooleanOptionalAction, help=spec.help)
        else:
            shape = "|".join(spec.choices) or ("N" if isinstance(spec.default, int) else "X")
            settings.add_argument(flag, metavar=shape, help=spec.help)


def recipe_from(options: argparse.Namespace) -> Recipe:
    if options.data and not options.preset:
        recipe = Recipe(DataSource(options.data))
    else:
        recipe = PRESETS[options.preset or "digits"]
        if options.data:
            recipe = replace(recipe, source=DataSource(options.data), title="")
    chosen = recipe.settings | {
        name: spec.parsed(given) if isinstance(given, str) else given
        for name, spec in SPECS.items()
        if (given := getattr(options, name)) is not None
    }
    check_chosen(chosen)
    kinds = tuple((name, kind) for kind in KIND_FLAGS for name in getattr(options, kind))
    reading = {name: getattr(options, name) for name in SOURCE_FLAGS}
    source = replace(recipe.source, kinds=kinds, **reading)
    return replace(recipe, source=source.resolved(), settings=chosen)
