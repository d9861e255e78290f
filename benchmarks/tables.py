"""Accuracy on real tables beside scikit-learn's, over ten splits, on the same features.

Usage: python benchmarks/tables.py FILE[:TARGET]...
"""

import sys

import numpy as np
from sklearn.linear_model import LogisticRegression
from timing import print_row

from softmax_gui.core.analysis.hints import diagnose
from softmax_gui.core.data.sources import source_for
from softmax_gui.core.readers.load import load_dataset
from softmax_gui.core.runs.recording import Training, new_run
from softmax_gui.core.training.defaults import set_up


def compare(dataset, seed):
    data, settings = set_up(dataset, {"split_seed": seed})
    run = Training(new_run(data, settings), data).finish()
    peer = LogisticRegression(max_iter=1000).fit(data.train.x(data.train.index), data.train.y)
    theirs = peer.score(data.test.x(data.test.index), data.test.y)
    return run.score.accuracy, theirs, diagnose(run, data) is not None


print_row("Table", "Ours", "scikit-learn", "Runs with a hint")
for argument in sys.argv[1:]:
    path, _, target = argument.partition(":")
    dataset = load_dataset(source_for(path, target=target or None))
    ours, theirs, hinted = np.mean([compare(dataset, seed) for seed in range(10)], axis=0)
    print_row(dataset.name, f"{ours:.1%}", f"{theirs:.1%}", f"{hinted:.0%}")
