"""The drawings that the user has taught, kept between launches as one PNG each."""

import contextlib
import time
import uuid
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from ..data.dataset import Dataset
from ..files import home, replacing, reporting_failure


@dataclass(frozen=True, eq=False)
class Drawing:
    path: Path
    data_name: str
    class_name: str
    picture: np.ndarray

    def suits(self, dataset: Dataset) -> bool:
        is_its_own = self.data_name == dataset.name and self.class_name in dataset.classes
        return is_its_own and self.picture.shape == dataset.inputs.shape[1:]


def keep_drawing(picture: np.ndarray, data_name: str, class_name: str) -> None:
    folder, texts = home() / "drawings", PngInfo()
    texts.add_text("data", data_name)
    texts.add_text("class", class_name)
    with reporting_failure(f"Could not keep the drawing in {folder}"):
        folder.mkdir(parents=True, exist_ok=True)
    with replacing(folder / f"{time.time_ns()}-{uuid.uuid4().hex[:6]}.png") as file:
        Image.fromarray(picture).save(file, "PNG", pnginfo=texts)


def kept_drawings() -> list[Drawing]:
    """Oldest first. A damaged file is passed over."""
    drawings = []
    for path in sorted((home() / "drawings").glob("*.png")):
        with (
            contextlib.suppress(OSError, KeyError, SyntaxError, ValueError),
            Image.open(path) as file,
        ):
            drawings.append(Drawing(path, file.info["data"], file.info["class"], np.asarray(file)))
    return drawings


def forget_drawing(drawing: Drawing) -> None:
    with reporting_failure(f"Could not delete {drawing.path}"):
        drawing.path.unlink(missing_ok=True)
