"""The same training with each optimizer."""

from ..maths.optimizers import OPTIMIZERS
from ..runs.recording import Training
from ..runs.run import Run
from ..storage.drawings import start_run
from ..support.progress import Progress
from ..support.translation import tr
from ..training.prepare import TrainingData
from ..training.settings import Settings

EPOCHS_IF_ENDLESS = 10


def race_settings(data: TrainingData, settings: Settings) -> list[Settings]:
    """They share the seed, and so the start and the batches. Each has a rate that suits it."""
    epochs = settings.epochs or EPOCHS_IF_ENDLESS
    shared = settings.changed(data.settings.shaping | {"epochs": epochs})
    entries = [shared.changed({"optimizer": name}) for name in OPTIMIZERS]
    return [
        each.changed({"learning_rate": data.curvature.suggested_rate(each)}) for each in entries
    ]


def train_each(data: TrainingData, entries: list[Settings], progress: Progress) -> list[Run]:
    finished = []
    for number, settings in enumerate(entries):
        recording = Training(start_run(data, settings), data)
        while recording.can_advance:
            done = (number + recording.run.epoch / settings.epochs) / len(entries)
            progress(tr("Training the runs to compare with"), done)
            recording.advance()
        finished.append(recording.run)
    return finished
