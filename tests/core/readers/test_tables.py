import gzip
import re
import unicodedata
import zipfile

import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from softmax_gui.core import UserError
from softmax_gui.core.data import limits
from softmax_gui.core.data.sources import source_for
from softmax_gui.core.features.pictures.ink_layout import ink_of
from softmax_gui.core.readers.load import load_dataset
from softmax_gui.core.training.prepare import prepare
from softmax_gui.core.training.settings import Settings
from tests.tables import HEADER, as_csv, beetles, save

ROWS = [HEADER, *beetles()]
CLEAN = as_csv(ROWS)


def with_cells(change, rows=ROWS):
    return [[change(cell) for cell in row] for row in rows]


def german(cell):
    return f"{cell:,}".translate(str.maketrans(",.", ".,")) if isinstance(cell, float) else cell


def test_a_clean_table_is_read_as_written(read):
    dataset = read(CLEAN)
    assert dataset.classes == ("Käfer", "moth", "wasp")
    assert [(each.name, each.categories) for each in dataset.columns] == [
        ("length", None),
        ("weight", None),
        ("colour", ("green", "red")),
    ]
    assert dataset.inputs.tolist() == [[row[1], row[2], row[3] == "red"] for row in beetles()]
    assert "Left out id. It looks like an id or a row counter." in " ".join(dataset.notes)


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(as_csv(with_cells(german), delimiter=";").encode("cp1252"), id="German Excel"),
        pytest.param("sep=|\n" + as_csv(ROWS, delimiter="|"), id="declared separator"),
        pytest.param(as_csv(ROWS, delimiter="\t").encode("utf-16"), id="Unicode text"),
        pytest.param(CLEAN.encode("utf-8-sig"), id="byte-order mark"),
        pytest.param(unicodedata.normalize("NFD", CLEAN), id="decomposed accents"),
        pytest.param(
            CLEAN.replace("\n", "\r\n", 9).replace("wasp\n", "wasp\r"), id="mixed line ends"
        ),
        pytest.param("Beetles, 2026\n\nBy Ann\n" + CLEAN, id="titles"),
        pytest.param("Beetles,,,,\n,,,,\n" + CLEAN + ",,,,\nSource: Ann,,,,\n", id="padded titles"),
        pytest.param('"Two\nlines",,,,\n' + CLEAN, id="title over two lines"),
        pytest.param(CLEAN.replace("moth\n", "moth\n\n   \n"), id="blank lines"),
        pytest.param(as_csv(with_cells(lambda cell: f" {cell}\xa0")), id="stray spaces"),
        pytest.param(CLEAN.replace("moth", "MOTH", 2).replace("red", "Red", 3), id="letter case"),
        pytest.param(CLEAN.replace("\n", ",\n"), id="trailing separator"),
        pytest.param(
            as_csv(with_cells(lambda c: f"${c:,}" if isinstance(c, float) else c)), id="money"
        ),
    ],
)
def test_a_file_as_people_save_it_equals_the_clean_one(read, content):
    assert read(content).fingerprint == read(CLEAN).fingerprint


def test_other_formats_equal_the_clean_one(read, tmp_path):
    import polars

    clean, book = read(CLEAN).fingerprint, openpyxl.Workbook()
    book.active.append(["About this workbook"])
    sheet = book.create_sheet("Data")
    for row in [["Beetles"], [], *ROWS]:
        sheet.append(row)
    book.save(tmp_path / "true.xlsx")
    with (
        zipfile.ZipFile(tmp_path / "true.xlsx") as true,
        zipfile.ZipFile(tmp_path / "a.xlsx", "w") as lying,
    ):
        for name in true.namelist():
            lying.writestr(
                name, re.sub(rb'dimension ref="[^"]*"', b'dimension ref="A1:A1"', true.read(name))
            )
    polars.read_csv(tmp_path / "table.csv").write_parquet(tmp_path / "it's [1].parquet")
    for name in ("a.xlsx", "it's [1].parquet"):
        assert load_dataset(source_for(str(tmp_path / name))).fingerprint == clean
    assert read(gzip.compress(CLEAN.encode()), "a.csv.gz").fingerprint == clean


@pytest.mark.parametrize("name", ["Reë Sâbü", "👩‍🎨 ✅", "кошка", "ねこ"])
def test_utf_8_is_never_taken_for_another_encoding(read, name):
    assert name in read(CLEAN.replace("Käfer", name)).classes


@pytest.mark.slow
@given(
    st.lists(st.floats(-1e9, 1e9) | st.none(), min_size=8, max_size=30).filter(
        lambda v: len({*v[1:]} - {None}) > 2
    ),
    st.lists(
        st.text("ab,;\"' =", min_size=1).map(lambda text: f"x{text}y".replace("  ", "")),
        min_size=2,
        max_size=2,
        unique=True,
    ),
    st.sampled_from(",;\t"),
)
def test_any_numbers_and_names_come_back_as_written(read, numbers, names, delimiter):
    rows = [[number, names[place % 2]] for place, number in enumerate(numbers)]
    dataset = read(as_csv([["size", "label"], *rows], delimiter=delimiter))
    np.testing.assert_array_equal(dataset.inputs[:, 0], np.array(numbers, float))
    assert [dataset.classes[each] for each in dataset.labels] == [row[1] for row in rows]


@pytest.mark.parametrize("first", ["28,7", "?", "about 28"])
def test_a_headerless_file_keeps_its_first_row_and_is_addressed_by_number(read, first):
    dataset = read(f"{first};a;1,5\n3,1;b;2\n4,5;a;3\n1;b;5\n2;b;5\n", target="2")
    assert (len(dataset.labels), dataset.columns[0].name) == (5, "column 1")
    np.testing.assert_array_equal(dataset.inputs[:2, 0], [28.7 if first == "28,7" else np.nan, 3.1])


def test_labels_keep_their_names_in_natural_order(read):
    assert read("x,y\n1,197\n2,2\n3,1.0\n4,1\n5,2\n").classes == ("1", "2", "197")
    assert read("x,y\n1,a\n2,A\n3,a\n4,A\n").classes == ("A", "a")
    assert read("class,x\n+,1\n-,2\nNA,3\nNA,4\n").classes == ("+", "-", "NA")


@pytest.mark.parametrize("cell", ["1O.5", "inf", "#DIV/0!"])
def test_a_typo_is_reported_and_leaves_its_column_numeric(read, cell):
    rows = with_cells(str)
    rows[7][1], rows[9][1] = cell, ""
    dataset = read(rows)
    assert dataset.columns[0].categories is None
    assert np.flatnonzero(np.isnan(dataset.inputs[:, 0])).tolist() == [6, 8]
    assert any(f"“{cell}”, counts as missing: row 8." in note for note in dataset.notes)


def test_what_is_left_out_is_reported_and_can_be_overruled(read):
    rows = [[*HEADER, "site", "remark"], *([*row, 7, f"seen at {row[0]}h"] for row in beetles())]
    rows[3][4], rows[4][4] = "", "fly"
    notes = " ".join(read(rows, target="kind").notes)
    for part in (
        "site. It never changes",
        "Left out remark",
        "Skipped what has no kind: row 4.",
        "one row",
        "fly",
    ):
        assert part in notes
    chosen = read(rows, target="KIND", kinds=(("id", "number"), ("2", "ignore")))
    assert [each.name for each in chosen.columns] == ["id", "weight", "colour"]


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("", {}, "is empty"),
        ("a,b\n", {}, "no rows of data"),
        ("a\n1\n3\n", {}, "one column"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", {}, "not a table"),
        ("x,y\n1,a\n2,a\n", {}, "only one class, a"),
        ("x,y\n1,\n2,\n", {}, "no rows with a y"),
        (CLEAN, {"target": "weight"}, "continuous"),
        (CLEAN, {"target": "id"}, "60 different values"),
        (CLEAN, {"target": "size"}, "no column size. Its columns are id, length"),
        (CLEAN.replace("moth\n", "moth, large\n", 1), {}, "Row 3 .* more cells"),
        ("x;y\n1,234;a\n2,500;b\n", {}, "“1,234” in x could have a decimal mark"),
        (gzip.compress(CLEAN.encode())[:300], {"name": "a.csv.gz"}, "a.csv.gz is damaged"),
        (b"PK\3\4", {"name": "a.xlsx"}, "a.xlsx cannot be read"),
        ("PAR1", {"name": "a.parquet"}, "a.parquet cannot be read"),
    ],
    ids=range(14),
)
def test_a_file_that_cannot_be_used_gets_its_cause_named(read, content, options, message):
    with pytest.raises(UserError, match=message):
        read(content, **options)


@pytest.mark.parametrize("what", ["bytes", "rows", "columns", "cells", "classes"])
def test_limits_are_enforced(read, monkeypatch, what):
    monkeypatch.setattr(getattr(limits, what.upper()), "most", 2)
    with pytest.raises(UserError, match=f"more than 2 {what}"):
        read(CLEAN)


def test_a_test_file_is_matched_by_name_and_teaches_the_pipeline_nothing(read, tmp_path):
    test = [["kind", "Colour", "weight", "length"], ["moth", "blue", "", 999], ["ant", "red", 1, 1]]
    dataset = read(CLEAN, test_data=str(save(tmp_path / "test.csv", test)))
    data = prepare(dataset, Settings("linear", scaling="none"))
    assert (dataset.classes, len(data.train)) == (("Käfer", "moth", "wasp"), 60)
    assert data.feature_map.feature_names == ["length", "weight", "colour = green", "colour = red"]
    median = np.median([row[2] for row in beetles()])
    assert data.test.x(data.test.index)[0] == pytest.approx([999, median, 0, 0])


@pytest.mark.parametrize("header", [True, False])
def test_784_pixel_columns_are_images(read, mnist, header):
    rows = np.column_stack([mnist.labels[:80], mnist.inputs[:80].reshape(80, -1)]).tolist()
    dataset = read([["label", *(f"pixel{n}" for n in range(784))]] * header + rows)
    assert (dataset.inputs == mnist.inputs[:80]).all()
    assert (dataset.labels == mnist.labels[:80]).all()
    assert ink_of(dataset)


@pytest.mark.parametrize("names", [[0, 1, 2, 3, 4], [400, 410, 420, 430, "variety"]])
def test_a_header_of_numbers_is_a_header(read, names):
    rows = np.column_stack([np.random.default_rng(0).random((40, 4)), np.arange(40) % 2]).tolist()
    dataset = read([names, *rows])
    assert (len(dataset.labels), dataset.classes) == (40, ("0", "1"))


def test_a_data_frames_shuffled_index_is_left_out(read):
    rows = [["", *HEADER[1:]], *sorted(beetles(), key=lambda row: row[2])]
    assert [each.name for each in read(rows).columns] == ["length", "weight", "colour"]


def test_columns_lined_up_with_spaces_are_read(read):
    assert read("1.5  20 a\n12.5  3 b\n 2.5  4 a\n3.5 5 b\n").inputs[:2].tolist() == [
        [1.5, 20],
        [12.5, 3],
    ]


def test_what_changes_after_the_sample_is_noticed(read, monkeypatch):
    monkeypatch.setattr("softmax_gui.core.readers.tables.header.SAMPLE_CELLS", 0)
    rows = [
        [n % 7, "" if n < 100 else "pqq"[n % 3], f"town {n % 50}", "ab"[n % 2]] for n in range(400)
    ]
    dataset = read([["size", "plan", "town", "label"], *rows])
    assert [len(each.categories or ()) for each in dataset.columns] == [0, 3, 50]
    rows[300][0] = "73,457"
    with pytest.raises(UserError, match="“73,457” in size"):
        read(as_csv([["size", "plan", "town", "label"], *rows], delimiter=";"))


def test_a_test_file_with_no_known_class_is_refused_but_a_full_stop_is_forgiven(read, tmp_path):
    test = save(tmp_path / "test.csv", [HEADER, [1, 2, 3, "red", "moth."]])
    assert read(CLEAN, test_data=str(test)).labels[-1] == 1
    with pytest.raises(UserError, match="none of the training"):
        read(CLEAN, test_data=str(save(test, [HEADER, [1, 2, 3, "red", "ant"]])))


def test_a_wide_table_reads_odd_cells_as_a_narrow_one_does(read):
    rows = [
        [*row, "ab"[n % 2]]
        for n, row in enumerate(np.random.default_rng(0).random((8, 320)).tolist())
    ]
    rows[3][:3] = "$1,200.5", "NA", "l2"
    dataset = read(rows)
    np.testing.assert_array_equal(dataset.inputs[3, :4], [1200.5, np.nan, np.nan, rows[3][3]])
    assert "“l2”, counts as missing: row 4" in " ".join(dataset.notes)
