"""A small made-up table, and ways of saving it."""

import csv
import io

import numpy as np

HEADER = ["id", "length", "weight", "colour", "kind"]


def beetles(count=60):
    random, kinds = np.random.default_rng(0), ["Käfer", "moth", "wasp"]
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


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, lineterminator="\n", **dialect).writerows(rows)
    return text.getvalue()


def save(path, rows):
    path.write_text(as_csv(rows), "utf-8")
    return path
