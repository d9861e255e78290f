"""What spreadsheets, accountants and R mean by what they write."""

import csv
import math

import numpy as np
import openpyxl
import pytest

from softmax_gui.core import UserError
from softmax_gui.core.data.sources import source_for
from softmax_gui.core.readers.load import load_dataset
from tests.helpers import start
from tests.tables import HEADER, as_csv, beetles

CELLS = {"45%": 0.45, "(2.5e0 %)": -0.025, "$ -": 0, "$0.5": 0.5, "-": math.nan, "−": math.nan}


def test_a_file_and_a_program_agree_on_what_a_cell_means(read):
    dataset = read([["x", "y"], *([cell, "ab"[n % 2]] for n, cell in enumerate(CELLS))])
    np.testing.assert_array_equal(dataset.inputs[:, 0], list(CELLS.values()))
    parsed = start(dataset).run.feature_map.parse({"x": list(CELLS)})
    np.testing.assert_array_equal(parsed[:, 0], list(CELLS.values()))


def test_dotted_thousands_beside_semicolons_are_asked_about(read):
    text = "income;y\n5.392;a\n987;b\n12.000;a\n"
    with pytest.raises(UserError, match=r"“5\.392” in income"):
        read(text)
    assert read(text, decimal="comma").inputs[:, 0].tolist() == [5392, 987, 12000]
    assert read(text.replace("987", "0.987")).inputs[0, 0] == 5.392


@pytest.mark.parametrize("delimiter", " \t,")
def test_rs_row_names_do_not_shift_the_header(read, delimiter):
    rows = [HEADER[1:], *([f"beetle {row[0]}", *row[1:]] for row in beetles())]
    written = as_csv(rows, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC)
    assert read(written).fingerprint == read([HEADER, *beetles()]).fingerprint


def test_an_index_with_gaps_is_left_out_by_name(read):
    dataset = read([["X", "size", "y"], *([n * n, n % 7, "ab"[n > 30]] for n in range(60))])
    assert [each.name for each in dataset.columns] == ["size"]


def workbook(path, **sizes):
    book = openpyxl.Workbook()
    for name, size in sizes.items():
        sheet = book.create_sheet(name)
        for row in [HEADER, *beetles(size, seed=len(name) + size)] if size else []:
            sheet.append(row)
    book.save(path)
    return str(path)


def test_test_rows_come_from_the_right_sheet_and_never_from_the_training_one(tmp_path):
    def sizes(*location, **options):
        dataset = load_dataset(source_for(*location, **options))
        return dataset.test_start, len(dataset.labels) - dataset.test_start

    book = workbook(tmp_path / "a.xlsx", clean=60, later=9)
    assert sizes(book, test_sheet="later") == (60, 9)
    assert sizes(book, test_data=workbook(tmp_path / "b.xlsx", raw=50, clean=12)) == (60, 12)
    assert sizes(book, test_data=workbook(tmp_path / "c.xlsx", clean=0, raw=50)) == (60, 50)
    with pytest.raises(UserError, match=r"is the training data.*--test-sheet"):
        sizes(book, sheet="clean", test_data=book)
    with pytest.raises(UserError, match="both in clean"):
        sizes(book, test_sheet="clean")


def test_percentages_with_and_without_their_sign_are_on_one_scale(read):
    assert read("x,y\n56,a\n37%,b\n1,a\n").inputs[:, 0].tolist() == [0.56, 0.37, 0.01]


def test_an_unnamed_last_column_is_not_taken_for_row_names(read):
    rows = [[*row, "checked"] for row in beetles()]
    clean = read([HEADER, *beetles()]).fingerprint
    assert read([HEADER, *rows], target="kind").fingerprint == clean
    assert read([HEADER[1:], *(row[1:] for row in rows)], target="kind").fingerprint == clean
    with pytest.raises(UserError, match="one name short"):
        read("a,label\n1,8,0\n8,1,1\n")


def test_a_sorted_measure_and_version_numbers_are_kept(read):
    rows = [[900 + n * n, f"{n % 3}.{n % 5}.{10 + n % 2}", "ab"[n > 90]] for n in range(200)]
    dataset = read([["income", "version", "y"], *rows])
    assert [each.name for each in dataset.columns] == ["income", "version"]


@pytest.mark.parametrize("quote", ['""', r"\""])
def test_a_quote_inside_a_cell_between_spaces(read, quote):
    text = '"size" "x" "y"\n' + f'"10{quote} tv" 1 "a"\n"radio" 2 "b"\n' * 3
    assert read(text).columns[0].categories == ('10" tv', "radio")
