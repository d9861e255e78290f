"""Mini-batch gradient descent that can be stopped, changed and resumed without altering a bit."""

from dataclasses import dataclass

import numpy as np

from ..maths.l1 import memory_for, shrink
from ..maths.layers import Linear, Softmax, one_hot
from ..maths.metrics import loss_and_accuracy
from ..maths.optimizers import OPTIMIZERS, OptimizerState, Schedule
from ..support.errors import Diverged
from ..support.speed.blas import aligned_copy
from .batches import WEIGHT_STREAM, Batches
from .rows import BatchReader, Rows
from .settings import Settings
from .spec import Value

BATCH_RECORD = np.dtype([("loss", "f4"), ("accuracy", "f4"), ("samples", "i8")])

# One call to `train` returns within a few milliseconds, so that commands are taken promptly.
MOST_BATCHES_AT_ONCE = 256
MOST_PRODUCTS_AT_ONCE = 2**26


@dataclass(frozen=True, eq=False)
class Checkpoint:
    """All that training needs to go on. The place in the shuffle follows from `samples`."""

    settings: Settings
    schedule: Schedule
    parameters: np.ndarray
    optimizer_vectors: np.ndarray
    optimizer_steps: int = 0
    batches: int = 0
    samples: int = 0
    events: int = 0  # how many of the run's events have been applied
    l1_slopes: np.ndarray | None = None  # the memory of `l1.shrink`, while there is an L1 penalty

    @property
    def rate(self) -> float:
        return self.schedule.rate_at(self.samples)

    @property
    def nbytes(self) -> int:
        arrays = self.parameters, self.optimizer_vectors, self.l1_slopes
        return sum(each.nbytes for each in arrays if each is not None)


def first_checkpoint(rows: Rows, settings: Settings) -> Checkpoint:
    random = np.random.default_rng((settings.seed, WEIGHT_STREAM))
    weights = random.normal(0, 0.01, rows.classes * rows.width)
    parameters = np.concatenate([weights, np.zeros(rows.classes)]).astype(rows.dtype)
    schedule = _schedule_from(settings.learning_rate, 0, settings, rows)
    vectors = OPTIMIZERS[settings.optimizer].empty_vectors(parameters)
    return Checkpoint(settings, schedule, parameters, vectors)


def _schedule_from(rate: float, samples: int, settings: Settings, rows: Rows) -> Schedule:
    end = settings.epochs * len(rows)
    return Schedule(rate, samples, end if settings.schedule == "cosine" and end > samples else None)


class Trainer:
    def __init__(self, rows: Rows, start: Checkpoint, reader: BatchReader | None = None) -> None:
        self.rows, self.settings, self.schedule = rows, start.settings, start.schedule
        self.batches, self.samples = start.batches, start.samples
        self.linear, self.softmax = Linear(aligned_copy(start.parameters), rows.classes), Softmax()
        self.objective = rows.objective(self.settings)
        self.optimizer = OPTIMIZERS[self.settings.optimizer]
        self.state = OptimizerState(start.optimizer_vectors, start.optimizer_steps)
        self.l1_slopes = None if start.l1_slopes is None else start.l1_slopes.copy()
        self.order = Batches(rows, self.settings.seed, reader)

    @property
    def finished(self) -> bool:
        return 0 < self.settings.epochs * len(self.rows) <= self.samples

    def differentiate(
        self, x: np.ndarray, y: np.ndarray, index: np.ndarray | None = None
    ) -> tuple[np.ndarray, np.ndarray]:
        """The logits and the gradient for the batch X with one-hot Y and row numbers `index`."""
        linear, softmax = self.linear, self.softmax
        logits = linear.forward(x)
        softmax.forward(logits)
        return logits, self.objective.gradient(linear, softmax, y, index)

    def learn(
        self, x: np.ndarray, y: np.ndarray, rate: float, index: np.ndarray | None = None
    ) -> np.ndarray:
        """One update. Returns the logits from before it."""
        logits, gradient = self.differentiate(x, y, index)
        step = self.optimizer.step(gradient, rate, self.state, self.settings.momentum)
        self.linear.parameters -= step
        if self.objective.l1:
            self._apply_l1(rate)
        return logits

    def _apply_l1(self, rate: float) -> None:
        weights, size = self.linear.weights.ravel(), self.linear.weights.size
        if self.l1_slopes is None:
            self.l1_slopes = np.zeros_like(weights)
        # The penalty's step is scaled as the optimizer scales the gradient's.
        adaptive = self.optimizer.adaptive_gain
        gain = (
            adaptive(self.state)[:size] if adaptive else self.optimizer.gain(self.settings.momentum)
        )
        amount = rate * self.objective.l1 * gain
        batch_size = min(self.settings.batch_size, len(self.rows))
        memory = memory_for(self.samples // batch_size, len(self.rows) // batch_size)
        shrink(weights, self.l1_slopes, amount, memory)

    def train(self, most: int = MOST_BATCHES_AT_ONCE) -> np.ndarray:
        """Learns from at least one batch and at most `most`. Returns a record of each."""
        size, classes, dtype = self.settings.batch_size, self.rows.classes, self.rows.dtype
        affordable = max(1, MOST_PRODUCTS_AT_ONCE // (size * len(self.linear.parameters)))
        most = min(most, affordable, MOST_BATCHES_AT_ONCE)
        inputs, index = self.order.take(self.samples, size, most)
        labels = self.rows.labels[index]
        targets = one_hot(labels, classes, dtype)
        logits = np.empty_like(targets)
        with np.errstate(all="ignore"):
            for batch, (x, y) in enumerate(zip(inputs, targets, strict=True)):
                rows = None if self.rows.weights is None else index[batch]
                logits[batch] = self.learn(x, y, self.schedule.rate_at(self.samples), rows)
                self.samples += len(y)
            records = _records(logits, labels, self.samples, self.settings.threshold)
        self.batches += len(records)
        self.check_finite(records["loss"])
        return records

    def change(self, values: dict[str, Value]) -> None:
        """Applies new settings from the next batch on."""
        before, self.settings = self.settings, self.settings.changed(values)
        self.objective = self.rows.objective(self.settings)
        if not self.settings.l1:
            self.l1_slopes = None
        if self.settings.optimizer != before.optimizer:
            self.optimizer = OPTIMIZERS[self.settings.optimizer]
            self.state = OptimizerState(self.optimizer.empty_vectors(self.linear.parameters), 0)
        if values.keys() & {"learning_rate", "epochs", "schedule"}:
            # A decay that has run out leaves no rate to go on from, so a new cycle starts.
            current = self.schedule.rate_at(self.samples) or self.settings.learning_rate
            rate = float(values.get("learning_rate", current))
            self.schedule = _schedule_from(rate, self.samples, self.settings, self.rows)

    def checkpoint(self, events: int = 0) -> Checkpoint:
        parameters = self.linear.parameters.copy()
        vectors = np.array(self.state.vectors, parameters.dtype).reshape(-1, len(parameters))
        place = self.batches, self.samples, events
        slopes = None if self.l1_slopes is None else self.l1_slopes.copy()
        return Checkpoint(
            self.settings, self.schedule, parameters, vectors, self.state.steps, *place, slopes
        )

    def check_finite(self, *others: np.ndarray) -> None:
        if not all(np.isfinite(each).all() for each in (self.linear.parameters, *others)):
            raise Diverged(
                "Training diverged: the weights overflowed. Try a learning rate of {rate:.2g} "
                "or lower, or standardise the data.",
                rate=self.settings.learning_rate / 100,
            )


def trainer_for(
    rows: Rows, start: Settings | Checkpoint, reader: BatchReader | None = None
) -> Trainer:
    """The one place where trainers are made. With settings alone, it starts from fresh weights."""
    return Trainer(
        rows, first_checkpoint(rows, start) if isinstance(start, Settings) else start, reader
    )


def _records(logits: np.ndarray, labels: np.ndarray, samples: int, threshold: float) -> np.ndarray:
    """Scoring a stack of batches in one call costs a fraction of scoring each in turn."""
    count, size = labels.shape
    records = np.empty(count, BATCH_RECORD)
    records["loss"], records["accuracy"] = loss_and_accuracy(logits, labels, threshold)
    records["samples"] = samples - size * np.arange(count)[::-1]
    return records
