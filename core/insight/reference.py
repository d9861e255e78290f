"""scikit-learn's solution to the same problem, to check ours against."""

import math
import time
import warnings
from dataclasses import dataclass

import numpy as np

from ..layers import loss_and_accuracy, split_parameters
from ..metrics import Score, logits_of, score
from ..prepare import TrainingData
from ..process import call_in_process
from ..progress import Progress, quietly
from ..rows import Rows
from ..settings import Settings

SMALL_CELLS = 2_000_000
MOST_ITERATIONS = {"small": 2000, "large": 400}
TOLERANCE = {"small": 1e-7, "large": 2e-5}


@dataclass(frozen=True, eq=False)
class Solution:
    """Weights, and how they do on one problem."""

    parameters: np.ndarray  # centred: the loss is blind to a shift that all classes share
    penalised_loss: float
    train: Score
    scored: Score  # on the test rows, if there are any


@dataclass(frozen=True, eq=False)
class Reference:
    solution: Solution
    iterations: int
    caveat: str  # why it may not be the minimum


def judge(parameters: np.ndarray, data: TrainingData, settings: Settings) -> Solution:
    rows, centred = data.train, parameters.copy()
    weights, bias = split_parameters(centred, rows.classes)
    logits = logits_of(parameters, rows).astype(np.float64)
    with np.errstate(all="ignore"):
        losses, _ = loss_and_accuracy(logits[:, None], rows.y[:, None])
        loss = np.average(losses, weights=rows.class_weights[rows.y] if settings.balance else None)
        penalised = loss + settings.l2 / 2 * np.square(weights, dtype=np.float64).sum()
        weights -= weights.mean(axis=0)
        bias -= bias.mean()
    return Solution(
        centred, float(penalised), score(parameters, rows), score(parameters, data.scored)
    )


def fit_reference(
    data: TrainingData, settings: Settings, progress: Progress = quietly
) -> Reference:
    started = time.monotonic()

    def report() -> None:
        progress(f"scikit-learn has been fitting for {time.monotonic() - started:.0f} s", None)

    parameters, iterations, converged = call_in_process(_fit, data.train, settings, waiting=report)
    caveat = "" if converged else f"It had not converged after {iterations:,} iterations."
    if converged and not settings.l2:
        caveat = "Without L2 there may be no minimum, so these weights are only where it stopped."
    return Reference(judge(parameters, data, settings), iterations, caveat)


def _fit(rows: Rows, settings: Settings) -> tuple[np.ndarray, int, bool]:
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.linear_model import LogisticRegression

    x = rows.x(rows.index)
    size = "small" if x.size <= SMALL_CELLS else "large"
    # scikit-learn sums the losses where we average them. For two classes it keeps one row of
    # weights, the difference of our two, whose square is twice the sum of theirs.
    c = (2 if rows.classes == 2 else 1) / (settings.l2 * len(rows)) if settings.l2 else math.inf
    solver = LogisticRegression(
        C=c,
        max_iter=MOST_ITERATIONS[size],
        tol=TOLERANCE[size],
        class_weight="balanced" if settings.balance else None,
    )
    with warnings.catch_warnings(record=True, action="always") as caught:
        solver.fit(x.astype(np.float64) if size == "small" else x, rows.y)
    weights, bias = solver.coef_, solver.intercept_
    if rows.classes == 2:
        weights, bias = np.vstack([-weights, weights]) / 2, np.append(-bias, bias) / 2
    converged = not any(issubclass(each.category, ConvergenceWarning) for each in caught)
    return np.append(weights, bias).astype(rows.dtype), int(solver.n_iter_[0]), converged
