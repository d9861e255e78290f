"""Scores files with a model, and writes one CSV row for each input."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TextIO

from .csv_out import write_rows
from .errors import Progress, UserError, quietly
from .images.picture_file import files_under, read_picture
from .images.pipeline import ImagePipeline
from .model import Model


@dataclass
class Report:
    notes: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)  # inputs that got no row, and why


def write_predictions(
    model: Model, paths: Sequence[Path], out: TextIO, progress: Progress = quietly
) -> Report:
    """A bad input is reported, and the others are still scored."""
    pipeline, report = model.pipeline, Report()
    if not isinstance(pipeline, ImagePipeline):
        raise UserError("This run was trained on a table, so it cannot read pictures.")
    write_rows(out, [["input", "prediction", *(f"p_{name}" for name in model.classes)]])
    files = [file for path in paths for file in (files_under(path) if path.is_dir() else [path])]
    for number, file in enumerate(files):
        progress("Reading pictures", number / len(files))
        try:
            image = pipeline.from_picture(read_picture(file, str(file)), str(file))
        except UserError as error:
            report.failures.append(str(error))
            continue
        shares = model.probabilities(image[None])[0].round(8)
        write_rows(out, [[str(file), model.classes[shares.argmax()], *shares.tolist()]])
    return report
