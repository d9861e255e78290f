"""Tries a grid of settings. The winner is chosen on training rows alone."""

import itertools
import math
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..data.dataset import Dataset
from ..data.sources import source_for
from ..data.splits import validation_splits
from ..maths.metrics import Score
from ..readers.load import dataset_of, load_dataset
from ..runs.summary import is_uneven
from ..support.errors import UserError
from ..support.progress import Progress, quietly
from ..training.curvature import within_l2
from ..training.defaults import LEAST_RATE, applies, check_features, set_up
from ..training.prepare import TrainingData, prepare, split_rows
from ..training.settings import SPECS, Settings
from ..training.spec import Value
from .parallel import Fit, Outcome, fit_in_parallel
from .results import Areas

SWEEPABLE = tuple(
    name
    for name in SPECS
    if name not in ("seed", "split_seed", "test_share", "use_drawings", "terms")
)
MOST_FITS = 5000
MOVES_THE_RATE = {"optimizer", "momentum", "balance", "features", "scaling"}


@dataclass(frozen=True)
class Trial:
    values: dict[str, Value]  # of the settings that vary
    settings: Settings | None  # None if they cannot be combined
    scores: tuple[Score, ...]  # one for each seed and fold; none if it diverged
    balanced: bool  # whether it is judged by balanced accuracy
    rows: int  # how many each score was measured on
    # Of its first fit, in a sweep over one penalty.
    weights: np.ndarray | None = field(default=None, compare=False, repr=False)
    areas: tuple[Areas, ...] = field(default=(), repr=False)  # one for each score

    @property
    def diverged(self) -> bool:
        return not self.scores

    @property
    def merit(self) -> float:
        return self.mean(self._judged_by)

    @property
    def spread(self) -> float:
        """The standard deviation of `merit` over seeds and folds."""
        return float(np.std(self._all(self._judged_by)))

    @property
    def uncertainty(self) -> float:
        """The spread, or what chance in the choice of the validation rows gives if that is more."""
        return max(self.spread, math.sqrt(self.merit * (1 - self.merit) / max(self.rows, 1)))

    def mean(self, measure: str) -> float:
        return float(np.mean(self._all(measure)))

    @property
    def _judged_by(self) -> str:
        return "balanced_accuracy" if self.balanced else "accuracy"

    def _all(self, measure: str) -> list[float]:
        return [getattr(each, measure) for each in self.scores] or [math.nan]


def best_of(trials: Sequence[Trial]) -> Trial | None:
    """A tie goes to the lower validation loss."""
    sound = [each for each in trials if not each.diverged]
    return max(sound, key=lambda each: (round(each.merit, 9), -each.mean("loss")), default=None)


def sweep(
    data: str | os.PathLike[str] | tuple[Any, Any],
    vary: Mapping[str, Sequence[Value]],
    *,
    target: str | int | None = None,
    group: str | int | None = None,
    repeats: int = 1,
    **settings: Value,
) -> list[Trial]:
    """A trial for each combination in `vary`, on joblib's active back end."""
    if unknown := settings.keys() - SPECS.keys():
        raise UserError("There is no setting called {name}.", name=unknown.pop())
    if isinstance(data, str | os.PathLike):
        columns = {"target": target, "group": group}
        given: dict[str, Any] = {
            key: str(name) for key, name in columns.items() if name is not None
        }
        source = source_for(os.fspath(data), **given)
    elif isinstance(data, tuple) and len(data) == 2 and target is group is None:
        source = dataset_of(*data).source
    else:
        raise UserError("The data must be a built-in name, a path, or a pair (X, y) of arrays.")
    prepared, base = set_up(load_dataset(source), settings)
    return Sweep(prepared, base, vary, repeats, "learning_rate" in settings).run()


class Sweep:
    def __init__(
        self,
        data: TrainingData,
        settings: Settings,
        vary: Mapping[str, Sequence[Value]],
        repeats: int,
        keep_rate: bool,
    ) -> None:
        """Unless `keep_rate`, each optimizer or kind of features gets the rate that suits it."""
        for name, values in vary.items():
            if name not in SWEEPABLE or not applies(name, data.dataset):
                offered = ", ".join(each for each in SWEEPABLE if applies(each, data.dataset))
                raise UserError(
                    "{name} cannot be varied here. Choose from {names}.", name=name, names=offered
                )
            if np.ndim(values) != 1 or not len(values):
                raise UserError(
                    "Give a list of one value or more for {label}.", label=SPECS[name].label
                )
        if "momentum" in vary and "optimizer" not in vary:  # only that optimizer uses it
            settings = settings.changed({"optimizer": "momentum"})
        self.vary = {
            name: list(dict.fromkeys(map(SPECS[name].checked, vary[name]))) for name in vary
        }
        for method in self.vary.get("features", ()):
            check_features(method, data.dataset)
        if 0 in self.vary.get("epochs", [settings.epochs]):
            raise UserError("A sweep needs a number of epochs, so Epochs cannot be 0.")
        if not 1 <= repeats * math.prod(map(len, self.vary.values())) <= MOST_FITS:
            raise UserError("Trials times repeats must be from 1 to {limit:,}.", limit=MOST_FITS)
        combinations = itertools.product(*self.vary.values())
        self.grid = [dict(zip(self.vary, each, strict=True)) for each in combinations]
        self.balanced = is_uneven(data.train.class_counts.tolist())
        self.settings, self._repeats = settings, repeats
        self.traces_weights = list(vary) in (["l1"], ["l2"])
        self.feature_names = (
            data.feature_map.feature_names if data.feature_map.lists_weights else []
        )
        self.classes = data.dataset.classes
        self._dataset: Dataset | None = data.dataset
        self._is_rate_given = keep_rate or "learning_rate" in vary

    def run(
        self,
        progress: Progress = quietly,
        arrived: Callable[[Trial], None] = lambda _: None,
        low_priority: bool = False,
    ) -> list[Trial]:
        """In the grid's order. `arrived` gets each trial as soon as it is complete."""
        dataset, self._dataset = self._dataset, None  # results are kept, and must not hold the data
        assert dataset, "a sweep runs once"
        known: list[list[TrainingData]] = []
        plans = [self._plan(values, dataset, known, progress) for values in self.grid]
        owners, fits = [], []
        for number, (settings, folds) in enumerate(plans):
            for repeat, fold in itertools.product(range(self._repeats), folds):
                if settings:
                    seeded = settings.changed({"seed": (settings.seed + repeat) % 2**31})
                    owners.append(number)
                    fits.append(Fit(fold.train, fold.test, seeded, self.traces_weights))
        results: list[dict[int, Outcome]] = [{} for _ in plans]
        trials: dict[int, Trial] = {}

        def complete(number: int) -> None:
            outcomes = [each for _, each in sorted(results[number].items())]
            scores = [each.score for each in outcomes]
            weights = outcomes[0].weights if outcomes else None
            sound = tuple(filter(None, scores)) if all(scores) else ()
            settings, folds = plans[number]
            rows = len(folds[0].test)
            areas = tuple(each.areas for each in outcomes if sound and each.areas)
            trials[number] = Trial(
                self.grid[number], settings, sound, self.balanced, rows, weights, areas
            )
            arrived(trials[number])

        for number, (settings, _) in enumerate(plans):
            if not settings:
                complete(number)
        for outcome in fit_in_parallel(fits, progress, low_priority):
            results[number := owners[outcome.place]][outcome.place] = outcome
            if len(results[number]) == self._repeats * len(plans[number][1]):
                complete(number)
        return [trials[number] for number in range(len(plans))]

    def _plan(
        self,
        values: dict[str, Value],
        dataset: Dataset,
        known: list[list[TrainingData]],
        progress: Progress,
    ) -> tuple[Settings | None, list[TrainingData]]:
        settings = self.settings.changed(values | {"learning_rate": LEAST_RATE})
        folds = next((each for each in known if each[0].settings.same_data_as(settings)), None)
        if not folds:
            train, _ = split_rows(dataset, settings)
            splits = validation_splits(train, dataset, settings.split_seed)
            known.append(folds := [prepare(dataset, settings, progress, split) for split in splits])
        rate = values.get("learning_rate", self.settings.learning_rate)
        if not self._is_rate_given and MOVES_THE_RATE & values.keys():
            rate = folds[0].curvature.suggested_rate(settings)
        elif not self._is_rate_given and "l2" in values:
            rate = within_l2(float(rate), settings.l2)
        try:
            return settings.changed({"learning_rate": rate}), folds
        except UserError:  # a rate and an L2 whose product is too large
            return None, folds
