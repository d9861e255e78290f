"""The flags that choose data and settings, which several commands share."""

import argparse
from dataclasses import replace
from typing import NoReturn

from ..core import BUILT_IN, PRESETS, SPECS, DataSource, Recipe, UserError, check_chosen


class Parser(argparse.ArgumentParser):
    def __init__(self, program: str) -> None:
        super().__init__(program, allow_abbrev=False)

    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message}. See {self.prog} --help.")


def add_recipe_arguments(parser: argparse.ArgumentParser) -> None:
    data = parser.add_argument_group("data")
    data.add_argument("--preset", choices=PRESETS, help="data and settings (default: digits)")
    data.add_argument(
        "--data", metavar="NAME|PATH", help=f"{', '.join(BUILT_IN)} or torchvision:NAME"
    )
    data.add_argument("--download-folder", metavar="PATH", help="where torchvision keeps its files")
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
    source = replace(recipe.source, download_folder=options.download_folder)
    return replace(recipe, source=source.resolved(), settings=chosen)
