"""Mini-batch gradient descent that can be stopped, changed and resumed without altering a bit."""

from dataclasses import dataclass

import numpy as np

from .blas import aligned_copy
from .errors import Diverged
from .feeder import Feeder
from .layers import Linear, Softmax, loss_and_accuracy
from .optimizers import OPTIMIZERS, Memory
from .practice import Practice
from .rows import Rows
from .schedule import Schedule
from .settings import Settings, Value

BATCH_RECORD = np.dtype([("loss", "f4"), ("accuracy", "f4"), ("samples", "i8")])

# One call to `train` returns within a few milliseconds, so that commands are taken promptly.
MOST_BATCHES_AT_ONCE = 256
MOST_PRODUCTS_AT_ONCE = 2**26

_WEIGHT_STREAM, _SHUFFLE_STREAM, _PRACTICE_STREAM = range(3)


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

    @property
    def rate(self) -> float:
        return self.schedule.rate_at(self.samples)

    @property
    def nbytes(self) -> int:
        return self.parameters.nbytes + self.optimizer_vectors.nbytes


def first_checkpoint(rows: Rows, settings: Settings) -> Checkpoint:
    random = np.random.default_rng((settings.seed, _WEIGHT_STREAM))
    weights = random.normal(0, 0.01, rows.classes * rows.features.shape[1])
    parameters = np.concatenate([weights, np.zeros(rows.classes)]).astype(rows.dtype)
    schedule = Schedule.starting(settings.learning_rate, 0, settings, len(rows))
    memory = OPTIMIZERS[settings.optimizer].empty_memory(parameters)
    return Checkpoint(settings, schedule, parameters, memory)


class Trainer:
    def __init__(self, rows: Rows, checkpoint: Checkpoint, taught: Practice | None = None) -> None:
        self.rows, self.taught = rows, taught
        self.settings, self.schedule = checkpoint.settings, checkpoint.schedule
        self.batches, self.samples = checkpoint.batches, checkpoint.samples
        self.events = checkpoint.events
        self.linear = Linear(aligned_copy(checkpoint.parameters), rows.classes)
        self.softmax = Softmax()
        self.optimizer = OPTIMIZERS[self.settings.optimizer]
        self.memory = Memory(checkpoint.optimizer_vectors, checkpoint.optimizer_steps)
        self._shuffled_epoch, self._order = -1, rows.index
        self._planned, self._feeder = rows.index[:0], Feeder(rows)

    @property
    def finished(self) -> bool:
        return 0 < self.settings.epochs * len(self.rows) <= self.samples

    def differentiate(self, x: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The logits and the gradient for the batch X with one-hot labels Y."""
        logits = self.linear.forward(x)
        self.softmax.forward(logits)
        g = self.softmax.backward(y)
        if self.settings.balance:
            g *= y.dot(self.rows.class_weights)[:, None]
        return logits, self.linear.backward(g, self.settings.l2)

    def learn(self, x: np.ndarray, y: np.ndarray, rate: float) -> np.ndarray:
        """One update. Returns the logits from before it."""
        logits, gradient = self.differentiate(x, y)
        self.linear.parameters -= self.optimizer.step(gradient, rate, self.memory, self.settings)
        return logits

    def train(self, most: int = MOST_BATCHES_AT_ONCE) -> np.ndarray:
        """Learns from at least one batch and at most `most`. Returns a record of each."""
        if not len(self._planned):
            self._planned = self.coming_batches()
            self._inputs = self._feeder.batches(self._planned)
        size = self._planned.shape[1]
        affordable = max(1, MOST_PRODUCTS_AT_ONCE // (size * len(self.linear.parameters)))
        count = min(most, len(self._planned), affordable, MOST_BATCHES_AT_ONCE)
        index, self._planned = self._planned[:count], self._planned[count:]
        labels = self.rows.labels[index]
        logits = np.empty((count, self.rows.classes, size), self.rows.dtype).swapaxes(1, 2)
        records = np.empty(count, BATCH_RECORD)
        records["samples"] = self.samples + size * np.arange(1, count + 1)
        with np.errstate(all="ignore"):
            for number, y in enumerate(self.one_hot(labels)):
                rate = self.schedule.rate_at(self.samples)
                logits[number] = self.learn(next(self._inputs), y, rate)
                self.samples += size
            # Scoring all batches in one go costs a fraction of scoring each in turn.
            records["loss"], records["accuracy"] = loss_and_accuracy(logits, labels)
        self.batches += count
        self._check_finite(records["loss"])
        if self.samples % len(self.rows) == 0:
            self.practise()  # or the epoch would slowly wash the drawings out
        return records

    def practise(self) -> None:
        if self.taught:
            seed = self.settings.seed, _PRACTICE_STREAM, self.batches
            with np.errstate(all="ignore"):
                self.taught.run(self, np.random.default_rng(seed))
            self._check_finite()

    def _check_finite(self, *others: np.ndarray) -> None:
        if not all(np.isfinite(each).all() for each in (self.linear.parameters, *others)):
            raise Diverged(
                "Training diverged: the weights overflowed. Try a learning rate of "
                f"{self.settings.learning_rate / 100:.2g} or lower, or standardise the data."
            )

    def coming_batches(self) -> np.ndarray:
        """Row numbers (batches × batch size) to the epoch's end. A short last batch comes alone."""
        epoch, place = divmod(self.samples, len(self.rows))
        if place == 0 and self.settings.batch_size >= len(self.rows):
            return self.rows.index[None]  # the order within a batch does not matter
        if epoch != self._shuffled_epoch:
            random = np.random.default_rng((self.settings.seed, _SHUFFLE_STREAM, epoch))
            self._shuffled_epoch, self._order = epoch, random.permutation(self.rows.index)
        left = self._order[place:]
        size = min(self.settings.batch_size, len(left))
        return left[: len(left) // size * size].reshape(-1, size)

    def one_hot(self, labels: np.ndarray) -> np.ndarray:
        """Y (… × n × classes), laid out class by class like the logits."""
        classes = np.arange(self.rows.classes)[:, None]
        return (labels[..., None, :] == classes).astype(self.rows.dtype).swapaxes(-1, -2)

    def change(self, values: dict[str, Value]) -> None:
        """Applies new settings from the next batch on."""
        before, self.settings = self.settings, self.settings.changed(values)
        if self.settings.batch_size != before.batch_size:
            self._planned = self._planned[:0]
        if self.settings.optimizer != before.optimizer:
            self.optimizer = OPTIMIZERS[self.settings.optimizer]
            self.memory = Memory(self.optimizer.empty_memory(self.linear.parameters), steps=0)
        if values.keys() & {"learning_rate", "epochs", "schedule"}:
            # A decay that has run out leaves no rate to go on from, so a new cycle starts.
            in_force = self.schedule.rate_at(self.samples) or self.settings.learning_rate
            rate = float(values.get("learning_rate", in_force))
            self.schedule = Schedule.starting(rate, self.samples, self.settings, len(self.rows))

    def checkpoint(self) -> Checkpoint:
        parameters = self.linear.parameters.copy()
        vectors = np.array(self.memory.vectors, parameters.dtype).reshape(-1, len(parameters))
        place = self.batches, self.samples, self.events
        return Checkpoint(
            self.settings, self.schedule, parameters, vectors, self.memory.steps, *place
        )
