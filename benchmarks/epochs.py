"""Milliseconds for one epoch, beside PyTorch and scikit-learn. Needs the torchvision extra."""

import peers
from timing import print_blas, print_row, side_by_side

from softmax_gui.core import DataSource, load_dataset, set_up

print_blas()
data, settings = set_up(load_dataset(DataSource("mnist")), {"epochs": 5})
times = side_by_side(
    {
        "ours": peers.ours(data.train, settings),
        "PyTorch, 1 thread": peers.pytorch(data.train, settings, 1),
        "PyTorch, 2 threads": peers.pytorch(data.train, settings, 2),
        "scikit-learn": peers.scikit_learn(data.train, settings),
    },
    rounds=5,
)
for name, taken in times.items():
    print_row(name, f"{1000 * taken / settings.epochs:.1f} ms", f"{taken / times['ours']:.1f}×")
