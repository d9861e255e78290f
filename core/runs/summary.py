"""What a run remembers of its data, so that it can be shown without it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ..data.dataset import Dataset
from ..data.sources import BuiltIn, FileSource, Source
from ..features.kinds import KINDS
from ..support.translation import tr
from ..training.prepare import TrainingData

UNEVEN = 1.5  # times as many rows in the largest class as in the smallest


def is_uneven(counts: Sequence[int]) -> bool:
    return max(counts) >= UNEVEN * min(counts)


@dataclass(frozen=True)
class DataSummary:
    name: str
    kind: str  # of input
    source: Source
    fingerprint: str
    classes: tuple[str, ...]
    train_counts: tuple[int, ...]  # rows of each class
    test_counts: tuple[int, ...]
    notes: tuple[str, ...]  # what reading and encoding left out or assumed
    split: str = ""  # as a `Dataset` gives it
    group: str = ""  # the column

    @classmethod
    def of(cls, data: TrainingData) -> Self:
        dataset = data.dataset
        train, test = (tuple(rows.class_counts.tolist()) for rows in (data.train, data.test))
        return cls(
            dataset.name,
            dataset.kind,
            _with_century(dataset),
            dataset.fingerprint,
            dataset.classes,
            train,
            test,
            data.notes,
            dataset.split,
            dataset.layout.group,
        )

    @property
    def title(self) -> str:
        """Its name on screen."""
        is_ours = isinstance(self.source, BuiltIn) or KINDS[self.kind].has_editor
        return tr(self.name) if is_ours else self.name

    @property
    def train_rows(self) -> int:
        return sum(self.train_counts)

    @property
    def test_rows(self) -> int:
        return sum(self.test_counts)

    @property
    def scored_rows(self) -> int:
        return self.test_rows or self.train_rows

    @property
    def is_uneven(self) -> bool:
        return is_uneven(self.train_counts)

    @property
    def commonest_class_accuracy(self) -> float:
        """The score of always answering the class that is commonest in training."""
        counts = self.test_counts if self.test_rows else self.train_counts
        return counts[int(np.argmax(self.train_counts))] / sum(counts)


def _with_century(dataset: Dataset) -> Source:
    """So that its dates are read alike in a later year."""
    source, years = dataset.source, [each.last_year for each in dataset.columns if each.date_order]
    return (
        replace(source, last_year=years[0]) if years and isinstance(source, FileSource) else source
    )
