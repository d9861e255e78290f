"""Each kind of features beside scikit-learn's pipeline, and L1 beside saga.

features.py FILE[:TARGET]...
"""

import sys
import warnings

import numpy as np
from sklearn.compose import ColumnTransformer
from sklearn.kernel_approximation import Nystroem
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, SplineTransformer, StandardScaler
from timing import print_row

from softmax_gui.core.analysis.reference import evaluate, fit_reference
from softmax_gui.core.data.sources import source_for
from softmax_gui.core.readers.load import load_dataset
from softmax_gui.core.runs.recording import Training, new_run
from softmax_gui.core.training.defaults import set_up

SPLITS = 10


def pipelines(is_number):
    splines = ColumnTransformer([("", SplineTransformer(), is_number)], remainder="passthrough")
    return {
        "polynomial": (PolynomialFeatures(2, include_bias=False), StandardScaler()),
        "splines": (splines,),
        "rbf": (Nystroem(random_state=0),),
    }


def accuracies(dataset, kind, seed):
    """Ours and scikit-learn's, which starts from our filled, encoded and standardised columns."""
    data, settings = set_up(dataset, {"features": kind, "split_seed": seed})
    ours = Training(new_run(data, settings), data).finish().score.accuracy
    plain, _ = set_up(dataset, {"split_seed": seed})
    steps = pipelines(np.isnan(plain.feature_map.encoding.equals))[kind]
    train, test = ((rows.x(rows.index), rows.y) for rows in (plain.train, plain.test))
    return ours, make_pipeline(*steps, LogisticRegression(max_iter=2000)).fit(*train).score(*test)


def against_saga(dataset, l1):
    data, settings = set_up(dataset, {"l1": l1})
    best = fit_reference(data, settings).solution
    zeros = (best.parameters == 0).sum()
    for optimizer in ("sgd", "momentum", "adam"):
        data, settings = set_up(dataset, {"l1": l1, "optimizer": optimizer})
        run = Training(new_run(data, settings), data).finish()
        gap = evaluate(run.latest.parameters, data, settings).penalised_loss / best.penalised_loss
        yield f"{optimizer} {gap - 1:+.2%}, {(run.model.weights == 0).sum()} of {zeros} zeros"


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    for argument in sys.argv[1:]:
        path, _, target = argument.partition(":")
        dataset = load_dataset(source_for(path, target=target or None))
        for kind in () if dataset.kind == "pictures" else pipelines([]):
            means = np.mean([accuracies(dataset, kind, seed) for seed in range(SPLITS)], axis=0)
            print_row(dataset.name, kind, *(f"{each:.1%}" for each in means))
        for l1 in (0.001, 0.01):
            print_row(dataset.name, f"L1 {l1}", *against_saga(dataset, l1))
