"""Our trainer as a scikit-learn estimator."""

from dataclasses import replace
from typing import Any, Self

import numpy as np
from scipy.sparse import issparse
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import assert_all_finite, check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import _check_sample_weight, check_is_fitted, validate_data

from .features.scaler import Scaler
from .features.sparse import scale_sparse, sparse_scaler, without_empty_columns
from .maths.layers import Softmax
from .support.errors import UserError
from .support.matrices import in_blocks
from .support.speed.blas import x_times_wt
from .support.threads import one_blas_thread
from .training.defaults import settings_for_rows
from .training.rows import Rows, SparseRows
from .training.settings import SPECS, Settings
from .training.trainer import trainer_for

# In so few rows, their order and their repeats would visibly change the result of the descent.
MOST_ROWS_MERGED = 100
DTYPES = [np.float64, np.float32, np.uint8]  # any other becomes the first


class SoftmaxClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Softmax regression by mini-batch gradient descent.

    The parameters are the app's settings, and those left at None are chosen from the data as the
    app chooses them. `coef_` and `intercept_` are for unscaled X and, as in `LogisticRegression`,
    have one row for two classes. `history_` holds each batch's loss and accuracy.

    X may be sparse. Its columns are then scaled down but never up, so rare words stay small.
    """

    def __init__(
        self,
        learning_rate: float | None = None,
        batch_size: int | None = None,
        epochs: int | None = None,
        optimizer: str | None = None,
        l2: float | None = None,
        momentum: float = 0.9,
        schedule: str = "cosine",
        scaling: str = "standardise",
        balance: bool = False,
        random_state: int | np.random.RandomState | None = 0,
        l1: float = 0.0,
    ) -> None:
        self.learning_rate = learning_rate
        self.batch_size = batch_size
        self.epochs = epochs
        self.optimizer = optimizer
        self.l2 = l2
        self.l1 = l1
        self.momentum = momentum
        self.schedule = schedule
        self.scaling = scaling
        self.balance = balance
        self.random_state = random_state

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """A row with a weight of 2 counts as two rows, and one with a weight of 0 is left out."""
        X, y = validate_data(self, X, y, accept_sparse="csr", dtype=DTYPES, order="C")
        check_classification_targets(y)
        X, y, row_weights = _counted(X, y, sample_weight)
        self.classes_, labels = np.unique(y, return_inverse=True)
        if len(self.classes_) < 2:
            raise UserError("Training needs two classes or more, and y has only one class.")
        if self.epochs == 0:
            raise UserError("Epochs must be 1 or more.")

        X, columns = without_empty_columns(X) if issparse(X) else (X, np.arange(X.shape[1]))
        with one_blas_thread():
            scaler = self._scaler(X, row_weights, columns)
            rows, chosen = self._scaled_rows(X, labels, scaler), self._chosen()
            if row_weights is not None:
                rows = replace(rows, weights=(row_weights / row_weights.mean()).astype(np.float32))
                chosen = {"l2": min(1 / row_weights.sum(), SPECS["l2"].limits[1])} | chosen
            self.settings_ = settings_for_rows(rows, Settings(), chosen)
            trainer, records = trainer_for(rows, self.settings_), []
            while not trainer.finished:
                records.append(trainer.train())
        self.history_ = np.concatenate(records)
        weights, bias = scaler.folded_into(trainer.linear.weights, trainer.linear.bias)
        if rows.classes == 2:
            weights, bias = np.diff(weights, axis=0), np.diff(bias)
        self.coef_, self.intercept_ = np.zeros((len(weights), self.n_features_in_)), bias
        self.coef_[:, columns] = weights
        return self

    def decision_function(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        X = validate_data(
            self, X, accept_sparse="csr", dtype=DTYPES, reset=False, ensure_all_finite=False
        )
        weights = self.coef_.astype(X.dtype if X.dtype == np.float32 else float)
        # Bytes go in blocks that stay in cache, or all of X would be copied into doubles.
        blocks = [X] if issparse(X) or X.dtype == weights.dtype else in_blocks(X, X.shape[1])
        with one_blas_thread(), np.errstate(all="ignore"):
            parts = [x_times_wt(each.astype(weights.dtype, copy=False), weights) for each in blocks]
        logits = np.concatenate(parts, dtype=float)
        logits += self.intercept_
        if not np.isfinite(logits).all():  # only then is a second pass through X worth its time
            assert_all_finite(X, estimator_name=type(self).__name__, input_name="X")
        return logits[:, 0] if len(self.classes_) == 2 else logits

    def predict_proba(self, X: Any) -> np.ndarray:
        logits = self.decision_function(X)
        if logits.ndim == 1:
            logits = np.column_stack([np.zeros_like(logits), logits])
        return Softmax().forward(logits)

    def predict(self, X: Any) -> np.ndarray:
        logits = self.decision_function(X)
        answers = (logits > 0).astype(int) if logits.ndim == 1 else logits.argmax(axis=1)
        return self.classes_[answers]

    def _scaler(self, X: Any, weights: np.ndarray | None, columns: np.ndarray) -> Scaler:
        """`columns` are the numbers that X's columns have for the caller."""
        scaling = str(SPECS["scaling"].checked(self.scaling))
        with np.errstate(over="ignore", invalid="ignore"):
            if issparse(X):
                scaler = sparse_scaler(X, weights, scaling)
            elif weights is None:
                scaler = Scaler.fit(in_blocks(X, X.shape[1]), scaling)
            else:
                scaler = Scaler.fit_weighted(X, weights, scaling)
        if len(too_large := columns[~np.isfinite(scaler.offset) | (scaler.factor == 0)]):
            raise UserError(
                "Column {number} of X has values that are too large to compute with.",
                number=too_large[0],
            )
        return scaler

    def _scaled_rows(self, X: Any, labels: np.ndarray, scaler: Scaler) -> Rows:
        """Training is in float32. Dense floats and bytes are scaled as it goes, without a copy."""
        (count, width), classes = X.shape, len(self.classes_)
        if issparse(X):
            return SparseRows(scale_sparse(X, scaler), labels, np.arange(count), classes)
        rows = Rows(X, labels, np.arange(count), classes)
        if X.dtype == np.float64:
            rows = replace(rows, matrix=scaler.in_float32(in_blocks(X, width), count))
        elif X.dtype == np.uint8 or self.scaling != "none":
            rows = replace(rows, scaler=scaler.astype(np.dtype(np.float32)))
        return rows

    def _chosen(self) -> dict[str, Any]:
        chosen = {
            name: value
            for name, value in self.get_params().items()
            if name in SPECS and value is not None
        }
        seed = self.random_state
        if not isinstance(seed, int | np.integer):
            seed = check_random_state(seed).randint(2**31 - 1)
        return chosen | {"seed": seed}


def _counted(X: Any, y: np.ndarray, given: Any) -> tuple[Any, np.ndarray, np.ndarray | None]:
    """The rows that count, and their weights unless all are 1."""
    if given is None and len(y) > MOST_ROWS_MERGED:
        return X, y, None
    weights = _check_sample_weight(given, X, dtype=np.float64, ensure_non_negative=True)
    if not weights.any():
        raise UserError("Every sample weight is zero, so there is nothing to learn from.")
    if not weights.all():
        kept = np.flatnonzero(weights)
        X, y, weights = X[kept], y[kept], weights[kept]
    if len(y) <= MOST_ROWS_MERGED:
        firsts, totals = _merged(X, y, weights)
        if given is not None or len(firsts) < len(y):
            X, y, weights = X[firsts], y[firsts], totals
    return X, y, None if (weights == 1).all() else weights


def _merged(X: Any, y: np.ndarray, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """One of each different row, in a fixed order, and the total weight of its repeats."""
    rows = (X[[n]] for n in range(len(y)))
    cells = (
        each.indices.tobytes() + each.data.tobytes() if issparse(X) else each.tobytes()
        for each in rows
    )
    keys = [f"{label} {each.hex()}" for label, each in zip(y, cells, strict=True)]
    _, firsts, places = np.unique(np.array(keys, object), return_index=True, return_inverse=True)
    return firsts, np.bincount(places, weights)
