"""MNIST and its relatives, loaded or downloaded through torchvision.

torchvision runs in a process of its own: importing it takes seconds and 800 MB, and ending the
process is the only way to cancel one of its downloads.
"""

import contextlib
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from ..data.dataset import Dataset
from ..data.sources import Download
from ..support.errors import UserError
from ..support.files import clear_abandoned_scratch, home, reporting_failure, scratch_folder
from ..support.processes import call_in_process
from ..support.progress import Progress
from ..support.translation import tr

DOWNLOADS = ("MNIST", "FashionMNIST", "KMNIST")

Parts = tuple[list[np.ndarray], list[np.ndarray], list[str]]  # images, labels, class names


def default_download_folder() -> Path:
    return home() / "downloads"


def check_download(source: Download, may_download: bool) -> None:
    name, root = source.name, _root_of(source)
    if name not in DOWNLOADS:
        raise UserError(
            "{name} is not offered. Choose from {names}.",
            name=source.location,
            names=", ".join(DOWNLOADS),
        )
    if not find_spec("torchvision"):
        raise UserError(
            "{name} comes through torchvision, which is not installed. In the project's "
            'folder, with its virtual environment active, run: pip install ".[torchvision]"',
            name=name,
        )
    if not may_download and not (root / name / "raw").is_dir():
        raise UserError("{name} is not in {folder}.", name=name, folder=root)


def _root_of(source: Download) -> Path:
    return Path(source.folder or default_download_folder())


def load_download(source: Download, progress: Progress) -> Dataset:
    name, root = source.name, _root_of(source)
    with reporting_failure(tr("Could not load {name} in {folder}.", name=name, folder=root)):
        parts = _already_there(name, root, progress) or _download(name, root, progress)
    images, labels, classes = parts
    return Dataset(
        name,
        np.concatenate(images),
        np.concatenate(labels).astype(np.intp),
        tuple(label.split(" - ")[0] for label in classes),  # MNIST's read "7 - seven"
        test_start=len(labels[0]),
        kind="pictures",
    )


def _already_there(name: str, root: Path, progress: Progress) -> Parts | None:
    if (root / name / "raw").is_dir():
        with contextlib.suppress(UserError):  # damaged files are downloaded again
            report = partial(progress, tr("Loading {name}", name=name), None)
            return call_in_process(_read, name, root, False, waiting=report)
    return None


def _download(name: str, root: Path, progress: Progress) -> Parts:
    # torchvision takes a file's presence as proof that it is whole, so files get their final
    # place only once they have been read.
    root.mkdir(parents=True, exist_ok=True)
    clear_abandoned_scratch(root)
    with scratch_folder(root) as staging:
        arriving, final = staging / name / "raw", root / name / "raw"

        def report() -> None:
            size = sum(file.stat().st_size for file in arriving.glob("*.gz"))
            progress(tr("Downloading {name}: {size:.1f} MB", name=name, size=size / 1e6), None)

        parts = call_in_process(_read, name, staging, True, waiting=report)
        final.mkdir(parents=True, exist_ok=True)
        for file in arriving.iterdir():
            file.replace(final / file.name)
    return parts


def _read(name: str, root: Path, download: bool) -> Parts:
    import truststore

    # The system's certificates, because python.org's build for macOS comes with none.
    truststore.inject_into_ssl()
    try:
        from torchvision import datasets

        sets = [getattr(datasets, name)(root, train, download=download) for train in (True, False)]
    except Exception as error:
        raise UserError(
            tr("torchvision could not get {name}. Check the connection and try again.", name=name)
            + f"\n{error}"
        ) from None
    images, labels = [each.data.numpy() for each in sets], [each.targets.numpy() for each in sets]
    return images, labels, sets[0].classes
