"""Encodings, workbooks, and files that are not what their names say."""

import gzip
import io
import zipfile

import numpy as np
import openpyxl
import pytest

from softmax_gui.core import UserError
from softmax_gui.core.data.sources import FileSource, TableOptions
from softmax_gui.core.export.predictions import Predictions
from softmax_gui.core.readers.load import load_dataset
from softmax_gui.core.readers.preview import preview_table
from tests.helpers import start
from tests.tables import TREE_HEADER, TREES, as_csv, trees

TABLE = [TREE_HEADER, *trees()]


@pytest.mark.parametrize(
    ("encoding", "header", "names"),
    [
        ("gbk", ["长度", "重量", "类别"], ["苹果", "香蕉", "橙子"]),
        ("cp1252", ["Größe", "Höhe", "Art"], ["Esche", "Rüster", "Föhre"]),
        ("cp1251", ["обхват", "высота", "вид"], ["ясень", "вяз", "дуб"]),
        ("cp932", ["長さ", "重さ", "種類"], ["りんご", "みかん", "ぶどう"]),
    ],
)
def test_text_that_is_not_unicode_is_read_and_its_encoding_named(read, encoding, header, names):
    rows = [header, *([*row[:2], names[TREES.index(row[2])]] for row in trees())]
    dataset = read(as_csv(rows).encode(encoding))
    assert dataset.fingerprint == read(rows).fingerprint
    assert f"which gives “{header[0]}”" in " ".join(dataset.notes)


def test_a_chosen_encoding_is_used_and_remembered_for_predictions(read, tmp_path):
    content = as_csv([["temp °C", "size µm", "kind"], *trees()]).encode("cp1252")
    dataset = read(content, encoding="cp1252")
    assert [each.name for each in dataset.columns] == ["temp °C", "size µm"]
    (tmp_path / "unicode.csv").write_bytes(content.decode("cp1252").encode())
    for name in ("table.csv", "unicode.csv"):
        predictions = Predictions(start(dataset).run.model, io.StringIO(), TableOptions())
        assert predictions.write([tmp_path / name]).rows == 120
    with pytest.raises(UserError, match="no text encoding called latin-99"):
        read(content, encoding="latin-99")
    with pytest.raises(UserError, match="not a table in the text encoding utf-8"):
        read(content, encoding="utf-8")


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (b"% by hand, with a tape\n\n@RELATION trees\n@attribute girth numeric\n", "ARFF"),
        (b"$FL2@(#) IBM SPSS STATISTICS", "SPSS"),
        (b"<stata_dta><header>", "Stata"),
        (gzip.compress(b"X\n\0\0\0\3"), "R"),
        (b'[{"a": 1, "b": 2},\n{"a": 3, "b": 4}]', "JSON"),
        (b'{"a": 1, "b": 2}\n' * 9, "JSON"),
        (b"<html><table><tr><td>1,2", "HTML or XML"),
        (b"1 1:0.5 2:3\n0 1:0.7 3:1\n1 2:4 3:1\n", "LIBSVM"),
    ],
    ids=range(8),
)
def test_other_formats_are_refused_by_name(read, content, name):
    with pytest.raises(UserError, match=f"is in {name} format"):
        read(content)


def book_of(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


def content_of(book):
    book.save(content := io.BytesIO())
    return content.getvalue()


def test_a_file_is_read_by_its_content_whatever_its_name(read):
    clean = read(TABLE).fingerprint
    assert read(content_of(book_of(TABLE)), "a.xls").fingerprint == clean
    assert read(content_of(book_of(TABLE)), "a.csv").fingerprint == clean
    assert read(as_csv(TABLE, delimiter="\t"), "a.xls").fingerprint == clean


def test_an_opendocument_sheet_is_read(read):
    def cell(value):
        kind = 'string"' if isinstance(value, str) else f'float" office:value="{value}"'
        text = f"<text:p>{value}</text:p>"
        return f'<table:table-cell office:value-type="{kind}>{text}</table:table-cell>'

    rows = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in TABLE)
    with zipfile.ZipFile(content := io.BytesIO(), "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        book.writestr("content.xml", f'<table:table table:name="Trees">{rows}</table:table>')
    assert read(content.getvalue(), "a.ods").fingerprint == read(TABLE).fingerprint


def test_a_merged_cell_counts_for_each_of_its_rows(read):
    rows = sorted(trees(), key=lambda row: row[2])
    book, first = book_of([[], TREE_HEADER, *rows]), 3
    for name in TREES:
        last = first + sum(row[2] == name for row in rows) - 1
        book.active.merge_cells(f"C{first}:C{last}")
        first = last + 1
    dataset = read(content_of(book), "a.xlsx")
    assert dataset.fingerprint == read([TREE_HEADER, *rows]).fingerprint
    assert dataset.numbers_in_file.tolist() == list(range(3, 123))


def test_a_hidden_sheet_is_read_only_by_name(read):
    book = book_of([TREE_HEADER, *trees(200)])
    book.active.sheet_state, shown = "hidden", book.create_sheet("Shown")
    for row in TABLE:
        shown.append(row)
    book.active = shown
    assert len(read(content_of(book), "a.xlsx").labels) == 120
    assert len(read(content_of(book), "a.xlsx", sheet="Sheet").labels) == 200


def test_a_formulas_error_is_named(read):
    book = book_of(TABLE)
    book.active["A5"] = book.active["C9"] = "#DIV/0!"
    dataset = read(content_of(book), "a.xlsx")
    assert (dataset.classes, np.isnan(dataset.inputs).sum()) == (tuple(TREES), 1)
    assert "“#DIV/0!”, counts as missing: row 5." in " ".join(dataset.notes)


def test_a_very_long_line_gets_a_plain_message(read):
    with pytest.raises(UserError, match="bytes in a line"):
        read(as_csv([*TABLE, [1, 2, "x" * 3_000_000], *trees()]))


@pytest.mark.parametrize(
    ("x", "y", "outcome"),
    [
        (np.eye(4), np.array(["a", "b"] * 2, object), "holds Python objects.*astype"),
        (np.eye(4), np.array(["é".encode(), b"b"] * 2), ("b", "é")),
        (np.eye(36, dtype=np.int8).reshape(36, 6, 6), [0, 1] * 18, ("0", "1")),
        (-np.eye(36, dtype=np.int8).reshape(36, 6, 6), [0, 1] * 18, "int8"),
        (np.eye(4), [0, 1, np.nan, 1], "labels .* are missing"),
    ],
)
def test_arrays_are_read_or_get_their_true_cause(tmp_path, x, y, outcome):
    np.savez(path := tmp_path / "a.npz", x=x, y=y)
    if isinstance(outcome, tuple):
        assert load_dataset(FileSource(str(path))).classes == outcome
    else:
        with pytest.raises(UserError, match=outcome):
            load_dataset(FileSource(str(path)))


@pytest.mark.parametrize("name", ["empty.csv", "empty.parquet"])
def test_the_preview_of_a_table_without_rows_says_so(tmp_path, name):
    import polars as pl

    (tmp_path / "empty.csv").write_text("sep=;\n")
    pl.DataFrame(schema={"size": float, "class": str}).write_parquet(tmp_path / "empty.parquet")
    with pytest.raises(UserError, match="has no rows of data"):
        preview_table(FileSource(str(tmp_path / name)))
