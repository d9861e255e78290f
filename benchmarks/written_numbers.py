"""How well the digits of a number are told apart, on the pad and in made-up photographs.

Usage: python benchmarks/written_numbers.py PEN_DIGITS.jsonl.gz [--run RUN.npz] [--photos N]

Each line of the file is JSON with a digit's label and strokes. The rules were tuned on its first
half, and this measures on the second. (Named numbers.py, this would hide Python's own module.)
"""

import argparse
import gzip
import itertools
import json
import statistics
import sys
import time
from pathlib import Path

import numpy as np
from timing import print_row

from softmax_gui.core.data.sources import source_for
from softmax_gui.core.features.pictures.grouping import group_strokes
from softmax_gui.core.features.pictures.scan import scan_lines
from softmax_gui.core.readers.load import load_dataset
from softmax_gui.core.storage.run_file import load_model
from softmax_gui.core.support.errors import UserError

sys.path.append(str(Path(__file__).parents[1]))
from tests.core.features.handwriting import SCENES, WRITING, number, photographed

SHAPES = [(4,), (1, 1, 1), (3, 4, 2), (1,)]  # digits in each line


def read_digits(path):
    with gzip.open(path) as file:
        rows = [json.loads(line) for line in file]
    return [(row["label"], [np.array(each, float) for each in row["strokes"]]) for row in rows]


def is_legible(placed):
    """Whether each digit's ink stays clear of the next one's."""
    inks = [np.concatenate(strokes) @ (1, 1j) for strokes in placed]
    return all(np.abs(a[:, None] - b).min() > 0.05 for a, b in itertools.pairwise(inks))


def is_grouped_right(placed):
    count = itertools.count()
    wanted = [[next(count) for _ in strokes] for strokes in placed]
    return group_strokes(list(itertools.chain(*placed))) == [wanted]


def numbers_from(digits, style, count):
    random = np.random.default_rng(0)
    for _ in range(count):
        chosen = random.integers(len(digits), size=random.integers(2, 4))
        yield number([digits[each][1] for each in chosen], random, **style)


def print_pad(digits):
    print_row("On the pad", "Right, where digits do not touch", "Right, of all")
    print_row("One digit", "", f"{np.mean([is_grouped_right([each]) for _, each in digits]):.2%}")
    for title, style in WRITING.items():
        numbers = list(numbers_from(digits, style, 1500))
        right = np.array([is_grouped_right(each) for each in numbers])
        legible = [is_legible(each) for each in numbers]
        print_row(title, f"{right[legible].mean():.2%}", f"{right.mean():.2%}")


def print_photographs(digits, model, count):
    mnist = load_dataset(source_for("mnist"))
    scanned = list(zip(mnist.labels[:5000], mnist.inputs[:5000], strict=True))
    cases = [(title, digits, scene) for title, scene in SCENES.items()]
    print_row("Photograph", "Divided right", "Their digits read right", "Seconds")
    for title, source, scene in [*cases, ("MNIST, lined", scanned, {"ruled": 1})]:
        random, found, read, times = np.random.default_rng(0), 0, [], []
        for shape in itertools.islice(itertools.cycle(SHAPES), count):
            lines = [[source[each] for each in random.integers(len(source), size=n)] for n in shape]
            photo = photographed([[ink for _, ink in line] for line in lines], random, **scene)
            started = time.perf_counter()
            try:
                marks = scan_lines(photo, title, 2.6)
            except UserError:
                marks = []
            times.append(time.perf_counter() - started)
            if tuple(map(len, marks)) == shape:
                found += 1
                if model:
                    answers = model.predict([mark.picture for line in marks for mark in line])
                    labels = [label for line in lines for label, _ in line]
                    read += list(np.asarray(answers).astype(int) == labels)
        seconds = f"{statistics.median(times):.2f}"
        print_row(title, f"{found} of {count}", f"{sum(read)} of {len(read)}", seconds)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("pen_digits")
    parser.add_argument("--run", help="a saved run, to read the digits with")
    parser.add_argument("--photos", type=int, default=20, help="of each kind")
    arguments = parser.parse_args()
    everything = read_digits(arguments.pen_digits)
    held_out = everything[len(everything) // 2 :]
    print_pad(held_out)
    if arguments.photos:
        print_photographs(held_out, arguments.run and load_model(arguments.run), arguments.photos)
