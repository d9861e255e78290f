"""scikit-learn's solution to the same problem, to check ours against."""

import time
import warnings
from dataclasses import dataclass

import numpy as np

from ..maths.layers import split_parameters
from ..maths.metrics import Score
from ..maths.objective import Objective
from ..support.errors import UserError
from ..support.processes import call_in_process
from ..support.progress import Progress, quietly
from ..support.translation import tr
from ..training.prepare import TrainingData
from ..training.rows import Rows
from ..training.settings import Settings

SMALL_CELLS = 2_000_000
# By the size of the problem. L1 needs the solver saga, whose iterations are epochs.
MOST_ITERATIONS = {"small": 2000, "large": 400, "small, L1": 5000, "large, L1": 30}
TOLERANCE = {"small": 1e-7, "large": 2e-5, "small, L1": 1e-5, "large, L1": 1e-2}


@dataclass(frozen=True, eq=False)
class Solution:
    """Weights, and how they do on one problem."""

    parameters: np.ndarray  # without L1 centred, since a shift that all classes share does nothing
    penalised_loss: float
    train: Score
    scored: Score  # on the test rows, if there are any


@dataclass(frozen=True, eq=False)
class Reference:
    solution: Solution
    caveat: str  # why it may not be the minimum


def evaluate(parameters: np.ndarray, data: TrainingData, settings: Settings) -> Solution:
    rows, centred = data.train, parameters.copy()
    weights, bias = split_parameters(centred, rows.classes)
    logits = rows.logits(parameters)
    with np.errstate(all="ignore"):
        penalised = rows.objective(settings).value(logits.astype(np.float64), rows.y, weights)
        if not settings.l1:
            weights -= weights.mean(axis=0)
        bias -= bias.mean()
    threshold = settings.threshold
    scores = Score.of(logits, rows.y, threshold), data.scored.score(parameters, threshold)
    return Solution(centred, float(penalised), *scores)


def fit_reference(
    data: TrainingData, settings: Settings, progress: Progress = quietly
) -> Reference:
    if not data.train.class_counts.all():
        raise UserError("There is no optimum while a class has no training rows.")
    started = time.monotonic()

    def report() -> None:
        seconds = time.monotonic() - started
        progress(tr("scikit-learn has been fitting for {seconds:.0f} s", seconds=seconds), None)

    objective, caveat = data.train.objective(settings), ""
    parameters, iterations, converged = call_in_process(_fit, data.train, objective, waiting=report)
    if not converged:
        caveat = tr("The reference had not converged after {count:,} iterations.", count=iterations)
    elif not (objective.l2 or objective.l1):
        caveat = tr(
            "Without L2 there may be no minimum, so the reference is only where it stopped."
        )
    return Reference(evaluate(parameters, data, settings), caveat)


def _fit(rows: Rows, objective: Objective) -> tuple[np.ndarray, int, bool]:
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.linear_model import LogisticRegression

    x = rows.x(rows.index)
    size = "small" if x.size <= SMALL_CELLS else "large"
    # scikit-learn sums the losses where we average them. For two classes it keeps one row of
    # weights, the difference of our two, whose square is twice the sum of theirs.
    penalty = objective.l1 + objective.l2 / (2 if rows.classes == 2 else 1)
    problem = f"{size}, L1" if objective.l1 else size
    class_weights = objective.class_weights
    solver = LogisticRegression(
        alpha=penalty * len(rows),
        l1_ratio=objective.l1 / penalty if penalty else 0,
        solver="saga" if objective.l1 else "lbfgs",
        random_state=0,
        max_iter=MOST_ITERATIONS[problem],
        tol=TOLERANCE[problem],
        class_weight=None if class_weights is None else dict(enumerate(class_weights.tolist())),
    )
    with warnings.catch_warnings(record=True, action="always") as caught:
        solver.fit(x.astype(np.float64) if size == "small" else x, rows.y)
    weights, bias = solver.coef_, solver.intercept_
    if rows.classes == 2:
        weights, bias = np.vstack([-weights, weights]) / 2, np.append(-bias, bias) / 2
    converged = not any(issubclass(each.category, ConvergenceWarning) for each in caught)
    return np.append(weights, bias).astype(rows.dtype), int(solver.n_iter_[0]), converged
