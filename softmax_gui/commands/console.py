"""Progress and notes go to standard error, so that standard output holds only results."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from tqdm import tqdm

from ..core import UserError, readers, support, tr, training

tqdm.monitor_interval = 0  # no background thread


def note(text: str) -> None:
    tqdm.write(text, sys.stderr)


@contextmanager
def progress_line() -> Iterator[support.Progress]:
    with tqdm(bar_format="{desc}", leave=False, delay=0.5, miniters=0, disable=None) as line:

        def show(message: str, share: float | None) -> None:
            line.set_description_str(message if share is None else f"{message} {share:.0%}", False)
            line.update(0)

        yield show


def load_and_set_up(setup: training.Setup) -> tuple[training.TrainingData, training.Settings]:
    if setup.settings.get("epochs") == 0:
        raise UserError("Epochs must be 1 or more here. Only the window can run until stopped.")
    with progress_line() as progress:
        data, settings = training.set_up(
            readers.load_dataset(setup.source, progress), setup.settings, progress
        )
    for text in data.notes:
        note(text)
    for name, value in setup.settings.items():
        if not training.applies(name, data.dataset, value):
            note(
                tr(
                    "{label} does not apply to {name}, and is ignored.",
                    label=training.SPECS[name].label,
                    name=data.dataset.name,
                )
            )
    if setup.settings.get("batch_size", settings.batch_size) != settings.batch_size:
        note(training.batch_size_note(settings.batch_size))
    return data, settings


def print_table(rows: list[list[str]]) -> None:
    """The first column flush left, and the others flush right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for first, *others in rows:
        print(first.ljust(widths[0]), *map(str.rjust, others, widths[1:], strict=True), sep="  ")
