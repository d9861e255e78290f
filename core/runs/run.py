"""A run: everything about one training, as a value that never changes.

The worker publishes these, panels draw them, and the run file stores one.
"""

import uuid
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from ..data.dataset import DataSource
from ..metrics import Score
from ..model import Model, Pipeline
from ..prepare import TrainingData
from ..settings import Settings, Value
from ..trainer import Checkpoint

UNEVEN = 1.5  # times as many rows in the largest class as in the smallest

EVALUATION_RECORD = np.dtype(
    [("batches", "i8"), ("samples", "i8"), ("seconds", "f8"), ("loss", "f8"), ("accuracy", "f8")]
)


def new_id() -> str:
    return uuid.uuid4().hex


def is_uneven(counts: Sequence[int]) -> bool:
    return max(counts) >= UNEVEN * min(counts)


@dataclass(frozen=True)
class Label:
    """How a run is listed."""

    number: int = 0
    created: float = 0.0  # seconds since 1970
    name: str = ""
    pinned: bool = False

    @property
    def title(self) -> str:
        return self.name or f"Run {self.number}"

    @property
    def is_kept(self) -> bool:
        return self.pinned or bool(self.name)


@dataclass(frozen=True, eq=False)
class Event:
    """Something that the user did after `batch` batches."""

    batch: int
    changes: dict[str, Value] = field(default_factory=dict)
    pictures: np.ndarray | None = None  # the run's own copy of drawings that were taught
    labels: tuple[int, ...] = ()  # their classes


@dataclass(frozen=True)
class DataSummary:
    """What a run remembers of its data, so that it can be shown without it."""

    name: str
    source: DataSource
    fingerprint: str
    classes: tuple[str, ...]
    train_counts: tuple[int, ...]  # rows of each class
    test_counts: tuple[int, ...]

    @property
    def train_rows(self) -> int:
        return sum(self.train_counts)

    @property
    def test_rows(self) -> int:
        return sum(self.test_counts)

    @property
    def is_uneven(self) -> bool:
        return is_uneven(self.train_counts)

    @property
    def commonest_class_accuracy(self) -> float:
        """The score of always answering the class that is commonest in training."""
        counts = self.test_counts if self.test_rows else self.train_counts
        return counts[int(np.argmax(self.train_counts))] / sum(counts)

    @property
    def scored_on(self) -> str:
        return "Test" if self.test_rows else "Training"


@dataclass(frozen=True, eq=False)
class Run:
    data: DataSummary
    pipeline: Pipeline
    checkpoints: tuple[Checkpoint, ...]  # sparse; the first is the start
    latest: Checkpoint
    score: Score  # the newest, on the test rows if there are any and else on the training rows
    history: np.ndarray  # a BATCH_RECORD for every batch
    evaluations: np.ndarray  # EVALUATION_RECORDs, on the same rows as `score`
    events: tuple[Event, ...] = ()
    seconds: float = 0.0  # spent on training, without pauses or scoring
    failure: str = ""  # why training cannot go on
    label: Label = Label()
    id: str = field(default_factory=new_id)

    @property
    def settings(self) -> Settings:
        """Those in force at the latest batch."""
        return self.latest.settings

    @property
    def batches(self) -> int:
        return self.latest.batches

    @property
    def epoch(self) -> float:
        return self.latest.samples / self.data.train_rows

    @property
    def finished(self) -> bool:
        return 0 < self.settings.epochs <= self.epoch

    @property
    def model(self) -> Model:
        return Model(self.pipeline, self.latest.parameters, self.data.classes)

    @property
    def clock(self) -> tuple[np.ndarray, np.ndarray]:
        """Batch counts, and the seconds of training at which they were reached."""
        batches, seconds = self.evaluations["batches"], self.evaluations["seconds"]
        return np.append(batches, self.batches), np.append(seconds, self.seconds)

    def belongs_to(self, data: TrainingData) -> bool:
        same_rows = self.data.fingerprint == data.dataset.fingerprint
        return same_rows and self.settings.same_data_as(data.settings)

    def is_comparable_to(self, other: "Run") -> bool:
        """Whether both are scored on the same rows."""

        def scored_rows(run: Run) -> object:
            data, settings = run.data, run.settings
            chosen_by = settings.split_seed if data.test_rows else settings.most_rows
            return data.fingerprint, data.test_counts, chosen_by

        return scored_rows(self) == scored_rows(other)

    @property
    def nbytes(self) -> int:
        states = sum(each.nbytes for each in self.checkpoints)
        return self.history.nbytes + self.evaluations.nbytes + states

    def at_start(self) -> Self:
        """A new run that is as this one was before its first batch."""
        start, nothing = self.checkpoints[0], self.history[:0].copy()
        loss, accuracy = self.evaluations[["loss", "accuracy"]][0].tolist()
        score = Score(loss, accuracy, accuracy)
        return type(self)(
            self.data, self.pipeline, (start,), start, score, nothing, self.evaluations[:1]
        )
