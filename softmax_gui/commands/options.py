"""The flags that choose data and settings, which several commands share."""

import argparse
from typing import Any, NoReturn

from ..core import UserError, data, export, tr, tr_later, training

KIND_HELP = {
    "ignore": tr_later("Leave a column out."),
    "number": tr_later("Read a column's cells as numbers."),
    "category": tr_later("Read a column's cells as categories."),
    "date": tr_later("Read a column's cells as dates."),
}
SOURCE_FLAGS = (
    "download_folder",
    "test_data",
    "target",
    "test_sheet",
    "group",
    "no_group",
    "split",
    "positive",
)


class Parser(argparse.ArgumentParser):
    def __init__(self, program: str) -> None:
        super().__init__(program, allow_abbrev=False)
        self.add_argument("--version", action="version", help=tr("Print the version, and exit."))

    @property
    def version(self) -> str:
        """argparse reads this only when it is asked for."""
        from importlib.metadata import version  # slow to import

        return f"softmax-gui {version('softmax-gui')}"

    def error(self, message: str) -> NoReturn:
        raise UserError("{problem}. See {program} --help.", problem=message, program=self.prog)


def add_reading_arguments(group: argparse._ArgumentGroup) -> None:
    group.add_argument(
        "--header-row",
        type=_row_number,
        metavar="N",
        help=tr("The header's row as a spreadsheet numbers it, or 0 for none."),
    )
    group.add_argument(
        "--encoding", metavar="NAME", help=tr("The text's encoding, such as cp1252 or gb18030.")
    )
    group.add_argument(
        "--missing",
        action="append",
        default=[],
        metavar="VALUE",
        help=tr("A value that stands for a gap, such as 99."),
    )
    group.add_argument(
        "--date-order", choices=["day", "month"], help=tr("Which comes first in 01/02/2024.")
    )
    group.add_argument("--decimal", choices=["point", "comma"], help=tr("The decimal mark."))
    group.add_argument(
        "--sheet", metavar="NAME", help=tr("A workbook's sheet. The default is the largest.")
    )


def reading_from(options: argparse.Namespace) -> dict[str, Any]:
    given = {
        name: getattr(options, name)
        for name in ("header_row", "decimal", "date_order", "sheet", "encoding")
    }
    return given | {"missing": tuple(options.missing)}


def _row_number(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(
            tr("It must be a whole number from 0 up, not {text!r}", text=text)
        )
    return int(text)


def add_setup_arguments(parser: argparse.ArgumentParser) -> None:
    where = parser.add_argument_group(tr("Data"))
    where.add_argument(
        "--preset", choices=training.PRESETS, help=tr("Data and settings. The default is digits.")
    )
    where.add_argument(
        "--data",
        metavar="NAME|PATH",
        help=tr(
            "A file, a folder, torchvision:NAME or one of {names}.",
            names=", ".join(data.BUILT_IN | data.TOYS),
        ),
    )
    where.add_argument(
        "--test-data", metavar="PATH", help=tr("Test on this, and hold no rows back.")
    )
    where.add_argument(
        "--download-folder", metavar="PATH", help=tr("Where torchvision keeps its files.")
    )
    where.add_argument(
        "--positive",
        metavar="CLASS",
        help=tr("Of two classes, the one to detect. The default is 1, yes or true, or the rarer."),
    )
    tables = parser.add_argument_group(tr("Tables"), tr("A COLUMN is a name, or a number from 1."))
    tables.add_argument("--target", metavar="COLUMN", help=tr("The column that holds the classes."))
    tables.add_argument(
        "--split",
        choices=["random", "last"],
        help=tr("The rows to test on. The default is the last, if they are in time order."),
    )
    grouping = tables.add_mutually_exclusive_group()
    grouping.add_argument(
        "--no-group", action="store_true", help=tr("Do not take an id that repeats as the group.")
    )
    grouping.add_argument(
        "--group",
        metavar="COLUMN",
        help=tr(
            "Keep rows with one value in this column, such as a patient, on one side of every "
            "split."
        ),
    )
    for kind, flag in export.KIND_FLAGS.items():
        tables.add_argument(
            f"--{flag}",
            dest=kind,
            action="append",
            default=[],
            metavar="COLUMN",
            help=tr(KIND_HELP[kind]),
        )
    add_reading_arguments(tables)
    tables.add_argument(
        "--test-sheet", metavar="NAME", help=tr("The sheet that holds the test rows.")
    )
    settings = parser.add_argument_group(
        tr("Settings"), tr("Each overrides the preset or the default.")
    )
    for name, spec in training.SPECS.items():
        flag = "--" + name.replace("_", "-")
        if isinstance(spec.default, bool):
            settings.add_argument(flag, action=argparse.BooleanOptionalAction, help=spec.help)
        else:
            shape = "|".join(spec.choices) or {int: "N", float: "X", str: "A,B"}[type(spec.default)]
            settings.add_argument(flag, metavar=shape, help=spec.help)


def setup_from(options: argparse.Namespace) -> training.Setup:
    preset = training.PRESETS[options.preset or "digits"]
    is_bare = options.data and not options.preset
    chosen = ({} if is_bare else preset.settings) | {
        name: spec.parsed(given) if isinstance(given, str) else given
        for name, spec in training.SPECS.items()
        if (given := getattr(options, name)) is not None
    }
    training.check_chosen(chosen)
    kinds = tuple((name, kind) for kind in KIND_HELP for name in getattr(options, kind))
    reading = {name: getattr(options, name) for name in SOURCE_FLAGS} | reading_from(options)
    source = data.source_for(options.data or preset.source.location, kinds=kinds, **reading)
    return training.Setup(source.resolved(), chosen, "" if options.data else preset.origin)
