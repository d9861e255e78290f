"""Our trainer as a scikit-learn estimator."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from .blas import one_blas_thread
from .curvature import Curvature
from .layers import Softmax, split_parameters
from .recipes import settings_for_rows
from .rows import Rows
from .scaler import Scaler
from .settings import SPECS, Settings
from .trainer import Trainer, first_checkpoint

FLOATS = [np.float64, np.float32]


class SoftmaxClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Softmax regression by mini-batch gradient descent.

    The parameters are the app's settings, and those left at None are chosen from the data as the
    app chooses them. `coef_` and `intercept_` are for unscaled X and, as in `LogisticRegression`,
    have one row for two classes. `history_` holds each batch's loss and accuracy.
    """

    def __init__(
        self,
        learning_rate: float | None = None,
        batch_size: int | None = None,
        epochs: int | None = None,
        optimizer: str = "sgd",
        l2: float | None = None,
        momentum: float = 0.9,
        schedule: str = "cosine",
        scaling: str = "standardise",
        balance: bool = False,
        random_state: int | np.random.RandomState | None = 0,
    ) -> None:
        self.learning_rate = learning_rate
        self.batch_size = batch_size
        self.epochs = epochs
        self.optimizer = optimizer
        self.l2 = l2
        self.momentum = momentum
        self.schedule = schedule
        self.scaling = scaling
        self.balance = balance
        self.random_state = random_state

    def fit(self, X: Any, y: Any) -> Self:
        X, y = validate_data(self, X, y, dtype=[*FLOATS, np.uint8], order="C")
        check_classification_targets(y)
        self.classes_, labels = np.unique(y, return_inverse=True)
        if len(self.classes_) < 2:
            raise ValueError("Training needs two classes or more, and y has only one class.")
        if self.epochs == 0:
            raise ValueError("Epochs must be 1 or more.")

        unscaled = Rows(X, labels, np.arange(len(X)), len(self.classes_))
        scaler = Scaler.fit(unscaled.blocks(), str(SPECS["scaling"].checked(self.scaling)))
        rows = Rows(
            X, labels, unscaled.index, unscaled.classes, scaler.astype(np.result_type(X, "f4"))
        )
        self.settings_ = settings_for_rows(rows, Curvature.of(rows), Settings(), self._chosen())
        trainer, records = Trainer(rows, first_checkpoint(rows, self.settings_)), []
        with one_blas_thread():
            while not trainer.finished:
                records.append(trainer.train())
        self.history_ = np.concatenate(records)
        weights, bias = scaler.folded_into(
            *split_parameters(trainer.linear.parameters, rows.classes)
        )
        if rows.classes == 2:
            weights, bias = np.diff(weights, axis=0), np.diff(bias)
        self.coef_, self.intercept_ = weights, bias
        return self

    def decision_function(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        logits = validate_data(self, X, dtype=FLOATS, reset=False) @ self.coef_.T + self.intercept_
        return logits[:, 0] if len(self.classes_) == 2 else logits

    def predict_proba(self, X: Any) -> np.ndarray:
        logits = self.decision_function(X)
        return Softmax().forward(
            np.column_stack([0 * logits, logits]) if logits.ndim == 1 else logits
        )

    def predict(self, X: Any) -> np.ndarray:
        best = self.predict_proba(X).argmax(axis=1)
        return self.classes_[best]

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
