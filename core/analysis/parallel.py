"""Trains and scores many fits at once, on whichever back end joblib has active."""

import math
import os
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..maths.metrics import Score
from ..support.errors import Diverged
from ..support.files import scratch_folder
from ..support.processes import allow_any_temporary_path, start_helper
from ..support.progress import Progress, result_of
from ..support.speed.prefetch import GATHER_CELLS
from ..support.threads import one_blas_thread
from ..support.translation import tr
from ..training.rows import Rows
from ..training.settings import Settings
from ..training.trainer import trainer_for
from .hints import RECENT_BATCHES, loss_is_wild
from .results import Areas

MOST_IN_A_GROUP = 8


class Fit(NamedTuple):
    train: Rows
    validation: Rows
    settings: Settings
    returns_weights: bool = False


class Outcome(NamedTuple):
    place: int  # of the fit in the list
    score: Score | None = None  # on the validation rows, unless it diverged
    weights: np.ndarray | None = None
    areas: Areas | None = None


def fit_in_parallel(fits: list[Fit], progress: Progress, low_priority: bool) -> Iterator[Outcome]:
    """Outcomes as they arrive. joblib maps large arrays into its workers, without copies."""
    from joblib import Parallel, delayed, effective_n_jobs

    allow_any_temporary_path()
    groups, done = _groups(fits, effective_n_jobs(-1)), 0
    # Back ends that do not start their own processes, such as Dask's, ignore this.
    helpers = {"initializer": start_helper, "initargs": (os.getpid(), low_priority)}
    with scratch_folder() as folder, ThreadPoolExecutor(1) as listener:
        stop = folder / "stop"
        parallel = Parallel(n_jobs=-1, return_as="generator_unordered", batch_size=1, **helpers)
        results = parallel(
            delayed(_fit_together)(group, str(stop)) for group in groups if not stop.exists()
        )
        try:
            for _ in groups:
                message = tr("Sweeping: {done:,} of {total:,} fits", done=done, total=len(fits))
                waiting = partial(progress, message, done / len(fits))
                outcomes = result_of(listener.submit(next, results), waiting)
                done += len(outcomes)
                yield from outcomes
        finally:
            stop.touch()  # fits that are under way see it between batches
            listener.submit(list, results)


def _groups(fits: list[Fit], workers: int) -> list[dict[int, Fit]]:
    """Fits that draw the very same batches go together, as far as that leaves no worker idle."""
    alike = defaultdict(list)
    for place, (train, _, settings, _) in enumerate(fits):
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


def _fit_together(group: dict[int, Fit], stop_file: str) -> list[Outcome]:
    stop = Path(stop_file)  # sent as text, because a Linux worker cannot unpickle a WindowsPath
    train, validation, settings, returns_weights = next(iter(group.values()))
    # Plain arrays, because every operation on joblib's memmaps goes through Python.
    mapped = {name: getattr(train, name) for name in ("matrix", "labels", "index")}
    plain: dict[str, Any] = {
        name: np.asarray(each) for name, each in mapped.items() if isinstance(each, np.memmap)
    }
    rows = replace(train, **plain)
    readers = zip(group, rows.shared_batch_readers(len(group)), strict=True)
    trainers = {place: trainer_for(rows, group[place].settings, each) for place, each in readers}
    recent = dict.fromkeys(group, np.empty(0))
    turn = max(1, GATHER_CELLS // (settings.batch_size * rows.cells_a_row))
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

    def outcome(place: int) -> Outcome:
        if place not in trainers or loss_is_wild(recent[place], rows.classes):
            return Outcome(place)
        linear = trainers[place].linear
        weights = linear.weights if returns_weights else None
        logits = validation.logits(linear.parameters)
        score = Score.of(logits, validation.y, group[place].settings.threshold)
        return Outcome(place, score, weights, Areas.of(logits, validation.y))

    return list(map(outcome, group))
