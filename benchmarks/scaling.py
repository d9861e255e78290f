"""Each feature on a table and on one ten times as long, beside scikit-learn where it has the same.

Commands are timed whole, with their peak memory. Ours use their defaults, and so does scikit-learn,
which reads the same file with pandas. Linux only.
"""

import multiprocessing
import os
import subprocess
import sys
import tempfile
import time

import numpy as np
import polars as pl
from timing import print_blas, print_row

ROWS = 20_000, 200_000
PEER = """
import sys, pandas
from sklearn.kernel_approximation import Nystroem
from sklearn.linear_model import LogisticRegression as Regression
from sklearn.model_selection import cross_val_score, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, SplineTransformer, StandardScaler
table = pandas.read_csv(sys.argv[1])
x, y = table.drop(columns=["label", "site"]), table.label
model = make_pipeline(StandardScaler(), {steps})
x_train, x_test, y_train, y_test = train_test_split(x, y, stratify=y)
model.fit(x_train, y_train).score(x_test, y_test)
{more}
"""
TRAIN = "train --data {rows}.csv --ignore site "
CASES = {  # our command, and the steps of scikit-learn's pipeline
    "Linear": (TRAIN + "--out {rows}.npz", "Regression()"),
    "Polynomial": (
        TRAIN + "--features polynomial",
        "PolynomialFeatures(), StandardScaler(), Regression()",
    ),
    "Splines": (TRAIN + "--features splines", "SplineTransformer(), Regression()"),
    "RBF": (TRAIN + "--features rbf --out rbf{rows}.npz", "Nystroem(), Regression()"),
    "L1": (TRAIN + "--l1 0.001", "Regression(l1_ratio=1, solver='saga', alpha=len(x) / 1000)"),
    "Five folds": (TRAIN + "--folds 5", "Regression()", "cross_val_score(model, x, y)"),
    "Groups": ("train --data {rows}.csv --group site",),
    "Reference": (TRAIN + "--reference",),
    "Sweep of 3": ("sweep --data {rows}.csv --ignore site --vary l2=0.0001,0.001,0.01",),
    "Predict, RBF": ("predict rbf{rows}.npz {rows}.csv",),
    "Report": ("export {rows}.npz report.html",),
    "ONNX, RBF": ("export rbf{rows}.npz model.onnx",),
}


def write_table(rows):
    """Twenty columns, and four classes with bent boundaries."""
    random = np.random.default_rng(rows)
    x = random.normal(size=(20, rows)) * random.uniform(0.1, 100, (20, 1))
    z = x / x.std(axis=1, keepdims=True)
    scores = np.array([z[0] * z[1], z[2] + z[3], np.sin(2 * z[4]), z[5] ** 2 - 1])
    labels = (2 * scores + random.gumbel(size=scores.shape)).argmax(axis=0)
    columns = {f"x{n}": values.round(3) for n, values in enumerate(x)}
    more = {"site": random.integers(rows // 50, size=rows), "label": np.array(list("abcd"))[labels]}
    pl.DataFrame(columns | more).write_csv(f"{rows}.csv")


def measured(*arguments):
    started, quiet = time.perf_counter(), subprocess.DEVNULL
    process = subprocess.Popen([sys.executable, *arguments], stdout=quiet, stderr=quiet)
    _, process.returncode, usage = os.wait4(process.pid, 0)
    assert not process.returncode, arguments
    return f"{time.perf_counter() - started:.1f} s, {usage.ru_maxrss / 1000:.0f} MB"


def peer(rows, steps, more=""):
    return measured("-c", PEER.format(steps=steps, more=more), f"{rows}.csv")


with tempfile.TemporaryDirectory() as scratch:
    os.environ["SOFTMAX_GUI_HOME"] = scratch
    os.chdir(scratch)
    print_blas()
    with multiprocessing.get_context("fork").Pool(1) as pool:  # children inherit this one's peak
        pool.map(write_table, ROWS)
    measured("-m", "softmax_gui", "train", "--preset", "iris")  # so that no case compiles modules
    print_row("", *(f"{who}, {rows:,}" for who in ("Ours", "scikit-learn") for rows in ROWS))
    for name, (command, *theirs) in CASES.items():
        ours = [measured("-m", "softmax_gui", *command.format(rows=n).split()) for n in ROWS]
        print_row(name, *ours, *(peer(rows, *theirs) if theirs else "" for rows in ROWS))
