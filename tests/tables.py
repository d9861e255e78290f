"""A small made-up table, and ways of saving it."""

import csv
import io
from datetime import datetime, timedelta

import numpy as np

HEADER = ["id", "length", "weight", "colour", "kind"]
TREE_HEADER, TREES = ["girth", "height", "label"], ["ash", "elm", "oak"]


def beetles(count=60, seed=0):
    random, kinds = np.random.default_rng(seed), ["Käfer", "moth", "wasp"]
    return [
        [
            number + 1,
            round(float(random.normal(10 + 4 * (number % 3))), 1),
            round(float(random.normal(2500, 300)), 2),
            ["red", "green"][int(random.integers(2))],
            kinds[number % 3],
        ]
        for number in range(count)
    ]


def trees(count=120, seed=0):
    """Rows of girth, height and kind. The girth tells the kind, and the height says nothing."""
    random = np.random.default_rng(seed)
    kinds = random.integers(3, size=count)
    return [
        [round(random.normal(10 + 3 * kind, 0.8), 1), round(random.normal(50, 3), 1), TREES[kind]]
        for kind in kinds
    ]


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, lineterminator="\n", **dialect).writerows(rows)
    return text.getvalue()


def save(path, rows):
    path.write_text(as_csv(rows), "utf-8")
    return path


def awkward_rows(count=300):
    random, rows = np.random.default_rng(1), []
    for n, (girth, height, kind) in enumerate(trees(count)):
        when = datetime(2020, 1, 1) + timedelta(minutes=int(random.integers(3_000_000)))
        rows.append(
            [
                9999 if n % 10 == 0 else "" if n % 13 == 0 else girth,
                -1 if n % 17 == 0 else height,
                f"town {n if n % 3 else n % 12}",
                ["by the\nriver", "on  a hill", "On a hill", "", "NA"][n % 5],
                ""
                if n % 19 == 0
                else f"{when:%Y-%m-%d %H:%M}"
                if n % 2
                else f"{when:%Y-%m-%dT%H:%M:%S}"
                if n % 4
                else f"{when:%Y-%m-%d}",
                {"ash": "白蜡", "elm": "榆树", "oak": "橡树"}[kind],
            ]
        )
    return [["girth", "height", "town", "place", "when", "label"], *rows]
