"""Every row of a file is used, or reported by the number that a spreadsheet gives it."""

import csv
import io
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from softmax_gui.core import UserError
from softmax_gui.core.data.sources import FileSource, TableOptions
from softmax_gui.core.export.predictions import Predictions
from softmax_gui.core.readers.load import load_dataset
from tests.helpers import start
from tests.tables import TREE_HEADER, as_csv, trees

ROWS = [[*row[:2], "pq"[n % 2], row[2]] for n, row in enumerate(trees(30))]
NAMES = ["girth", "height", "site", "label"]
ODD_ROWS = {
    "blank": [],
    "empty cells": ["", " ", "", ""],
    "footnote": ["Source: Ann"],
    "header": NAMES,
    "no class": [11.5, 50, "p", ""],
    "two lines": [11.25, 51, "by the\nriver", "oak"],
    "inches": [11.75, 52, '5" nail', "oak"],
}


def reported_in(notes):
    rows = []
    for listing in re.findall(r"Skipped [^.]*?: rows? ([\d–, ]+)", "\n".join(notes)):
        for first, last in re.findall(r"(\d+)(?:–(\d+))?", listing):
            rows += range(int(first), int(last or first) + 1)
    return rows


@given(
    st.lists(st.tuples(st.integers(12, 29), st.sampled_from(list(ODD_ROWS))), max_size=8),
    st.lists(st.sampled_from([[], ["Trees in 2026"]]), max_size=3),
    st.sampled_from(",;\t"),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from([200, 10**6]),
)
def test_rows_used_and_rows_reported_are_the_rows_of_the_file(
    tmp_path, monkeypatch, oddities, titles, delimiter, line_end, chunk
):
    monkeypatch.setattr("softmax_gui.core.readers.tables.plain_text.CHUNK_BYTES", chunk + 200)
    body = list(ROWS)
    for place, kind in oddities:
        body.insert(place, ODD_ROWS[kind])
    rows, path = [*titles, NAMES, *body], tmp_path / "trees.csv"
    path.write_bytes(as_csv(rows, delimiter=delimiter).replace("\n", line_end).encode())
    all_but_header = [n for n in range(1, len(rows) + 1) if n != len(titles) + 1]

    dataset = load_dataset(FileSource(str(path), group_repeats=False))
    used = dataset.numbers_in_file.tolist()
    assert sorted(used + reported_in(dataset.notes)) == all_but_header
    assert dataset.inputs[:, 0].tolist() == [rows[number - 1][0] for number in used]

    out = io.StringIO()
    report = Predictions(start(dataset).run.model, out, TableOptions(), ["girth"]).write([path])
    scored = {
        int(row["input"]): row["girth"] for row in csv.DictReader(io.StringIO(out.getvalue()))
    }
    assert sorted([*scored, *reported_in(report.notes)]) == all_but_header
    assert all(girth == str(rows[number - 1][0]) for number, girth in scored.items())


@pytest.mark.parametrize("closed_at", [None, 22, 60])
@pytest.mark.parametrize("column", [0, 2, 3])
def test_a_stray_quote_is_refused_with_its_line(read, closed_at, column):
    rows = [[*map(str, row), "fine"] for row in [TREE_HEADER, *trees(100)]]
    rows[21][column] = '"' + rows[21][column]
    if closed_at:
        rows[closed_at][column] += '"'
    with pytest.raises(UserError, match="quote on line 22 "):
        read("".join(",".join(row) + "\n" for row in rows))


def test_a_header_may_have_a_line_break_and_a_cell_may_have_an_inch_mark(read):
    text = '"girth\n(cm)",size,label\n' + "".join(
        f'{row[0]},{n % 3}",{row[2]}\n' for n, row in enumerate(trees(30))
    )
    dataset = read(text)
    assert [(each.name, each.categories) for each in dataset.columns] == [
        ("girth (cm)", None),
        ("size", ('0"', '1"', '2"')),
    ]
    assert dataset.numbers_in_file.tolist() == list(range(2, 32))


QUALTRICS = [
    ["How thick?", "How tall?", "Which tree?"],
    [f'{{"ImportId":"QID{n}"}}' for n in range(3)],
]


@pytest.mark.parametrize(
    "below",
    [
        QUALTRICS,
        [["cm", "m", ""]],
        [["continuous", "continuous", "discrete"], ["", "", "class"]],
        [["---"] * 3],
    ],
    ids=["Qualtrics", "units", "Orange", "underlined"],
)
def test_rows_that_describe_the_columns_are_no_data(read, below):
    dataset = read([TREE_HEADER, *below, *trees()])
    assert dataset.fingerprint == read([TREE_HEADER, *trees()]).fingerprint
    assert reported_in(dataset.notes) == list(range(2, 2 + len(below)))


@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_files_that_were_joined_are_one_table(read, mark):
    first, second = as_csv([TREE_HEADER, *trees()[:50]]), as_csv([TREE_HEADER, *trees()[50:]])
    assert read(first + mark + second).fingerprint == read([TREE_HEADER, *trees()]).fingerprint


def test_joined_files_with_their_columns_in_another_order_are_refused(read):
    with pytest.raises(UserError, match=r"Row 52 .* another order"):
        read([TREE_HEADER, *trees(50), ["height", "girth", "label"], [50, 10, "ash"]])


def test_the_header_row_is_counted_as_a_spreadsheet_counts(read):
    text = "Trees\n\n" + as_csv([TREE_HEADER, *trees()])
    assert read(text, header_row=3).columns[0].name == "girth"
    with pytest.raises(UserError, match=r"Row 2 .* is empty"):
        read(text, header_row=2)


def test_columns_of_the_same_name_are_told_apart(read):
    dataset = read(
        [
            ["x", "x", "x (2)", "label"],
            *([*row[:2], n % 7, row[2]] for n, row in enumerate(trees())),
        ]
    )
    assert [each.name for each in dataset.columns] == ["x", "x (3)", "x (2)"]
