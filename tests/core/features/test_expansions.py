"""Polynomial, spline and RBF features of tables."""

import csv
import io
import re
from dataclasses import replace

import numpy as np
import pytest
from scipy.interpolate import BSpline
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.preprocessing import PolynomialFeatures, SplineTransformer

from softmax_gui.core.analysis.explain import explain
from softmax_gui.core.analysis.tables.planes import ColumnPlane, principal_plane
from softmax_gui.core.data.sources import source_for
from softmax_gui.core.export.exports import write_coefficients
from softmax_gui.core.export.onnx_graph import onnx_bytes
from softmax_gui.core.maths.layers import Softmax
from softmax_gui.core.readers.load import dataset_of, load_dataset
from softmax_gui.core.storage.run_file import load_model, load_run, save_run
from softmax_gui.core.support.errors import UserError
from softmax_gui.core.training.settings import Settings
from tests.helpers import few_digits, start, train
from tests.systems import onnx_session
from tests.tables import HEADER, beetles

KINDS = ["polynomial", "splines", "rbf"]


@pytest.mark.parametrize(
    ("shape", "kind", "low", "high"),
    [
        ("xor", "linear", 0, 0.7),
        ("xor", "polynomial", 0.95, 1),
        ("circles", "polynomial", 0.95, 1),
        ("moons", "splines", 0.95, 1),
        ("spirals", "rbf", 0.95, 1),
    ],
)
def test_the_shapes_are_solved_by_the_right_features(shape, kind, low, high):
    assert (
        low <= train(load_dataset(source_for(f"toy:{shape}")), features=kind).score.accuracy <= high
    )


@pytest.mark.parametrize("kind", KINDS)
def test_the_features_are_scikit_learns(iris, kind):
    expansion = start(iris, features=kind).data.feature_map.expansion
    z = expansion.standardiser.apply(iris.inputs * 1.2)
    if kind == "polynomial":
        expected = PolynomialFeatures((2, 2), include_bias=False).fit_transform(z)
    elif kind == "splines":
        knots = expansion.low + np.arange(5)[:, None] * expansion.step
        expected = SplineTransformer(knots=knots).fit_transform(z)
    else:
        expected = rbf_kernel(z, expansion.centres, gamma=expansion.gamma)
    assert expansion.expand(z) == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("kind", KINDS)
def test_the_test_rows_have_no_part_in_them(iris, kind):
    data = start(iris, features=kind).data
    inputs = iris.inputs.copy()
    inputs[data.test.index] *= 9
    assert start(replace(iris, inputs=inputs), features=kind).data.feature_map == data.feature_map


@pytest.mark.parametrize("kind", KINDS)
def test_the_file_onnx_the_boundary_and_why_agree_with_the_model(read, kind, tmp_path):
    training = start(dataset := read([HEADER, *beetles()], target="kind"), features=kind, epochs=20)
    model, inputs = training.finish().model, dataset.inputs
    expected = model.probabilities(inputs)
    save_run(training.run, tmp_path / "run.npz")
    assert load_run(tmp_path / "run.npz").belongs_to(training.data)
    assert (load_model(tmp_path / "run.npz").probabilities(inputs) == expected).all()

    given = {
        each.name: (
            np.array(each.categories, object)[cells.astype(int)]
            if each.categories
            else np.float32(cells)
        )[:, None]
        for each, cells in zip(dataset.columns, inputs.T, strict=True)
    }
    shares, _ = onnx_session(onnx_bytes(model)).run(None, given)
    assert shares == pytest.approx(expected, abs=1e-5)

    xs, ys = np.linspace(-2, 20, 4), np.linspace(-1, 6, 3)
    points = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
    held = model.feature_map.encode(inputs[:1])
    for plane in (ColumnPlane(model.feature_map, (0, 1)), principal_plane(training.data)):
        logits = plane.logits(model, held, xs, ys).reshape(-1, 12).T
        assert Softmax().forward(logits) == pytest.approx(
            model.probabilities(plane.moved(held, points))
        )

    why = explain(model, model.feature_map.transform(inputs[:1])[0])
    total = np.bincount(model.feature_map.parts[1], why.parts).sum() + why.bias
    assert total == pytest.approx(
        np.log(expected[0, why.answer] / expected[0, why.rival]), abs=1e-4
    )


@pytest.mark.parametrize("kind", KINDS)
def test_the_exported_coefficients_and_their_formulas_give_the_models_answers(iris, kind):
    model, out = train(iris, features=kind, epochs=5).model, io.StringIO()
    write_coefficients(model, out)
    (_, _, *names), *rows = csv.reader(out.getvalue().splitlines())
    cells = dict(zip((each.name for each in iris.columns), iris.inputs.T, strict=True))
    spline = BSpline.basis_element([-2, -1, 0, 1, 2], extrapolate=False)
    known = {
        "cells": cells,
        "exp": np.exp,
        "clip": np.clip,
        "B": lambda t: np.nan_to_num(spline(t)),
    }

    def value(name):
        formula = re.sub(r"\[(.*?)\]", r"cells['\1']", name.partition(" = ")[2]).replace("^", "**")
        return eval(formula, known) if formula else cells[name]

    numbers = np.array([row[1:] for row in rows], float)
    logits = np.column_stack(list(map(value, names))) @ numbers[:, 1:].T + numbers[:, 0]
    assert Softmax().forward(logits) == pytest.approx(model.probabilities(iris.inputs), abs=1e-5)


@pytest.mark.parametrize("kind", KINDS)
def test_absurd_values_and_tables_without_numbers_still_get_an_answer(iris, read, kind):
    model = train(iris, features=kind, epochs=2).model
    with pytest.warns(UserWarning, match="sepal length .* far outside the training range"):
        shares = model.predict_proba([[1e300, -1e300, 0, np.nan]])
    assert shares.sum() == pytest.approx(1)
    words = read([["u", "y"], *(["pqr"[n % 3], "aab"[n % 3]] for n in range(30))])
    assert train(words, features=kind, epochs=20).score.accuracy == 1


def test_what_cannot_be_done_is_refused_by_name(iris, mnist):
    wide = dataset_of(np.random.default_rng(0).random((20, 150)), np.arange(20) % 2)
    with pytest.raises(UserError, match=r"add 11,325 .* limit is 5,000"):
        start(wide, features="polynomial")
    with pytest.raises(UserError, match="Choose from pixels"):
        start(few_digits(mnist), features="rbf")
    with pytest.raises(UserError, match="Terms must be some of xx"):
        Settings(terms="xz")
