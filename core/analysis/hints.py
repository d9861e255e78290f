"""Says when a run is plainly in trouble. A remedy is only ever based on training rows."""

import math
from dataclasses import dataclass, field, replace

import numpy as np

from ..maths.optimizers import Schedule
from ..runs.run import Run
from ..support.errors import Diverged
from ..support.threads import one_blas_thread
from ..support.translation import tr
from ..training.defaults import settings_for_rows
from ..training.prepare import TrainingData
from ..training.settings import Settings
from ..training.spec import Value
from ..training.trainer import Trainer, first_checkpoint, trainer_for

RECENT_BATCHES = 50
SETTLING_BATCHES = 30  # since the start or the last change, before a run is judged
TRIAL_BATCHES, TRIAL_ROWS = 60, 2000
FAR_TOO_HIGH, FAR_TOO_LOW = 4, 1 / 20  # times the suggested rate
CONVERGING_BATCHES, CONVERGING_PRODUCTS, COMPARED_CELLS = 1000, 500_000_000, 1_000_000
LEAST_LOSS_GAP = 0.05
PLAINLY_BETTER = 0.8  # the trial's loss, as a share of the run's


@dataclass(frozen=True)
class Hint:
    kind: str
    text: str
    remedy: dict[str, Value] = field(default_factory=dict)


def loss_is_wild(recent: np.ndarray, classes: int) -> bool:
    """Softmax's gradient is bounded, so a wild run rarely overflows. Its loss shows it."""
    return float(recent.mean(dtype=np.float64)) > 2 * math.log(classes)  # twice that of guessing


def is_diverging(run: Run) -> bool:
    recent = run.history["loss"][-RECENT_BATCHES:]
    enough = len(recent) >= 10 or run.finished
    return bool(run.failure) or (enough and loss_is_wild(recent, len(run.data.classes)))


def diagnose(run: Run, data: TrainingData) -> Hint | None:
    suggested, peak = data.curvature.suggested_rate(run.settings), run.latest.schedule.peak
    since = run.batches - max((event.batch for event in run.events), default=0)
    if run.failure or (is_diverging(run) and (peak > suggested or since > RECENT_BATCHES)):
        text = run.failure or tr("The loss is diverging. Try a lower learning rate.")
        return Hint("diverging", text, {"learning_rate": min(suggested, float(f"{peak / 10:.3g}"))})
    if since < SETTLING_BATCHES and not run.finished:
        return None
    remedy: dict[str, Value] = {"learning_rate": suggested}
    if run.latest.rate > FAR_TOO_HIGH * suggested and _does_better(run, data, suggested):
        return Hint("oscillating", tr("The loss is oscillating: the steps are too large."), remedy)
    if run.settings.learning_rate < FAR_TOO_LOW * suggested and _does_better(run, data, suggested):
        return Hint("slow", tr("Learning is very slow: the steps are too small."), remedy)
    return _overfitting(run) or _stopped_short(run, data) or _guessing(run, data)


def _does_better(run: Run, data: TrainingData, rate: float) -> bool:
    """Whether a short trial at this rate lowers the loss on training rows by a wide margin."""
    rows = data.train.sample(TRIAL_ROWS)
    trainer = trainer_for(data.train, replace(run.latest, samples=0))
    size = min(run.settings.batch_size, 256)
    trainer.change({"learning_rate": rate, "epochs": 0, "batch_size": size})
    if not _train_for(trainer, TRIAL_BATCHES):
        return False
    now, then = rows.score(run.latest.parameters), rows.score(trainer.linear.parameters)
    return then.loss < PLAINLY_BETTER * now.loss


def _stopped_short(run: Run, data: TrainingData) -> Hint | None:
    """Whether a short training with well-tried settings beats the finished run on training rows."""
    if not run.finished:
        return None
    settings, usual_scaling = run.settings, data.feature_map.usual_scaling
    is_unscaled = usual_scaling == "standardise" and settings.scaling != usual_scaling
    rows = data.train.sample(max(TRIAL_ROWS, COMPARED_CELLS // data.train.cells_a_row))
    trial_rows = rows.standardised() if is_unscaled else data.train
    kept: dict[str, Value] = {
        "l2": settings.l2,
        "l1": settings.l1,
        "balance": settings.balance,
        "optimizer": "momentum",
    }
    trial = settings_for_rows(trial_rows, Settings(), kept)
    products = trial.batch_size * len(run.latest.parameters)
    batches = min(CONVERGING_BATCHES, CONVERGING_PRODUCTS // products)
    rate = data.curvature.suggested_rate(settings)
    was_well_trained = run.batches > 2 * batches and rate / 3 < settings.learning_rate < rate * 3
    if was_well_trained and not is_unscaled:
        return None
    schedule = Schedule(trial.learning_rate, 0, (batches + 1) * trial.batch_size)
    trainer = trainer_for(
        trial_rows, replace(first_checkpoint(trial_rows, trial), schedule=schedule)
    )
    if not _train_for(trainer, batches):
        return None
    now = rows.score(run.latest.parameters)
    then = (trial_rows if is_unscaled else rows).score(trainer.linear.parameters)
    if then.loss > min(PLAINLY_BETTER * now.loss, now.loss - LEAST_LOSS_GAP):
        return None
    text = tr(
        "This run ended far from the best weights: its training loss is {now:.2f}, and {then:.2f} "
        "can be reached.",
        now=now.loss,
        then=then.loss,
    )
    if is_unscaled:
        return Hint("stopped short", text, {"scaling": usual_scaling})
    usual = settings_for_rows(
        data.train, settings, {"l2": settings.l2, "optimizer": settings.optimizer}
    )
    remedy = {
        "learning_rate": usual.learning_rate,
        "epochs": max(usual.epochs, 2 * settings.epochs),
        "batch_size": usual.batch_size,
        "schedule": "cosine",
    }
    return Hint("stopped short", text, settings.changed(remedy).differences(settings))


def _train_for(trainer: Trainer, batches: int) -> bool:
    """Returns whether it stayed finite."""
    end = trainer.batches + batches
    try:
        with one_blas_thread():
            while trainer.batches < end:
                trainer.train(end - trainer.batches)
    except Diverged:
        return False
    return True


def _overfitting(run: Run) -> Hint | None:
    losses = run.evaluations["loss"]
    if run.data.test_rows < 50 or len(losses) < 20:
        return None
    best = np.convolve(losses, np.ones(3) / 3, "valid").min()
    training_loss = run.history["loss"][-RECENT_BATCHES:].mean()
    if losses[-5:].min() > 1.1 * best + 0.02 and training_loss < best / 2:
        text = tr(
            "The model is overfitting: the test loss rises as the training loss falls. "
            "More L2 may help."
        )
        return Hint("overfitting", text)
    return None


def _guessing(run: Run, data: TrainingData) -> Hint | None:
    if run.batches < 300 and not run.finished:
        return None
    rows = data.train.sample(10 * TRIAL_ROWS if run.data.is_uneven else TRIAL_ROWS)
    result, counts = rows.score(run.latest.parameters, run.settings.threshold), rows.class_counts
    commonest, chance = counts.max() / len(rows), 1 / np.count_nonzero(counts)
    if result.accuracy > commonest + 0.02 or result.balanced_accuracy > chance + 0.05:
        return None
    text = tr("The model does no better than always answering the majority class.")
    can_balance = run.data.is_uneven and not run.settings.balance
    if can_balance and len(counts) == 2 and counts.all() and run.settings.threshold == 0.5:
        # Unlike balancing, a threshold leaves the probabilities true.
        share = min(float(f"{counts[1] / len(rows):.2g}"), 0.999)
        return Hint("guessing", text, {"threshold": share})
    return Hint("guessing", text, {"balance": True} if can_balance else {})
