"""MNIST and its relatives, loaded or downloaded through torchvision.

torchvision runs in a process of its own: importing it takes seconds and 800 MB, and ending the
process is the only way to cancel one of its downloads.
"""

import contextlib
import tempfile
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from ..errors import UserError
from ..files import home, reporting_failure
from ..process import call_in_process
from ..progress import Progress
from .dataset import DOWNLOAD_PREFIX, Dataset, DataSource

DOWNLOADS = ("MNIST", "FashionMNIST", "KMNIST")

Parts = tuple[list[np.ndarray], list[np.ndarray], list[str]]  # images, labels, class names


def default_download_folder() -> Path:
    return home() / "downloads"


def check_download(source: DataSource, may_download: bool) -> None:
    name, root = _name_and_root(source)
    if name not in DOWNLOADS:
        raise UserError(f"{source.location} is not offered. Choose from {', '.join(DOWNLOADS)}.")
    if not find_spec("torchvision"):
        raise UserError(
            f"{name} comes through torchvision, which is not installed. In the project's folder, "
            'with its virtual environment active, run: pip install ".[torchvision]"'
        )
    if not may_download and not (root / name / "raw").is_dir():
        raise UserError(f"{name} is not in {root}.")


def _name_and_root(source: DataSource) -> tuple[str, Path]:
    root = Path(source.download_folder or default_download_folder())
    return source.location.removeprefix(DOWNLOAD_PREFIX), root


def load_download(source: DataSource, progress: Progress) -> Dataset:
    name, root = _name_and_root(source)
    with reporting_failure(f"Could not load {name} in {root}"):
        parts = _already_there(name, root, progress) or _download(name, root, progress)
    images, labels, classes = parts
    return Dataset(
        name,
        source,
        np.concatenate(images),
        np.concatenate(labels).astype(np.intp),
        tuple(label.split(" - ")[0] for label in classes),  # MNIST's read "7 - seven"
        test_start=len(labels[0]),
        noun="picture",
    )


def _already_there(name: str, root: Path, progress: Progress) -> Parts | None:
    if (root / name / "raw").is_dir():
        with contextlib.suppress(UserError):  # damaged files are downloaded again
            return call_in_process(
                _read, name, root, False, waiting=lambda: progress(f"Loading {name}", None)
            )
    return None


def _download(name: str, root: Path, progress: Progress) -> Parts:
    # torchvision takes a file's presence as proof that it is whole, so files get their final
    # place only once they have been read.
    root.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=root, prefix=".download-") as staging:
        arriving, final = Path(staging, name, "raw"), root / name / "raw"

        def report() -> None:
            size = sum(file.stat().st_size for file in arriving.glob("*.gz"))
            progress(f"Downloading {name}: {size / 1e6:.1f} MB", None)

        parts = call_in_process(_read, name, Path(staging), True, waiting=report)
        final.mkdir(parents=True, exist_ok=True)
        for file in arriving.iterdir():
            file.replace(final / file.name)
    return parts


def _read(name: str, root: Path, download: bool) -> Parts:
    try:
        from torchvision import datasets

        sets = [getattr(datasets, name)(root, train, download=download) for train in (True, False)]
    except Exception as error:
        raise UserError(
            f"torchvision could not get {name}. Check the connection and try again.\n{error}"
        ) from None
    images, labels = [each.data.numpy() for each in sets], [each.targets.numpy() for each in sets]
    return images, labels, sets[0].classes
