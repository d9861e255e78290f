"""Generated digits, in ways of writing that MNIST lacks. They only ever join the training rows."""

from dataclasses import dataclass
from functools import cache
from typing import Final

import numpy as np

from ...data.dataset import Dataset
from ...support.resources import read_toml
from .ink_layout import SIDE, ink_of
from .strokes import lay_ink

DABS_PER_SPAN = 8


@dataclass(frozen=True)
class Edition:
    """Which shapes are written, and how much the hands that write them differ."""

    files: tuple[str, ...]
    copies: int  # of each shape
    tremor: float  # of single points, in hundredths of a digit
    warp: float  # of the whole sheet, likewise
    warp_frequency: float  # in radians for each hundredth
    log_width: tuple[float, float]  # mean and spread
    slant: tuple[float, float]  # mean and spread
    pen_width: float


# Stored runs replay with the digits that they were trained on: add an edition, never change one.
EDITIONS = {
    1: Edition(
        files=("styles",),
        copies=100,
        tremor=3.0,
        warp=5.0,
        warp_frequency=0.025,
        log_width=(-0.05, 0.2),
        slant=(-0.1, 0.18),
        pen_width=2.6,
    ),
    # For the same gain on handwriting, a smooth warp costs less on MNIST than a tremor does.
    2: Edition(
        files=("styles", "styles-2"),
        copies=70,
        tremor=1.5,
        warp=7.0,
        warp_frequency=0.028,
        log_width=(0.1, 0.25),
        slant=(-0.1, 0.2),
        pen_width=2.8,
    ),
}
NEWEST_EDITION: Final = 2


def suits_writing_styles(dataset: Dataset) -> bool:
    is_digits = dataset.classes == tuple("0123456789") and dataset.inputs.shape[1:] == (SIDE, SIDE)
    return is_digits and ink_of(dataset) is not None


@cache
def generate_digits(edition: int = NEWEST_EDITION) -> tuple[np.ndarray, np.ndarray]:
    """Pictures (n × 28 × 28) and their digits."""
    chosen, random = EDITIONS[edition], np.random.default_rng(0)
    shapes = [
        (int(digit), shape)
        for file in chosen.files
        for digit, by_name in read_toml(file).items()
        for shape in by_name.values()
    ]
    pictures = np.concatenate([_write(shape, chosen, random) for _, shape in shapes])
    return pictures, np.repeat([digit for digit, _ in shapes], chosen.copies)


def _write(shape: str, edition: Edition, random: np.random.Generator) -> np.ndarray:
    curves = [[point.split(",") for point in curve.split()] for curve in shape.split("|")]
    # A point that two curves share is varied once, so that corners stay closed.
    points, order = np.unique(np.concatenate(curves).astype(float), axis=0, return_inverse=True)
    varied = _vary(points - 50, edition, random)[:, order.ravel()]
    ends = np.cumsum([len(curve) for curve in curves])[:-1]
    lines = [_spline(part.shape[1]) @ part for part in np.split(varied, ends, axis=1)]
    middles = np.concatenate([(line[:, 1:] + line[:, :-1]) / 2 for line in lines], axis=1)
    steps = np.concatenate([np.diff(line, axis=1) for line in lines], axis=1)
    pen_widths = edition.pen_width * random.uniform(0.75, 1.25, edition.copies)
    return lay_ink(middles, np.hypot(steps[..., 0], steps[..., 1]), pen_widths)


def _vary(points: np.ndarray, edition: Edition, random: np.random.Generator) -> np.ndarray:
    """Copies of the points (copies × points × 2), each in a different hand."""
    count = edition.copies
    waves = points @ random.normal(0, edition.warp_frequency, (count, 2, 2))
    waves += random.uniform(0, 2 * np.pi, (count, 1, 2))
    bent = points + random.normal(0, edition.warp, (count, 1, 2)) * np.sin(waves)
    bent += random.normal(0, edition.tremor, bent.shape)
    hand = np.ones((count, 2, 2))
    hand[:, 0, 0] = random.lognormal(*edition.log_width, count)
    hand[:, 1, 0] = random.normal(*edition.slant, count)
    hand[:, 0, 1] = random.normal(-0.03, 0.1, count)  # tilt of the level strokes
    return bent @ hand


@cache
def _spline(count: int) -> np.ndarray:
    """The matrix that takes `count` points to a Catmull-Rom curve through them."""
    t = np.arange(DABS_PER_SPAN) / DABS_PER_SPAN
    basis = np.array([[0, 2, 0, 0], [-1, 0, 1, 0], [2, -5, 4, -1], [-1, 3, -3, 1]]) / 2
    blend = np.vander(t, 4, increasing=True) @ basis
    points = np.eye(count)[[0, *range(count), -1]]  # the ends count twice
    return np.vstack([*(blend @ points[span : span + 4] for span in range(count - 1)), points[-1]])
