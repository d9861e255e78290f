"""One epoch beside PyTorch and scikit-learn, for many shapes. Needs the torchvision extra.

Usage: python benchmarks/epochs.py [--only WORD] [MORE_DATA...]
"""

import argparse
from functools import partial
from pathlib import Path

import peers
from made_up import clusters
from timing import print_blas, print_row, side_by_side

from softmax_gui.core.data.dataset import Column, Dataset
from softmax_gui.core.data.sources import source_for
from softmax_gui.core.readers.load import load_dataset
from softmax_gui.core.training.defaults import set_up


def made_up(rows, columns, classes):
    inputs, labels = clusters(rows, columns, classes)
    names = tuple(Column(str(number)) for number in range(columns))
    return Dataset("", inputs, labels, tuple(map(str, range(classes))), names)


def cases(more_data):
    mnist = load_dataset(source_for("mnist"))
    yield "MNIST, batch 64", lambda: mnist, {"epochs": 5}
    for size, rows in ((1, 4000), (8, 20_000), (256, 0), (4096, 0), (60_000, 0)):
        title = f"MNIST, batch {size:,}" + (f", {rows:,} rows" if rows else "")
        chosen = {"batch_size": size, "most_rows": rows, "epochs": 1 if rows else 5}
        yield title, lambda: mnist, chosen
    for optimizer in ("momentum", "adam"):
        yield f"MNIST, {optimizer}", lambda: mnist, {"optimizer": optimizer, "epochs": 5}
    yield "Iris, batch 16", lambda: load_dataset(source_for("iris")), {"epochs": 200}
    yield "5,000 columns", lambda: made_up(4000, 5000, 5), {"batch_size": 64, "epochs": 5}
    yield "100 classes", lambda: made_up(40_000, 256, 100), {"epochs": 3}
    yield "100 classes, adam", lambda: made_up(40_000, 256, 100), {"epochs": 3, "optimizer": "adam"}
    yield "A million rows", lambda: made_up(1_000_000, 50, 3), {"epochs": 1, "test_share": 0.0}
    for location in more_data:
        yield Path(location).name, partial(load_dataset, source_for(location)), {"epochs": 5}


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--only", default="", help="run the cases whose title has this in it")
parser.add_argument("more_data", nargs="*")
options = parser.parse_args()

print_blas()
print_row("Case", "Trainer", "`fit`", "PyTorch", "scikit-learn", "Trainer ahead", "`fit` ahead")
for title, dataset, chosen in cases(options.more_data):
    if options.only in title:
        data, settings = set_up(dataset(), {"optimizer": "sgd"} | chosen)
        contenders = {
            "trainer": peers.ours(data.train, settings),
            "fit": peers.our_estimator(data.train, settings),
            "one thread": peers.pytorch(data.train, settings, 1),
            "two threads": peers.pytorch(data.train, settings, 2),
            "scikit-learn": peers.scikit_learn(data.train, settings),
        }
        times = side_by_side(contenders, rounds=15 if title.endswith("64") else 7)
        *ours, one, two, sklearn = (1000 * each / settings.epochs for each in times.values())
        milliseconds = (f"{each:.3g}" for each in (*ours, min(one, two), sklearn))
        print_row(title, *milliseconds, *(f"{min(one, two, sklearn) / each:.1f}×" for each in ours))
