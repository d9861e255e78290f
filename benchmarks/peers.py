"""The same training in our trainer, PyTorch and scikit-learn, each as a function to time."""

import warnings

import numpy as np
import torch
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from softmax_gui.core import SoftmaxClassifier
from softmax_gui.core.support.threads import one_blas_thread
from softmax_gui.core.training.trainer import trainer_for

warnings.simplefilter("ignore", ConvergenceWarning)


def ours(rows, settings):
    """Keeps every batch's loss and accuracy, and scales the inputs as it goes."""

    def train():
        trainer, records = trainer_for(rows, settings), []
        with one_blas_thread():
            while not trainer.finished:
                records.append(trainer.train())

    return train


def our_estimator(rows, settings):
    """Gets the same scaled inputs as the peers."""
    x, y = rows.x(rows.index), rows.y
    names = "learning_rate", "batch_size", "epochs", "optimizer", "l2"
    chosen = {name: getattr(settings, name) for name in names}
    return lambda: SoftmaxClassifier(**chosen, scaling="none").fit(x, y)


def pytorch(rows, settings, threads):
    """Gets its inputs scaled and in memory, and keeps every batch's loss and accuracy."""
    x, y = torch.from_numpy(rows.x(rows.index)), torch.from_numpy(rows.y)

    def train():
        torch.set_num_threads(threads)
        layer, records = torch.nn.Linear(x.shape[1], rows.classes), []
        options = {"lr": settings.learning_rate, "weight_decay": settings.l2}
        if settings.optimizer == "adam":
            optimizer = torch.optim.Adam(layer.parameters(), **options, fused=True)
        else:
            optimizer = torch.optim.SGD(layer.parameters(), **options, momentum=_momentum(settings))
        for _ in range(settings.epochs):
            for batch in torch.randperm(len(x)).split(settings.batch_size):
                logits, labels = layer(x.index_select(0, batch)), y[batch]
                loss = torch.nn.functional.cross_entropy(logits, labels)
                optimizer.zero_grad()
                loss.backward()
                optimizer.step()
                records.append((loss.item(), (logits.argmax(1) == labels).sum().item()))

    return train


def scikit_learn(rows, settings):
    """Gets its inputs scaled and in memory, and keeps only each epoch's loss."""
    x, y = rows.x(rows.index), rows.y
    return lambda: perceptron(settings).fit(x, y)


def perceptron(settings):
    """With no hidden layer, this is softmax regression."""
    return MLPClassifier(
        (),
        solver="adam" if settings.optimizer == "adam" else "sgd",
        momentum=_momentum(settings),
        nesterovs_momentum=False,
        learning_rate_init=settings.learning_rate,
        batch_size=settings.batch_size,
        alpha=settings.l2 * settings.batch_size,
        max_iter=settings.epochs,
        n_iter_no_change=np.iinfo(np.int32).max,
        random_state=settings.seed,
    )


def _momentum(settings):
    return settings.momentum if settings.optimizer == "momentum" else 0.0
