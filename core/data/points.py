"""Labelled points on a square sheet, which the user can edit."""

from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np

from ..support.errors import UserError
from ..support.translation import tr, tr_later
from .dataset import Column, Dataset

REACH = 5.0  # the sheet goes from −REACH to REACH both ways
POINT_CLASSES = tuple("ABCDEF")
CORNERS = np.array([[-REACH] * 2, [REACH] * 2])  # its lowest and highest x and y
MOST_POINTS = 2000


@dataclass(frozen=True, eq=False)
class Points:
    """A point keeps its side of the split through every edit. New ones are training points."""

    xy: np.ndarray = field(default_factory=lambda: np.empty((0, 2)))
    labels: np.ndarray = field(default_factory=lambda: np.empty(0, np.intp))
    is_test: np.ndarray = field(default_factory=lambda: np.empty(0, bool))

    @classmethod
    def of(cls, dataset: Dataset, test: np.ndarray) -> Self:
        return cls(dataset.inputs, dataset.labels, np.isin(np.arange(len(dataset.labels)), test))

    @property
    def problem(self) -> str:
        """What to do before they can be trained on, if anything."""
        if not len(self.labels):
            return tr("The sheet is empty. Choose a class, and click or drag to paint its points.")
        if len(set(self.labels[~self.is_test])) < 2:
            return tr("Training needs two classes. Choose another class, and paint its points.")
        return ""

    def added(self, at: tuple[float, float], label: int) -> Self:
        if len(self.labels) >= MOST_POINTS:
            raise UserError("The sheet holds {limit:,} points at most.", limit=MOST_POINTS)
        xy = np.vstack([self.xy, on_sheet(at)])
        return type(self)(xy, np.append(self.labels, label), np.append(self.is_test, False))

    def moved(self, number: int, to: tuple[float, float]) -> Self:
        xy = self.xy.copy()
        xy[number] = on_sheet(to)
        return replace(self, xy=xy)

    def without(self, numbers: np.ndarray) -> Self:
        return type(self)(*(np.delete(each, numbers, axis=0) for each in vars(self).values()))

    def near(self, at: tuple[float, float], radius: float) -> np.ndarray:
        """The points' numbers, nearest first."""
        distances = np.hypot(*(self.xy - at).T)
        return np.argsort(distances, kind="stable")[: (distances <= radius).sum()]

    def dataset(self) -> Dataset:
        order = np.argsort(self.is_test, kind="stable")
        dataset = points_dataset(tr_later("Points"), self.xy[order], self.labels[order])
        return replace(dataset, test_start=int((~self.is_test).sum()))


def on_sheet(xy: Any) -> np.ndarray:
    return np.clip(xy, -REACH, REACH).round(3)


def points_dataset(name: str, xy: np.ndarray, labels: np.ndarray) -> Dataset:
    """A class without points keeps its place, so that the others keep their colours."""
    classes = POINT_CLASSES[: labels.max() + 1]
    return Dataset(name, xy, labels, classes, (Column("x"), Column("y")), kind="points")
