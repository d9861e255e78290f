"""Generated digits, in ways of writing that MNIST lacks. They only ever join the training rows."""

from functools import cache

import numpy as np

from ...support.resources import read_toml
from .strokes import PEN_WIDTH, lay_ink

DIGITS_PER_SHAPE = 100
DABS_PER_SPAN = 8
TREMOR, WARP = 3.0, 5.0  # of single points and of the whole sheet, in hundredths of a digit


@cache
def generate_digits(seed: int = 0) -> tuple[np.ndarray, np.ndarray]:
    """Pictures (n × 28 × 28) and their digits."""
    random = np.random.default_rng(seed)
    by_digit = read_toml("styles")
    shapes = [(int(digit), shape) for digit in by_digit for shape in by_digit[digit].values()]
    pictures = np.concatenate([_write(shape, random) for _, shape in shapes])
    return pictures, np.repeat([digit for digit, _ in shapes], DIGITS_PER_SHAPE)


def _write(shape: str, random: np.random.Generator) -> np.ndarray:
    curves = [[point.split(",") for point in curve.split()] for curve in shape.split("|")]
    # A point that two curves share is varied once, so that corners stay closed.
    points, order = np.unique(np.concatenate(curves).astype(float), axis=0, return_inverse=True)
    varied = _vary(points - 50, random)[:, order.ravel()]
    ends = np.cumsum([len(curve) for curve in curves])[:-1]
    lines = [_spline(part.shape[1]) @ part for part in np.split(varied, ends, axis=1)]
    middles = np.concatenate([(line[:, 1:] + line[:, :-1]) / 2 for line in lines], axis=1)
    steps = np.concatenate([np.diff(line, axis=1) for line in lines], axis=1)
    pen_widths = PEN_WIDTH * random.uniform(0.75, 1.25, DIGITS_PER_SHAPE)
    return lay_ink(middles, np.hypot(steps[..., 0], steps[..., 1]), pen_widths)


def _vary(points: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Copies of the points (copies × points × 2), each in a different hand."""
    count = DIGITS_PER_SHAPE
    waves = points @ random.normal(0, 0.025, (count, 2, 2))
    waves += random.uniform(0, 2 * np.pi, (count, 1, 2))
    bent = points + random.normal(0, WARP, (count, 1, 2)) * np.sin(waves)
    bent += random.normal(0, TREMOR, bent.shape)
    hand = np.ones((count, 2, 2))
    hand[:, 0, 0] = random.lognormal(-0.05, 0.2, count)  # width
    hand[:, 1, 0] = random.normal(-0.1, 0.18, count)  # slant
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
