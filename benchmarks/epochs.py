"""One epoch beside PyTorch and scikit-learn, for many shapes. Needs the torchvision extra.

Usage: python benchmarks/epochs.py [--only WORD] [MORE_DATA...]
"""

import argparse

import numpy as np
import peers
from timing import print_blas, print_row, side_by_side

from softmax_gui.core import DataSource, load_dataset, set_up
from softmax_gui.core.data.dataset import Column, Dataset


def made_up(rows, columns, classes):
    random = np.random.default_rng(0)
    labels = random.integers(classes, size=rows)
    inputs = random.normal(size=(rows, columns)) + random.normal(0, 0.2, (classes, columns))[labels]
    names = tuple(Column(str(number)) for number in range(columns))
    return Dataset("", DataSource(""), inputs, labels, tuple(map(str, range(classes))), names)


def cases(more_data):
    mnist = load_dataset(DataSource("mnist"))
    yield "MNIST, batch 64", lambda: mnist, {"epochs": 5}
    for size, rows in ((1, 4000), (8, 20_000), (256, 0), (4096, 0), (60_000, 0)):
        title = f"MNIST, batch {size:,}" + (f", {rows:,} rows" if rows else "")
        yield (
            title,
            lambda: mnist,
            {"batch_size": size, "most_rows": rows, "epochs": 1 if rows else 4},
        )
    for optimizer in ("momentum", "adam"):
        yield f"MNIST, {optimizer}", lambda: mnist, {"optimizer": optimizer, "epochs": 3}
    yield "Iris, batch 16", lambda: load_dataset(DataSource("iris")), {"epochs": 200}
    yield "5,000 columns", lambda: made_up(4000, 5000, 5), {"batch_size": 64, "epochs": 5}
    yield "100 classes", lambda: made_up(40_000, 256, 100), {"epochs": 3}
    yield "100 classes, adam", lambda: made_up(40_000, 256, 100), {"epochs": 3, "optimizer": "adam"}
    yield "A million rows", lambda: made_up(1_000_000, 50, 3), {"epochs": 1, "test_share": 0.0}
    for location in more_data:
        yield (
            location.rstrip("/").split("/")[-1],
            lambda at=location: load_dataset(DataSource(at)),
            {"epochs": 3},
        )


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--only", default="", help="run the cases whose title has this in it")
parser.add_argument("more_data", nargs="*")
options = parser.parse_args()

print_blas()
print_row("Case", "Ours, ms", "PyTorch, ms", "scikit-learn, ms", "Against the faster")
for title, dataset, chosen in cases(options.more_data):
    if options.only in title:
        data, settings = set_up(dataset(), chosen)
        contenders = {
            "ours": peers.ours(data.train, settings),
            "one thread": peers.pytorch(data.train, settings, 1),
            "two threads": peers.pytorch(data.train, settings, 2),
            "scikit-learn": peers.scikit_learn(data.train, settings),
        }
        times = side_by_side(contenders, rounds=9 if title.endswith("64") else 3)
        ours, one, two, sklearn = (1000 * each / settings.epochs for each in times.values())
        ratio = min(one, two, sklearn) / ours
        print_row(
            title, *(f"{each:.3g}" for each in (ours, min(one, two), sklearn)), f"{ratio:.1f}×"
        )
