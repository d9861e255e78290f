"""Data sets that come as arrays: Keras-style `.npz` files and IDX files."""

import gzip
import math
import re
import struct
import zlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ..archive import open_archive
from ..errors import Progress, UserError
from ..files import reporting_failure
from ..tables.cells import category_of, in_natural_order
from .dataset import Column, Dataset, DataSource
from .limits import LIMITS, check_limit

Part = tuple[np.ndarray, np.ndarray]  # inputs, and their labels

IDX_NAME = re.compile(
    r"(?P<set>.*?)(?P<part>train|t10k|test)?[-_.]?(?P<kind>images|labels)[-_.]idx\d[-_.]ubyte(\.gz)?",
    re.I,
)
IDX_TYPES = {0x08: "u1", 0x09: "i1", 0x0B: ">i2", 0x0C: ">i4", 0x0D: ">f4", 0x0E: ">f8"}
NPZ_KEYS = ("x_{}", "y_{}"), ("{}_x", "{}_y"), ("{}_images", "{}_labels"), ("{}_data", "{}_labels")


def as_images(pixels: np.ndarray, name: str) -> np.ndarray:
    """Bytes, as n × height × width or with a last axis of 3, from however they were stored."""
    if pixels.ndim == 2:
        pixels = pixels.reshape(len(pixels), *[math.isqrt(pixels.shape[1])] * 2)
    if pixels.ndim == 4 and pixels.shape[1] in (1, 3) and pixels.shape[3] not in (1, 3, 4):
        pixels = np.moveaxis(pixels, 1, 3)
    if pixels.ndim == 4 and pixels.shape[3] in (1, 4):
        pixels = pixels[..., 0] if pixels.shape[3] == 1 else pixels[..., :3]
    if pixels.shape[3:] not in ((), (3,)) or pixels.ndim < 3 or not pixels.size:
        raise UserError(f"{name} holds an array of shape {pixels.shape}, which is not images.")
    check_limit(name, pixels[0].size, "features")
    if not 0 <= pixels.min() <= (brightest := pixels.max()) <= 255:
        raise UserError(f"The pixels in {name} must go from 0 to 255, or from 0 to 1.")
    if pixels.dtype == np.uint8 and brightest > 1:
        return np.ascontiguousarray(pixels)
    images = np.empty(pixels.shape, np.uint8)
    for start in range(0, len(pixels), 4096):
        part = pixels[start : start + 4096] * (255 if brightest <= 1 else 1)
        images[start : start + 4096] = part.round() if part.dtype.kind == "f" else part
    return images


def from_parts(name: str, source: DataSource, parts: Sequence[Part]) -> Dataset:
    """From the training part, and the test part if there is one."""
    for inputs, labels in parts:
        if inputs.ndim < 2 or len(inputs) != len(labels):
            raise UserError(
                f"{name} has {len(labels):,} labels for inputs of shape {inputs.shape}."
            )
        if inputs.shape[1:] != parts[0][0].shape[1:]:
            raise UserError(
                f"The test inputs of {name} have another shape than its training inputs."
            )
    inputs, labels = (
        np.concatenate(arrays) if parts[1:] else arrays[0] for arrays in zip(*parts, strict=True)
    )
    if labels.ndim == 2:
        labels = labels.argmax(axis=1) if labels.shape[1] > 1 else labels[:, 0]
    values, numbers = np.unique(
        labels.astype(str) if labels.dtype.kind == "S" else labels, return_inverse=True
    )
    if labels.dtype.kind == "f" and (values % 1 != 0).any():
        raise UserError(f"The labels in {name} are continuous, and this model predicts classes.")
    check_limit(name, len(values), "classes")
    names = [category_of(value) for value in values]
    classes = in_natural_order(set(names))
    numbers = np.array([classes.index(each) for each in names], np.intp)[numbers]
    test_start = len(parts[0][1]) if parts[1:] else None
    if inputs.ndim > 2 or (inputs.shape[1] == 28 * 28 and 0 <= inputs.min() <= inputs.max() <= 255):
        return Dataset(
            name, source, as_images(inputs, name), numbers, classes, (), test_start, "picture"
        )
    columns = tuple(Column(f"column {number + 1}") for number in range(inputs.shape[1]))
    table = np.where(np.isfinite(inputs), inputs, np.nan).astype(np.float64, copy=False)
    return Dataset(name, source, table, numbers, classes, columns, test_start)


def read_npz(path: Path) -> list[Part]:
    with open_archive(path, "NumPy file", lambda _: LIMITS["pixel values"]) as arrays:
        keys = {key.lower(): key for key in arrays}
        pairs = [
            (x.format(part), y.format(part)) for part in ("train", "test") for x, y in NPZ_KEYS
        ]
        pairs = [pair for pair in pairs if keys.keys() >= set(pair)] or [
            pair for pair in (("x", "y"), ("images", "labels")) if keys.keys() >= set(pair)
        ]
        parts = [(arrays[keys[x]], np.atleast_1d(arrays[keys[y]])) for x, y in pairs[:2]]
    if not parts or any(x.dtype.kind not in "biuf" or y.ndim > 2 for x, y in parts):
        raise UserError(
            f"{path.name} needs the arrays x_train and y_train. It has {', '.join(keys)}."
        )
    return parts


def idx_files(path: Path) -> dict[tuple[str, str, str], Path]:
    """IDX files in a folder or beside a file, by their set, part and kind."""
    if path.is_dir():
        nearby = [
            file for pattern in ("*", "raw/*", "*/raw/*", "*ubyte/*") for file in path.glob(pattern)
        ]
    elif IDX_NAME.fullmatch(path.name):
        is_wrapped = IDX_NAME.fullmatch(path.parent.name)  # some archives give each file a folder
        nearby = list(path.parent.parent.glob("*/*") if is_wrapped else path.parent.iterdir())
    else:
        return {}
    matches = ((IDX_NAME.fullmatch(file.name), file) for file in [*sorted(nearby), path])
    return {_idx_key(match): file for match, file in matches if match and file.is_file()}


def _idx_key(match: re.Match[str]) -> tuple[str, str, str]:
    part = "train" if (match["part"] or "train").lower() == "train" else "test"
    return match["set"].lower(), part, match["kind"].lower()


def read_idx(path: Path, progress: Progress, only_named: bool) -> list[Part]:
    files, named = idx_files(path), path.is_file() and IDX_NAME.fullmatch(path.name)
    if (
        len(
            {file.parent for file in files.values() if file.parent.name == "raw"}
            | ({*path.glob("*/raw")})
        )
        > 1
    ):
        raise UserError(f"{path.name} holds several data sets. Choose the folder of one of them.")
    sets = {_idx_key(named)[0]} if named else {key[0] for key in files}
    if len(sets) > 1:
        raise UserError(
            f"{path.name} holds several data sets. Choose the images file of one of them."
        )
    (chosen,), parts = sets, []
    wanted = (
        [_idx_key(named)[1]]
        if named and (only_named or _idx_key(named)[1] == "test")
        else ["train", "test"]
    )
    for part in wanted:
        pair = [files.get((chosen, part, kind)) for kind in ("images", "labels")]
        if pair[0] and pair[1]:
            progress(f"Reading {pair[0].name}", None)
            images, labels = _read_idx_file(pair[0]), _read_idx_file(pair[1])
            if "emnist" in chosen:  # stored transposed, and its letters count from 1
                images = images.swapaxes(1, 2)
                labels = (
                    np.array(list(" abcdefghijklmnopqrstuvwxyz"))[labels]
                    if "letters" in chosen
                    else labels
                )
            parts.append((images, labels))
        elif present := pair[0] or pair[1]:
            raise UserError(
                f"{present.name} needs its {'labels' if pair[0] else 'images'} file beside it."
            )
    return parts


def _read_idx_file(path: Path) -> np.ndarray:
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    with reporting_failure(f"Could not read {path}"), opener(path, "rb") as file:
        try:
            zero, kind, axes = struct.unpack(">HBB", file.read(4))
            if zero or kind not in IDX_TYPES or not axes:
                raise UserError(f"{path.name} is not an IDX file. Download it again.")
            shape, dtype = (
                struct.unpack(f">{axes}I", file.read(4 * axes)),
                np.dtype(IDX_TYPES[kind]),
            )
            check_limit(path.name, size := math.prod(shape) * dtype.itemsize, "pixel values")
            content = file.read(size + 1)  # past the end, so that gzip checks its checksum
            return np.frombuffer(content, dtype).reshape(shape)
        except UserError:
            raise
        except (EOFError, ValueError, struct.error, zlib.error):
            raise UserError(f"{path.name} is damaged or cut short. Download it again.") from None
