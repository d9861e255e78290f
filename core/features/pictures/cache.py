"""Features of a whole data set, computed with progress and kept on disk."""

import contextlib
import hashlib
from pathlib import Path

import numpy as np

from ...support.archive import open_archive
from ...support.errors import UserError
from ...support.files import home, replacing
from ...support.progress import Progress
from ...support.threads import one_blas_thread
from ...support.translation import tr
from .extractors import EXTRACTORS, extract

PIXELS_AT_ONCE = 50_000
LEAST_WORTH_KEEPING = 5_000_000  # bytes of features; fewer are quicker to compute than to read
MOST_CACHE_BYTES = 400_000_000


def features_of(
    parts: list[np.ndarray], fingerprint: str, method: str, dark_ink: bool, progress: Progress
) -> np.ndarray:
    """One matrix for several stacks of images. `fingerprint` identifies the first stack."""
    parts = [part for part in parts if len(part)]
    if not EXTRACTORS[method].is_aligned:  # the features are the pixels themselves
        return extract(np.concatenate(parts) if parts[1:] else parts[0], method, dark_ink)
    # A few freshly computed rows are part of the name, so a change in the code changes the name.
    probe = extract(parts[0][:16], method, dark_ink)
    identity = b"".join([fingerprint.encode(), probe.data, *(part.data for part in parts[1:])])
    path = home() / "cache" / f"{method}-{hashlib.sha256(identity).hexdigest()[:24]}.npz"
    shape = sum(map(len, parts)), probe.shape[1]
    with contextlib.suppress(UserError), open_archive(path, lambda size: size) as arrays:
        if (features := arrays["features"]).shape == shape:
            return features

    features, done = np.empty(shape, np.uint8), 0
    step = max(1, PIXELS_AT_ONCE // parts[0][0].size)
    with one_blas_thread():
        for images in (part[at : at + step] for part in parts for at in range(0, len(part), step)):
            progress(tr("Computing features"), done / len(features))
            features[done : done + len(images)] = extract(images, method, dark_ink)
            done += len(images)
    if LEAST_WORTH_KEEPING <= features.nbytes <= MOST_CACHE_BYTES:
        with contextlib.suppress(OSError, UserError):  # without a cache, it is only slower
            _keep(features, path)
    return features


def _keep(features: np.ndarray, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as file:
        np.savez(file, features=features)
    room = MOST_CACHE_BYTES
    for other in sorted(path.parent.iterdir(), key=lambda each: -each.stat().st_mtime):
        room -= other.stat().st_size
        if room < 0 and other != path:
            other.unlink()
