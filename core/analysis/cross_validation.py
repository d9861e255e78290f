"""Trains on all folds but one and scores on that, for each fold in turn."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ..data.dataset import Dataset
from ..data.splits import folds, random_subsample
from ..maths.metrics import Score
from ..support.errors import UserError
from ..support.progress import Progress, quietly
from ..support.threads import one_blas_thread
from ..support.translation import tr
from ..training.prepare import prepare
from ..training.settings import Settings
from ..training.trainer import trainer_for
from .results import Areas

USUAL_FOLDS, MOST_FOLDS = 5, 100


@dataclass(frozen=True)
class CrossValidation:
    scores: tuple[Score, ...]  # one for each fold
    rows: int
    areas: tuple[Areas, ...]

    @classmethod
    def of(
        cls, dataset: Dataset, settings: Settings, count: int, progress: Progress = quietly
    ) -> Self:
        """On all rows but test rows that the data came with. Each fold fits its own features."""
        check_folds(count)
        index, scores = np.arange(len(dataset.labels))[: dataset.test_start], []
        areas = []
        for number, (kept, held) in enumerate(folds(index, dataset, count, settings.split_seed)):
            message = tr(
                "Cross-validating: fold {number} of {count}", number=number + 1, count=count
            )
            if settings.most_rows:
                kept = random_subsample(
                    kept, dataset.labels, settings.most_rows, settings.split_seed
                )
            data = prepare(dataset, settings, progress, (kept, held))
            trainer = trainer_for(data.train, settings)
            with one_blas_thread():
                while not trainer.finished:
                    done = trainer.samples / len(data.train) / settings.epochs
                    progress(message, (number + done) / count)
                    trainer.train()
            logits = data.test.logits(trainer.linear.parameters)
            scores.append(Score.of(logits, data.test.y, settings.threshold))
            areas.append(Areas.of(logits, data.test.y))
        return cls(tuple(scores), len(index), tuple(areas))

    def mean(self, measure: str) -> float:
        return float(np.mean([getattr(each, measure) for each in self.scores]))

    def spread(self, measure: str) -> float:
        """The standard deviation over the folds."""
        return float(np.std([getattr(each, measure) for each in self.scores]))


def check_folds(count: int) -> None:
    if not 2 <= count <= MOST_FOLDS:
        raise UserError("The number of folds must be from 2 to {limit}.", limit=MOST_FOLDS)
