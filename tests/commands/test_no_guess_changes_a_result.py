"""What the user wrote is kept, and `predict` answers every row or says what it needs."""

import io

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from softmax_gui.core import UserError, load_model
from softmax_gui.core.data.sources import source_for
from softmax_gui.core.readers.load import load_dataset
from softmax_gui.core.storage.run_file import load_run
from tests.helpers import start
from tests.systems import onnx_session

RANDOM = np.random.default_rng(0)
X = RANDOM.normal(size=400).round(3)
DATES = pd.Series(pd.Timestamp("2021-01-01") + pd.to_timedelta(RANDOM.integers(900, size=400), "D"))


@pytest.fixture
def read(tmp_path):
    def read(columns, **options):
        pd.DataFrame(columns).to_csv(tmp_path / "table.csv", index=False)
        return load_dataset(source_for(str(tmp_path / "table.csv"), **options))

    return read


@pytest.fixture
def trained(cli, tmp_path):
    """Trains on these columns, and gives a function that scores a new file's text."""
    run, new = tmp_path / "run.npz", tmp_path / "new.csv"

    def predict(text, *flags):
        new.write_text(text, "utf-8")
        if (outcome := cli("predict", run, new, *flags)).status:
            raise UserError(outcome.err)
        return pd.read_csv(io.StringIO(outcome.out), keep_default_na=False, dtype=str)

    def train(columns, *flags):
        pd.DataFrame(columns).to_csv(tmp_path / "table.csv", index=False)
        assert not cli("train", "--data", tmp_path / "table.csv", "--out", run, *flags).status
        return predict

    return train


def test_rows_in_equal_rows_out(trained):
    kinds = np.resize(["Good", "Poor", "Fair"], 400)
    predict = trained({"kind": kinds, "a": X, "b": X[::-1], "c": np.roll(X, 9), "label": X > 0})
    first = st.sampled_from(["", "Good", "Average", "Total", "Source: a survey", "NA"])
    numbers = st.sampled_from(["", "", "0.5", "-1", "NA"])

    @settings(max_examples=60)
    @given(st.lists(st.tuples(first, numbers, numbers, numbers), min_size=1, max_size=6))
    def check(rows):
        assume(any(map(any, rows)))
        out = predict("kind,a,b,c\n" + "".join(",".join(row) + "\n" for row in rows))
        assert out["input"].tolist() == [str(n + 2) for n in range(len(rows))]
        assert out.columns[-1] == "warning"
        for (kind, *cells), answer, warning in zip(rows, out.prediction, out.warning, strict=True):
            assert bool(answer) == bool({kind, *cells} - {"", "NA"})
            assert bool(warning) == bool(kind != "Good" or {"", "NA"} & set(cells))

    check()


@settings(max_examples=15)
@given(st.sampled_from(["Na", "NA", "na", "N/A", "null", "None", "NaN", "?"]), st.integers(2, 40))
def test_a_filled_category_never_encodes_like_an_empty_cell(read, text, others):
    cells = [text] * 30 + ["", ""] + [f"kind {n % others}" for n in range(363)] + list("vwxyz")
    dataset = read({"kind": cells, "x": X, "label": X > 0})
    feature_map = start(dataset, test_share=0).run.feature_map
    empty, *filled = feature_map.transform(feature_map.parse([["", 0], [text, 0], ["v", 0]]))
    assert not any(np.array_equal(empty, each) for each in filled)


@pytest.mark.parametrize("name", ["Na", "NA", "?", "null", "99"])
def test_a_common_spelling_in_the_target_is_a_class_unless_it_is_called_a_gap(read, name):
    columns = {"x": X, "label": np.resize(["1", "2", name], 400)}
    assert name in (dataset := read(columns)).classes
    assert "--missing" in " ".join(dataset.notes)
    assert name not in read(columns, missing=(name,)).classes


def test_a_suspected_code_is_apart_from_an_empty_cell(cli, trained, tmp_path):
    gift = np.where(np.arange(400) % 5, (1000 * np.abs(X)).round(), 99999)
    columns = {"gift": gift, "x": X[::-1], "label": np.where(gift > 9000, "member", "visitor")}
    answers = trained(columns)("gift,x\n99999,0\n,0\n0,0\n")
    assert answers.prediction.tolist() == ["member", "visitor", "visitor"]
    cli("export", tmp_path / "run.npz", tmp_path / "run.onnx")

    plain = cli("train", "--data", tmp_path / "table.csv", "--as-number", "gift", "--json").json
    assert plain["features"] == ["gift", "x"]
    rows = np.array([[99999, 0], [np.nan, 0], [0, 0]], np.float32)
    shares = onnx_session(tmp_path / "run.onnx").run(None, {"input": rows})[0]
    assert shares[:, 1] == pytest.approx(answers.p_member.astype(float), abs=1e-5)


def test_the_order_of_day_and_month_comes_from_the_new_file_or_is_asked_for(trained, tmp_path):
    predict = trained({"day": DATES, "label": np.where(DATES.dt.month == 7, "July", "other")})
    assert predict("day\n7/1/2023\n7/25/2023\n").prediction[0] == "July"
    assert predict("day\n7/1/2023\n25/7/2023\n").prediction[0] == "other"
    assert predict("day\n7/1/2023\n", "--date-order", "month").prediction[0] == "July"
    assert predict("day\n45108\n45107\n").prediction.tolist() == ["July", "other"]  # from Excel
    with pytest.raises(UserError, match="--date-order"):
        predict("day\n7/1/2023\n")
    with pytest.raises(UserError, match="--date-order"):
        load_model(tmp_path / "run.npz").predict({"day": ["7/1/2023"]})


def test_a_mark_that_could_group_thousands_is_asked_for(trained):
    predict = trained(
        {"income": 3000 + 999.5 * X, "x": X[::-1], "label": np.where(X > 0, "a", "b")}
    )
    with pytest.raises(UserError, match="--decimal"):
        predict("income;x\n4.500;1\n900;0\n")
    assert predict("income;x\n4.500;1\n", "--decimal", "comma").prediction[0] == "a"


def test_a_year_of_two_digits_is_not_put_far_into_the_future(trained, tmp_path):
    born = DATES - pd.to_timedelta(365 * (20 + np.arange(400) * 7 % 55), "D")
    predict = trained({"born": born.dt.strftime("%d/%m/%y"), "label": born.dt.year < 1970})
    assert predict("born\n25/03/55\n25/03/95\n").prediction.tolist() == ["True", "False"]
    assert load_run(tmp_path / "run.npz").data.source.last_year == pd.Timestamp.now().year + 5


def test_onnx_reads_the_half_of_the_day(cli, trained, tmp_path):
    hours = np.arange(400) * 7 % 24
    trained({"when": DATES + pd.to_timedelta(hours, "h"), "label": hours >= 12})
    cli("export", tmp_path / "run.npz", tmp_path / "run.onnx")
    cells = [f"2022-03-04 {each}" for each in ("3:05 PM", "3:05pm", "12:10 AM", "12:10 PM", "3:05")]
    shares = onnx_session(tmp_path / "run.onnx").run(None, {"when": np.array([cells], object).T})[0]
    expected = load_model(tmp_path / "run.npz").predict_proba({"when": cells})
    assert shares == pytest.approx(expected, abs=1e-5)


def test_a_column_that_repeats_another_is_left_out_unless_its_type_is_chosen(read):
    is_male = np.roll(X, 5) > 0
    columns = {"cm": 170 + 10 * X, "sex": np.where(is_male, "m", "f"), "log": np.log(9 + X)}
    columns |= {"inches": columns["cm"] / 2.54, "title": np.where(is_male, "Mr", "Ms")}
    columns |= {"label": np.roll(X, 1) > 0}
    assert [each.name for each in read(columns).columns] == ["cm", "sex", "log"]
    assert len(read(columns, kinds=(("inches", "number"),)).columns) == 4


def test_the_note_on_a_column_that_is_left_out_names_the_flag_that_puts_it_back(read):
    columns = {"dose": np.arange(1, 401), "x": X, "label": X > 0}
    assert "--as-number" in next(each for each in read(columns).notes if "dose" in each)
    assert read(columns, kinds=(("dose", "number"),)).columns[0].name == "dose"


def test_newer_errors_of_excel_are_gaps(read):
    dataset = read({"kind": np.resize(["a", "b", "#CALC!"], 400), "label": X > 0})
    assert set(dataset.columns[0].categories) == {"a", "b", "(missing)"}


def test_a_tab_separated_file_need_not_quote(tmp_path):
    notes = ['"5 inch' if n == 7 else ["red", "blue"][n % 2] for n in range(400)]
    lines = (f"{x}\t{note}\t{x > 0}\n" for x, note in zip(X, notes, strict=True))
    (tmp_path / "table.tsv").write_text("x\tnote\tlabel\n" + "".join(lines))
    dataset = load_dataset(source_for(str(tmp_path / "table.tsv")))
    assert (len(dataset.labels), dataset.columns[1].categories[0]) == (400, '"5 inch')


def test_parquet_keeps_its_meaning(tmp_path):
    grades = np.arange(400) % 3
    frame = pl.DataFrame({"x": X, "grade": grades, "kind": [b"a", b"b", b"a", None] * 100})
    frame = frame.with_columns(__index_level_0__=np.arange(400)[::-1])
    notes = """{"index_columns": ["__index_level_0__"],
        "columns": [{"name": "grade", "pandas_type": "categorical"}]}"""
    frame.write_parquet(tmp_path / "table.parquet", metadata={"pandas": notes})
    dataset = load_dataset(source_for(str(tmp_path / "table.parquet")))
    assert (dataset.classes, len(dataset.labels)) == (("a", "b"), 300)
    assert [each.categories for each in dataset.columns] == [None, ("0", "1", "2")]


@pytest.mark.parametrize("suffix", [".csv", ".parquet"])
def test_a_name_that_looks_like_a_pattern_is_a_name(tmp_path, suffix):
    frame, path = pl.DataFrame({"^a$": X, "*": X[::-1], "label": X > 0}), tmp_path / f"a{suffix}"
    getattr(frame, f"write_{suffix[1:]}")(path)
    assert [each.name for each in load_dataset(source_for(str(path))).columns] == ["^a$", "*"]


def test_other_exact_dependence_is_named_beside_the_weights(cli, trained, tmp_path):
    who = np.resize(["man", "woman", "child", "man", "woman"], 400)
    columns = {"a": X, "b": X[::-1], "c": np.roll(X, 3), "who": who, "label": np.roll(X, 1) > 0}
    trained(columns)
    assert not load_model(tmp_path / "run.npz").feature_map.weights_caveat

    trained({"total": (X + X[::-1]).round(3), "adult_male": who == "man"} | columns)
    cli("export", tmp_path / "run.npz", tmp_path / "run.html")
    printed = cli("train", "--data", tmp_path / "table.csv").out
    for text in (printed, (tmp_path / "run.html").read_text("utf-8")):
        assert "total, adult_male, a, b, who depend exactly on each other" in text


def test_a_folder_of_parquet_parts_is_one_table(tmp_path):
    frame = pl.DataFrame({"x": X, "town": np.resize(["Ulm", "Pau"], 400), "label": X > 0})
    frame.write_parquet(tmp_path / "parts", partition_by="town")
    (tmp_path / "parts/_SUCCESS").touch()
    dataset = load_dataset(source_for(str(tmp_path / "parts")))
    assert (dataset.inputs.shape, dataset.columns[1].categories) == ((400, 2), ("Pau", "Ulm"))


def test_dates_that_repeat_in_a_long_table_keep_their_rows(read):
    days = pd.concat([DATES] * 5)
    dataset = read({"day": days, "x": np.arange(2000) % 7 / 3, "label": days.dt.month > 6})
    assert np.array_equal(dataset.inputs[:, 0], days.to_numpy("M8[s]").astype(float))
