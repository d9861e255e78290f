"""5 rates × 4 batch sizes, three MNIST epochs each, beside GridSearchCV on the same rows."""

import peers
from joblib.externals.loky import get_reusable_executor
from sklearn.model_selection import GridSearchCV
from timing import print_blas, print_row, side_by_side

from softmax_gui.core.analysis.sweeps import Sweep
from softmax_gui.core.data.sources import source_for
from softmax_gui.core.data.splits import validation_splits
from softmax_gui.core.readers.load import load_dataset
from softmax_gui.core.training.defaults import set_up

RATES, SIZES = [0.01, 0.03, 0.1, 0.3, 1.0], [32, 64, 128, 256]


def stop_workers():
    get_reusable_executor(reuse=False).shutdown()


if __name__ == "__main__":
    print_blas()
    data, settings = set_up(load_dataset(source_for("mnist")), {"epochs": 3})
    x, y = data.train.x(data.train.index), data.train.y
    search = GridSearchCV(
        peers.perceptron(settings),
        {"learning_rate_init": RATES, "batch_size": SIZES},
        cv=validation_splits(data.train.index, data.dataset, 0),
        n_jobs=-1,
        refit=False,
    )
    vary = {"learning_rate": RATES, "batch_size": SIZES}
    contenders = {
        "ours": lambda: Sweep(data, settings, vary, 1, True).run(),
        "theirs": lambda: search.fit(x, y),
    }
    print_row("Workers", "Ours", "GridSearchCV", "Ratio")
    for name, before in (("started anew", stop_workers), ("already running", lambda: None)):
        times = side_by_side(contenders, rounds=3, before=before)
        print_row(
            name,
            *(f"{each:.2f} s" for each in times.values()),
            f"{times['theirs'] / times['ours']:.1f}×",
        )
