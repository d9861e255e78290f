"""One MNIST epoch through `softmax-gui train`, beside the peers. Needs the torchvision extra.

Ours is the difference between a long and a short command, so it has all that users wait for, such
as scoring the test set, and no start-up.
"""

import subprocess
import sys
from functools import partial

import peers
from timing import print_blas, print_row, side_by_side

from softmax_gui.core.data.sources import source_for
from softmax_gui.core.readers.load import load_dataset
from softmax_gui.core.training.defaults import set_up

LONG, SHORT = 65, 5


def train(epochs):
    command = f"-m softmax_gui train --data mnist --optimizer sgd --epochs {epochs}"
    subprocess.run([sys.executable, *command.split()], check=True, capture_output=True)


data, settings = set_up(load_dataset(source_for("mnist")), {"optimizer": "sgd", "epochs": SHORT})
contenders = {
    "long": partial(train, LONG),
    "short": partial(train, SHORT),
    "one thread": peers.pytorch(data.train, settings, 1),
    "two threads": peers.pytorch(data.train, settings, 2),
    "scikit-learn": peers.scikit_learn(data.train, settings),
}
long, short, one, two, sklearn = side_by_side(contenders, rounds=5).values()
epochs = (long - short) / (LONG - SHORT), min(one, two) / SHORT, sklearn / SHORT
print_blas()
print_row("`train`", "PyTorch", "scikit-learn", "Ahead")
print_row(*(f"{1000 * each:.0f} ms" for each in epochs), f"{min(epochs[1:]) / epochs[0]:.1f}×")
