"""Points in the shapes that lectures use."""

from collections.abc import Callable

import numpy as np

from ..data.dataset import Dataset
from ..data.points import REACH, on_sheet, points_dataset
from ..data.sources import TOYS, Toy

# Each takes the points' classes, the number of classes, and two numbers from 0 to 1 for each point.
# It returns the points as complex numbers, within about 1 of the origin.
Shape = Callable[[np.ndarray, int, np.ndarray, np.ndarray], np.ndarray]
SPIRAL_TURNS = 1.5


def _turned(turns: np.ndarray) -> np.ndarray:
    return np.exp(2j * np.pi * turns)


def _blobs(label: np.ndarray, classes: int, u: np.ndarray, v: np.ndarray) -> np.ndarray:
    radius = min(0.4, 0.55 * np.sin(np.pi / classes))
    return 0.6 * _turned(label / classes + 1 / 8) + radius * np.sqrt(u) * _turned(v)


def _xor(label: np.ndarray, classes: int, u: np.ndarray, v: np.ndarray) -> np.ndarray:
    """Each class has two opposite sectors, which for two classes are quadrants."""
    side = np.arange(len(label)) // classes % 2
    angle = (label + 0.1 + 0.8 * v) / (2 * classes) + side / 2
    return (0.3 + 0.75 * np.sqrt(u)) * _turned(angle)


def _circles(label: np.ndarray, classes: int, u: np.ndarray, v: np.ndarray) -> np.ndarray:
    return (label + 0.4 + 0.5 * u) / classes * _turned(v)


def _moons(label: np.ndarray, classes: int, u: np.ndarray, v: np.ndarray) -> np.ndarray:
    arc, way_up = (0.9 + 0.2 * v) * _turned(u / 2), 1 - 2 * (label % 2)
    across = (arc.real + label - (classes - 1) / 2) * 2 / (classes + 1)
    return across + 0.8j * way_up * (arc.imag - 0.25)


def _spirals(label: np.ndarray, classes: int, u: np.ndarray, v: np.ndarray) -> np.ndarray:
    radius = 0.12 + 0.88 * u**0.7
    return radius * _turned((2 * SPIRAL_TURNS * radius + label) / classes)


SHAPES: dict[str, Shape] = {
    "toy:blobs": _blobs,
    "toy:xor": _xor,
    "toy:circles": _circles,
    "toy:moons": _moons,
    "toy:spirals": _spirals,
}


def load_toy(source: Toy) -> Dataset:
    labels, random = np.arange(source.count) % source.classes, np.random.default_rng(0)
    exact = SHAPES[source.location](labels, source.classes, *random.random((2, source.count)))
    xy = 0.85 * REACH * np.column_stack([exact.real, exact.imag])
    xy += random.normal(0, source.noise, xy.shape)
    return points_dataset(TOYS[source.location], on_sheet(xy), labels)
