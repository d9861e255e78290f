from softmax_gui.core.features.tables.fitted_column import UNSEEN, FittedColumn


def test_leading_zeros_do_not_matter_but_a_dot_is_not_zero():
    column = FittedColumn("code", 0, 0, 1, categories=("0", "02139"), codes=(0, 1))
    codes, note = column.codes_of(["00", 2139, "."], marks=())
    assert codes.tolist() == [0, 1, UNSEEN]
    assert "never saw ." in note
