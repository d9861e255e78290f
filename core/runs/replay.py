"""Rebuilds what a run does not store: its data, and any earlier moment, bit for bit."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from ..data.dataset import Dataset
from ..data.sources import FileSource, Source
from ..readers.load import check_source, load_dataset
from ..support.errors import UserError
from ..support.progress import Progress, quietly
from ..support.threads import one_blas_thread
from ..training.prepare import TrainingData, prepare
from ..training.trainer import Checkpoint
from .run import Label, Run, new_id
from .steering import SteeredTrainer


def replay(run: Run, data: TrainingData, batches: Iterable[int]) -> Iterator[Checkpoint]:
    """The state after each of these rising batch counts, and whatever the user did there."""
    steered = None
    for batch in batches:
        nearest = next(each for each in reversed(run.checkpoints) if each.batches <= batch)
        if not steered or steered.trainer.batches < nearest.batches:
            steered = SteeredTrainer(nearest, run.events, data)
        with one_blas_thread():
            for event in run.events[steered.events_applied :]:
                if event.batch <= batch:
                    _train_until(steered, event.batch)
                    steered.apply_next(run.events)
            _train_until(steered, batch)
        yield steered.checkpoint()


def _train_until(steered: SteeredTrainer, batch: int) -> None:
    while (left := batch - steered.trainer.batches) > 0:
        steered.train(left)


def rewind(run: Run, data: TrainingData, batch: int) -> Run:
    """The run as it was after `batch` batches and whatever the user did at that point."""
    checkpoints = tuple(each for each in run.checkpoints if each.batches <= batch)
    events = tuple(event for event in run.events if event.batch <= batch)
    (latest,) = replay(run, data, [batch])
    return replace(
        run,
        checkpoints=checkpoints,
        events=events,
        latest=latest,
        score=data.scored.score(latest.parameters, latest.settings.threshold),
        history=run.history[:batch],
        evaluations=run.evaluations[run.evaluations["batches"] <= batch],
        seconds=float(np.interp(batch, *run.clock)),
        failure="",
        label=Label(),
        id=new_id(),  # training on from here makes a run of its own
    )


def before_last_teaching(run: Run, data: TrainingData) -> Run:
    """The run as it was just before the newest drawing was taught."""
    count = max(place for place, event in enumerate(run.events) if event.labels)
    checkpoints = tuple(each for each in run.checkpoints if each.events <= count)
    untaught = replace(run, events=run.events[:count], checkpoints=checkpoints)
    return rewind(untaught, data, run.events[count].batch)


def dataset_of_run(run: Run, source: Source, progress: Progress = quietly) -> Dataset:
    """The very data that the run was trained on, or an error."""
    check_source(source, may_download=False)
    attempts, errors = [source], []
    if isinstance(source, FileSource):
        attempts += [replace(source, encoding=each) for each in run.feature_map.layout.encodings]
    for attempt in attempts:
        try:
            if (dataset := load_dataset(attempt, progress)).fingerprint == run.data.fingerprint:
                return dataset
            raise UserError(
                "{name} is not the same as when this run was trained.", name=dataset.name
            )
        except UserError as error:
            errors.append(error)
    raise errors[0]


def data_of_run(run: Run) -> TrainingData:
    return prepare(dataset_of_run(run, run.data.source), run.settings, feature_map=run.feature_map)
