"""A landscape together with the paths of some runs, kept up to date as one of them trains."""

import math
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from ..runs.replay import replay
from ..runs.run import Run
from ..support.progress import Progress, quietly
from ..training.defaults import LEAST_RATE
from ..training.prepare import TrainingData
from ..training.spec import Value
from .landscape import Landscape, WeightPlane
from .reference import Reference

MOST_LAG = 0.05  # the share of a running path that may be drawn as one straight line
REPLAN_GROWTH = 2  # while a run trains, its plane is chosen again when it is this much longer
EVERY_BATCH = 60  # so many are kept after the start and after a change, which shows a zigzag
MOST_CHANGES, MOST_CHECKPOINTS = 3, 60
MOST_REPLAYED, MOST_PRODUCTS = 3000, 1_000_000_000  # beyond these, the checkpoints must do
GROWTH = 1.04  # between the batch counts that are kept after those
MOST_NUMBERS = 8_000_000


class WeightPath(NamedTuple):
    batches: np.ndarray  # rising
    parameters: np.ndarray  # one row for each

    @classmethod
    def of(cls, run: Run, data: TrainingData, known: Self | None = None) -> Self:
        """`known` is the same run's path at an earlier time, which need not be replayed again."""
        stored = run.checkpoints[:: len(run.checkpoints) // MOST_CHECKPOINTS + 1]
        wanted = _batches_to_replay(run) | {each.batches for each in stored}
        step = len(wanted) * len(run.latest.parameters) // MOST_NUMBERS + 1
        batches = sorted(each for each in wanted if each < run.batches)[::step]

        found = dict(zip(known.batches.tolist(), known.parameters, strict=True)) if known else {}
        found |= {each.batches: each.parameters for each in stored}
        for state in replay(run, data, [each for each in batches if each not in found]):
            found[state.batches] = state.parameters
        rows = [*(found[each] for each in batches), run.latest.parameters]
        return cls(np.array([*batches, run.batches]), np.array(rows))


def _batches_to_replay(run: Run) -> set[int]:
    def affordable(batch_size: int) -> int:
        return min(MOST_REPLAYED, MOST_PRODUCTS // (batch_size * len(run.latest.parameters)))

    most = affordable(run.first_settings.batch_size)
    growing = (round(GROWTH**power) for power in range(int(math.log(MOST_REPLAYED, GROWTH))))
    wanted = {each for each in (*range(EVERY_BATCH), *growing) if each < most}
    for event in run.events[-MOST_CHANGES:]:
        count = min(EVERY_BATCH, affordable(run.settings.batch_size))
        wanted |= set(range(event.batch, event.batch + count))
    return wanted


class LandscapeRequest(NamedTuple):
    """What a landscape is drawn for."""

    run_id: str
    objective: dict[str, Value]  # the settings that define it
    others: tuple[Run, ...]
    reference: Reference | None
    pair: tuple[int, int] | None  # two parameters, or None for the plane that holds the paths
    shape: float  # the picture's width, divided by its height


@dataclass(frozen=True, eq=False)
class LandscapeWithPaths:
    request: LandscapeRequest
    landscape: Landscape
    planned_at: int  # the batches of the longest run, when the plane was chosen
    paths: dict[str, WeightPath]  # by run id
    points: dict[str, np.ndarray]  # the paths' coordinates on the plane
    share: float  # of the movement, that the plane holds

    @classmethod
    def of(
        cls,
        request: LandscapeRequest,
        run: Run,
        data: TrainingData,
        old: Self | None = None,
        is_running: bool = False,
        progress: Progress = quietly,
    ) -> Self:
        """What still holds of `old` is used again."""
        everyone = run, *request.others
        known = old.paths if old else {}
        paths = {each.id: WeightPath.of(each, data, known.get(each.id)) for each in everyone}
        passed = np.vstack([path.parameters for path in paths.values()])
        if old and old.request == request and old._suits(run, is_running):
            landscape, planned_at = old.landscape, old.planned_at
        else:
            longest = max(everyone, key=lambda each: each.batches)
            end = request.reference.solution if request.reference else longest.latest
            goal = end.parameters
            if request.pair:
                plane = WeightPlane.of_weights(request.pair, goal)
            else:
                plane = WeightPlane.holding(passed, goal)
            settings = run.settings.changed(request.objective | {"learning_rate": LEAST_RATE})
            objective = data.train.objective(settings)
            shown, planned_at = np.vstack([passed, goal]), longest.batches
            landscape = Landscape.around(
                shown, plane, request.shape, data.train, objective, progress
            )
        plane = landscape.plane
        points = {key: plane.coordinates(path.parameters) for key, path in paths.items()}
        return cls(request, landscape, planned_at, paths, points, plane.share_of_movement(passed))

    def is_up_to_date(self, run: Run, is_running: bool) -> bool:
        if not (path := self.paths.get(run.id)):
            return False
        since_change = run.batches - (run.events[-1].batch if run.events else 0)
        allowed = MOST_LAG * since_change if is_running else 0
        return bool(0 <= run.batches - path.batches[-1] <= allowed and self._suits(run, is_running))

    def _suits(self, run: Run, is_running: bool) -> bool:
        is_recent = run.batches <= (REPLAN_GROWTH if is_running else 1) * self.planned_at
        return is_recent and self.landscape.shows(run.latest.parameters)
