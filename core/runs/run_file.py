"""A run on disk: one `.npz` without pickle. docs/run-file.md describes the format."""

import os
import zipfile
from functools import cache
from pathlib import Path

import msgspec
import numpy as np

from ..archive import open_archive
from ..data.dataset import DataSource
from ..errors import UserError
from ..files import check_writable, replacing
from ..model import Model
from ..optimizers import OPTIMIZERS
from ..trainer import BATCH_RECORD
from .run import EVALUATION_RECORD, Run

VERSION_KEY, VERSION = "softmax_gui_run", 1

# Runs are stored uncompressed, so only a forged one unpacks to much more than its size.
MOST_EXPANSION, ALWAYS_ALLOWED_BYTES = 10, 50_000_000


def save_run(run: Run, path: str | os.PathLike[str]) -> None:
    check_run_destination(Path(path), run.data.source)
    arrays: dict[str, np.ndarray] = {}

    def set_aside(array: np.ndarray) -> str:
        name = f"array_{len(arrays)}"
        arrays[name] = array
        return name

    description = np.frombuffer(msgspec.json.encode(run, enc_hook=set_aside), np.uint8)
    arrays |= {VERSION_KEY: np.array(VERSION), "run": description}
    with replacing(Path(path)) as file:
        np.savez(file, **arrays)  # type: ignore[arg-type]


def check_run_destination(path: Path, source: DataSource) -> None:
    """Data sets end in .npz too, so a slip could replace one."""
    check_writable(path)
    source.protect(path)
    if path.suffix.lower() == ".npz" and not is_run_file(path):
        raise UserError(f"{path.name} holds other arrays than a run. Choose another name.")


def load_run(path: str | os.PathLike[str]) -> Run:
    path = Path(path)

    def size_limit(packed: int) -> int:
        return max(MOST_EXPANSION * packed, ALWAYS_ALLOWED_BYTES)

    with open_archive(path, "run file", size_limit) as arrays:
        if VERSION_KEY not in arrays:
            raise UserError(f"{path.name} holds NumPy arrays, but it is not a Softmax GUI run.")
        if (version := int(arrays[VERSION_KEY])) > VERSION:
            raise UserError(
                f"{path.name} was saved by a newer Softmax GUI (format {version}; this one reads "
                f"up to {VERSION}). Update the app to open it."
            )
        read = cache(arrays.__getitem__)  # or one array named many times would fill the memory
        run = msgspec.json.decode(
            arrays["run"].tobytes(), type=Run, dec_hook=lambda _, name: read(name)
        )
        if not _is_consistent(run):
            raise ValueError("its parts do not fit together")
    return run


def is_run_file(path: Path) -> bool:
    """Whether to open it as a run. Only a whole archive without a run in it can be data."""
    if path.suffix.lower() != ".npz":
        return False
    try:
        with zipfile.ZipFile(path) as archive:
            return f"{VERSION_KEY}.npy" in archive.namelist()
    except (OSError, zipfile.BadZipFile):
        return True


def load_model(path: str | os.PathLike[str]) -> Model:
    """The model of a saved run, with `predict` and `predict_proba` for raw inputs."""
    return load_run(path).model


def _is_consistent(run: Run) -> bool:
    classes = len(run.data.classes)
    size = classes * (run.pipeline.width + 1)
    scaler = run.pipeline.scaler
    return (
        run.id.isalnum()
        and len(run.data.train_counts) == len(run.data.test_counts) == classes > 1
        and run.data.train_rows > 0
        and scaler.offset.shape == (run.pipeline.width,)
        and scaler.factor.shape in ((), scaler.offset.shape)
        and (run.history.dtype, run.history.shape) == (BATCH_RECORD, (run.batches,))
        and (run.evaluations.dtype, run.evaluations.ndim) == (EVALUATION_RECORD, 1)
        and run.evaluations[0]["batches"] == run.checkpoints[0].batches == 0
        and all(0 <= event.batch <= run.batches for event in run.events)
        and all(
            each.parameters.shape == (size,)
            and np.isfinite(each.parameters).all()
            and each.optimizer_vectors.shape == (OPTIMIZERS[each.settings.optimizer].vectors, size)
            for each in (*run.checkpoints, run.latest)
        )
    )
