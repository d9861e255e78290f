"""A landscape together with the paths of some runs, kept up to date as one of them trains."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from ..runs.run import Run
from ..support.progress import Progress, quietly
from ..training.defaults import LEAST_RATE
from ..training.prepare import TrainingData
from ..training.spec import Value
from .landscape import Landscape, WeightPlane
from .paths import WeightPath
from .reference import Reference

MOST_LAG = 0.05  # the share of a running path that may be drawn as one straight line
REPLAN_GROWTH = 2  # while a run trains, its plane is chosen again when it is this much longer


class Question(NamedTuple):
    """What a landscape is drawn for."""

    run_id: str
    objective: dict[str, Value]  # the settings that define it
    others: tuple[Run, ...]
    reference: Reference | None
    pair: tuple[int, int] | None  # two parameters, or None for the plane that holds the paths
    shape: float  # the picture's width, divided by its height


@dataclass(frozen=True, eq=False)
class Survey:
    question: Question
    landscape: Landscape
    planned_at: int  # the batches of the longest run, when the plane was chosen
    paths: dict[str, WeightPath]  # by run id
    points: dict[str, np.ndarray]  # the paths' coordinates on the plane
    share: float  # of the movement, that the plane holds

    @classmethod
    def of(
        cls,
        question: Question,
        run: Run,
        data: TrainingData,
        old: Self | None = None,
        is_running: bool = False,
        progress: Progress = quietly,
    ) -> Self:
        """What still holds of `old` is used again."""
        everyone = run, *question.others
        known = old.paths if old else {}
        paths = {each.id: WeightPath.of(each, data, known.get(each.id)) for each in everyone}
        passed = np.vstack([path.parameters for path in paths.values()])
        if old and old.question == question and old._suits(run, is_running):
            landscape, planned_at = old.landscape, old.planned_at
        else:
            longest = max(everyone, key=lambda each: each.batches)
            end = question.reference.solution if question.reference else longest.latest
            goal = end.parameters
            if question.pair:
                plane = WeightPlane.of_weights(question.pair, goal)
            else:
                plane = WeightPlane.holding(passed, goal)
            settings = run.settings.changed(question.objective | {"learning_rate": LEAST_RATE})
            objective = data.train.objective(settings)
            shown, planned_at = np.vstack([passed, goal]), longest.batches
            landscape = Landscape.around(
                shown, plane, question.shape, data.train, objective, progress
            )
        plane = landscape.plane
        points = {key: plane.coordinates(path.parameters) for key, path in paths.items()}
        return cls(question, landscape, planned_at, paths, points, plane.share_of_movement(passed))

    def is_up_to_date(self, run: Run, is_running: bool) -> bool:
        if not (path := self.paths.get(run.id)):
            return False
        since_change = run.batches - (run.events[-1].batch if run.events else 0)
        allowed = MOST_LAG * since_change if is_running else 0
        return bool(0 <= run.batches - path.batches[-1] <= allowed and self._suits(run, is_running))

    def _suits(self, run: Run, is_running: bool) -> bool:
        is_recent = run.batches <= (REPLAN_GROWTH if is_running else 1) * self.planned_at
        return is_recent and self.landscape.shows(run.latest.parameters)
