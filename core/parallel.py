"""Trains and scores many fits at once, on whichever back end joblib has active."""

import math
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np

from .blas import one_blas_thread
from .errors import Diverged
from .insight.health import RECENT_BATCHES, loss_is_wild
from .metrics import Score, score
from .process import give_way
from .progress import Progress, result_of
from .rows import FETCH_CELLS, Rows
from .settings import Settings
from .trainer import Trainer, first_checkpoint

MOST_IN_A_GROUP = 8


class Fit(NamedTuple):
    train: Rows
    validation: Rows
    settings: Settings


Outcome = tuple[int, Score | None]
"""A fit's place in the list, and its score on the validation rows unless it diverged."""


def fit_in_parallel(fits: list[Fit], progress: Progress) -> Iterator[Outcome]:
    """Outcomes as they arrive. joblib maps large arrays into its workers, without copies."""
    from joblib import Parallel, delayed, effective_n_jobs

    groups, done = _groups(fits, effective_n_jobs(-1)), 0
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(1) as listener:
        stop = Path(folder, "stop")
        parallel = Parallel(n_jobs=-1, return_as="generator_unordered", batch_size=1)
        results = parallel(
            delayed(_fit_together)(group, stop) for group in groups if not stop.exists()
        )
        try:
            for _ in groups:
                message = f"Sweeping: {done:,} of {len(fits):,} fits"
                coming = listener.submit(next, results)
                outcomes = result_of(coming, progress, message, done / len(fits))
                done += len(outcomes)
                yield from outcomes
        finally:
            stop.touch()  # fits that are under way see it between batches
            listener.submit(list, results)


def workers_that_give_way() -> AbstractContextManager[object]:
    from joblib import parallel_config

    return parallel_config("loky", initializer=give_way)


def _groups(fits: list[Fit], workers: int) -> list[dict[int, Fit]]:
    """Fits that draw the very same batches go together, as far as that leaves no worker idle."""
    alike = defaultdict(list)
    for place, (train, _, settings) in enumerate(fits):
        alike[train, settings.seed, settings.batch_size, settings.epochs].append(place)
    most = min(MOST_IN_A_GROUP, math.ceil(len(fits) / (2 * workers)))

    def work(places: list[int]) -> float:
        settings = fits[places[0]].settings
        return settings.epochs / settings.batch_size

    # The slowest first, so that no worker is left with a long one at the end.
    return [
        {place: fits[place] for place in places[start : start + most]}
        for places in sorted(alike.values(), key=work, reverse=True)
        for start in range(0, len(places), most)
    ]


@dataclass(frozen=True, eq=False)
class _SharedRows(Rows):
    """Gathers and scales each block of rows once, for all the trainers that ask for it in turn."""

    blocks_in_use: dict[bytes, np.ndarray] = field(default_factory=dict)

    def x(self, index: np.ndarray, out: np.ndarray | None = None) -> np.ndarray:
        if (key := index.tobytes()) not in self.blocks_in_use:
            if len(self.blocks_in_use) > 1:
                del self.blocks_in_use[next(iter(self.blocks_in_use))]
            self.blocks_in_use[key] = super().x(index)
        return self.blocks_in_use[key]


def _fit_together(group: dict[int, Fit], stop: Path) -> list[Outcome]:
    train, validation, settings = next(iter(group.values()))
    # Plain arrays, because every operation on joblib's memmaps goes through Python.
    features, labels, index = map(np.asarray, (train.features, train.labels, train.index))
    rows = _SharedRows(features, labels, index, train.classes, train.scaler, prefetch=False)
    trainers = {
        place: Trainer(rows, first_checkpoint(rows, fit.settings)) for place, fit in group.items()
    }
    recent = dict.fromkeys(group, np.empty(0))
    turn = max(1, FETCH_CELLS // (settings.batch_size * rows.features.shape[1]))
    with one_blas_thread():
        while not all(each.finished for each in trainers.values()):
            if stop.exists():
                return []
            for place, trainer in list(trainers.items()):
                try:
                    losses = trainer.train(turn)["loss"]
                    recent[place] = np.append(recent[place], losses)[-RECENT_BATCHES:]
                except Diverged:
                    del trainers[place]
    sound = [place for place in trainers if not loss_is_wild(recent[place], rows.classes)]
    return [
        (place, score(trainers[place].linear.parameters, validation) if place in sound else None)
        for place in group
    ]
