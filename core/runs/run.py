"""A run: everything about one training, as a value that never changes.

The worker publishes these, panels draw them, and the run file stores one.
"""

import uuid
from dataclasses import dataclass, field, replace
from typing import Literal, Self

import numpy as np

from ..features.feature_map import FeatureMap
from ..features.kinds import KINDS, Kind
from ..maths.metrics import Score
from ..support.translation import tr
from ..training.familiarity import Familiarity
from ..training.prepare import TrainingData
from ..training.settings import Settings
from ..training.spec import Value
from ..training.trainer import Checkpoint
from .model import Model
from .summary import DataSummary

EVALUATION_RECORD = np.dtype(
    [("batches", "i8"), ("samples", "i8"), ("seconds", "f8"), ("loss", "f8"), ("accuracy", "f8")]
)


@dataclass(frozen=True)
class HomeworkEntry:
    kind: Literal["question", "goal"]
    text: str
    answer: str  # empty if it has not been answered, or met
    is_right: bool | None  # None for a question that the teacher must judge


@dataclass(frozen=True)
class Homework:
    """A student's answers and goals in one lesson, as a saved run and a report carry them."""

    title: str
    entries: tuple[HomeworkEntry, ...]


def new_id() -> str:
    return uuid.uuid4().hex


@dataclass(frozen=True)
class Label:
    """How a run is listed."""

    number: int = 0
    created: float = 0.0  # seconds since 1970
    name: str = ""
    pinned: bool = False
    sheet: str = ""  # an id that the runs on one painted sheet share

    @property
    def title(self) -> str:
        return self.name or tr("Run {number}", number=self.number)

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


@dataclass(frozen=True, eq=False)
class Run:
    data: DataSummary
    feature_map: FeatureMap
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
    familiarity: Familiarity | None = None  # if its feature map learns one
    homework: Homework | None = None  # if it was saved during a lesson

    @property
    def settings(self) -> Settings:
        """The settings of the latest batch."""
        return self.latest.settings

    @property
    def kind(self) -> Kind:
        return KINDS[self.data.kind]

    @property
    def first_settings(self) -> Settings:
        return self.checkpoints[0].settings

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
        parts = self.feature_map, self.latest.parameters, self.data.classes
        return Model(
            *parts, self.familiarity, self.settings.threshold, self.has_inflated_probabilities
        )

    @property
    def clock(self) -> tuple[np.ndarray, np.ndarray]:
        """Batch counts, and the seconds of training at which they were reached."""
        batches, seconds = self.evaluations["batches"], self.evaluations["seconds"]
        return np.append(batches, self.batches), np.append(seconds, self.seconds)

    def belongs_to(self, data: TrainingData) -> bool:
        """Whether it can train on this data as it is, without being prepared again."""
        same_rows = self.data.fingerprint == data.dataset.fingerprint
        same_features = self.feature_map == data.feature_map
        return same_rows and same_features and self.settings.same_data_as(data.settings)

    def is_comparable_to(self, other: Run) -> bool:
        """Whether both are scored on the same rows."""

        def scored_rows(run: Run) -> object:
            data, settings = run.data, run.settings
            chosen_by = settings.split_seed if data.test_rows else settings.most_rows
            return data.fingerprint, data.test_counts, chosen_by

        return scored_rows(self) == scored_rows(other)

    @property
    def has_inflated_probabilities(self) -> bool:
        return self.settings.balance and self.data.is_uneven

    @property
    def independent_rows(self) -> float:
        """How many independent rows would give a score that is as sure as this one."""
        return self.data.scored_rows / self.score.design_effect

    @property
    def nbytes(self) -> int:
        states = sum(each.nbytes for each in self.checkpoints)
        return self.history.nbytes + self.evaluations.nbytes + states + self.data.source.nbytes

    def rescored(self, data: TrainingData) -> Self:
        """With the score of its latest weights. While it trains, the score lags behind them."""
        score = data.scored.score(self.latest.parameters, self.settings.threshold)
        return replace(self, score=score)

    def at_start(self) -> Self:
        """A new run that is as this one was before its first batch."""
        start, nothing = self.checkpoints[0], self.history[:0].copy()
        loss, accuracy = self.evaluations[["loss", "accuracy"]][0].tolist()
        score = Score(loss, accuracy, accuracy)
        parts = self.data, self.feature_map, (start,), start, score, nothing, self.evaluations[:1]
        return type(self)(*parts, familiarity=self.familiarity)
