"""A run on disk: one `.npz` without pickle. docs/run-file.md describes the format."""

import json
import os
import zipfile
from functools import cache
from pathlib import Path

import numpy as np

from ..data.sources import Source
from ..maths.optimizers import OPTIMIZERS
from ..runs.model import Model
from ..runs.run import EVALUATION_RECORD, Run
from ..support.archive import open_archive
from ..support.errors import UserError
from ..support.files import check_writable, replacing
from ..support.translation import tr
from ..training.settings import SPECS
from ..training.trainer import BATCH_RECORD
from .fields import Unknown, from_json, to_json
from .migrations import VERSION, migrated

VERSION_KEY = "softmax_gui_run"

# Runs are stored uncompressed, so only a forged one unpacks to much more than its size.
MOST_EXPANSION, ALWAYS_ALLOWED_BYTES = 10, 50_000_000


def save_run(run: Run, path: str | os.PathLike[str]) -> None:
    check_run_destination(Path(path), run.data.source)
    arrays: dict[str, np.ndarray] = {}

    def set_aside(array: np.ndarray) -> str:
        name = f"array_{len(arrays)}"
        arrays[name] = array
        return name

    described = to_json(run, set_aside)
    described["pipeline"] = described.pop("feature_map")
    # Python's own JSON, because it can escape a path that is not valid UTF-8.
    description = json.dumps(described).encode()
    arrays |= {VERSION_KEY: np.array(VERSION), "run": np.frombuffer(description, np.uint8)}
    with replacing(Path(path)) as file:
        np.savez(file, **arrays)  # type: ignore[arg-type]


def check_run_destination(path: Path, source: Source) -> None:
    """Data sets end in .npz too, so a slip could replace one."""
    check_writable(path)
    source.protect(path)
    if path.suffix.lower() == ".npz" and not is_run_file(path):
        raise UserError(
            "{name} holds other arrays than a run. Choose another name.", name=path.name
        )


def load_run(path: str | os.PathLike[str]) -> Run:
    path = Path(path)

    def size_limit(packed: int) -> int:
        return max(MOST_EXPANSION * packed, ALWAYS_ALLOWED_BYTES)

    with open_archive(path, size_limit) as arrays:
        if VERSION_KEY not in arrays:
            raise UserError(
                "{name} holds NumPy arrays, but it is not a Softmax GUI run.", name=path.name
            )
        if (version := int(arrays[VERSION_KEY])) > VERSION:
            raise UserError(
                "{name} was saved by a newer Softmax GUI (format {version}; this one reads "
                "up to {known}). Update the app to open it.",
                name=path.name,
                version=version,
                known=VERSION,
            )
        read = cache(arrays.__getitem__)  # or one array named many times would fill the memory
        description = migrated(json.loads(arrays["run"].tobytes()), arrays, version)
        description["feature_map"] = description.pop("pipeline")
        try:
            run = from_json(description, Run, read)
        except Unknown as unknown:
            raise UserError(
                "{name} is damaged, or was saved by a newer Softmax GUI: “{field}” is unknown.",
                name=path.name,
                field=unknown,
            ) from None
        if not _is_consistent(run):
            raise ValueError(tr("its parts do not fit together"))
    return run


def is_run_file(path: Path) -> bool:
    """Whether to open it as a run. Only a whole archive without a run in it can be data."""
    if path.suffix.lower() != ".npz":
        return False
    try:
        with zipfile.ZipFile(path) as archive:
            return f"{VERSION_KEY}.npy" in archive.namelist()
    except OSError, zipfile.BadZipFile:
        return True


def load_model(path: str | os.PathLike[str]) -> Model:
    """The model of a saved run, with `predict` and `predict_proba` for raw inputs."""
    return load_run(path).model


def _is_consistent(run: Run) -> bool:
    classes = len(run.data.classes)
    size = classes * (run.feature_map.width + 1)
    known, source = run.familiarity, run.data.source
    return (
        run.id.isalnum()
        and len(run.data.train_counts) == len(run.data.test_counts) == classes > 1
        and run.data.train_rows > 0
        and isinstance(run.feature_map, run.kind.feature_map)
        and source.kind in (None, run.data.kind)
        and run.feature_map.is_consistent
        and (not known or known.means.shape == (classes, known.components.shape[2]))
        and (run.history.dtype, run.history.shape) == (BATCH_RECORD, (run.batches,))
        and (run.evaluations.dtype, run.evaluations.ndim) == (EVALUATION_RECORD, 1)
        and run.evaluations[0]["batches"] == run.checkpoints[0].batches == 0
        and all(0 <= event.batch <= run.batches for event in run.events)
        and all(event.changes.keys() <= SPECS.keys() for event in run.events)
        and all(
            each.parameters.shape == (size,)
            and np.isfinite(each.parameters).all()
            and (each.l1_slopes is None or each.l1_slopes.shape == (size - classes,))
            and each.optimizer_vectors.shape == (OPTIMIZERS[each.settings.optimizer].vectors, size)
            for each in (*run.checkpoints, run.latest)
        )
    )
