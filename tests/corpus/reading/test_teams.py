import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coatviz.corpus.reading.teams import guess_name_order, guess_separator, split_teams


def split(*cells, ids=None):
    column = pd.Series(cells, dtype="str")
    return split_teams(column, ids and pd.Series(ids, dtype="str"), guess_separator(column))


@pytest.mark.parametrize(
    ("cell", "names"),
    [
        ("Lee, Ann", ["Lee, Ann"]),
        ("Lee, Ann Marie; van der Berg, Jan", ["Lee, Ann Marie", "van der Berg, Jan"]),
        ("Lee, A., Kim, B.C., Wu, D., Jr.", ["Lee, A.", "Kim, B.C.", "Wu, D., Jr."]),
        ("Lee A., Kim B.C.", ["Lee A.", "Kim B.C."]),
        ("Lee, Ann and Kim, Bo and others", ["Lee, Ann", "Kim, Bo"]),
        ("Ann Lee, Bo Kim, and Di Wu", ["Ann Lee", "Bo Kim", "Di Wu"]),
        ("Ann Lee, III, Bo Kim", ["Ann Lee, III", "Bo Kim"]),
        ("Ann Lee, Jr.", ["Ann Lee, Jr."]),
        ("Johnstone; III, Albert E.; Lee, Ann", ["Johnstone III, Albert E.", "Lee, Ann"]),
        ("Ann Lee; Jr.; Bo Kim;", ["Ann Lee, Jr.", "Bo Kim"]),
        ("Lee; Ann | Kim; Bo", ["Lee; Ann", "Kim; Bo"]),
        ("Ann Lee / Bo Kim", ["Ann Lee", "Bo Kim"]),
        ("XU LI\nYUAN YONG,ANDREWS MAX,LEE ANN", ["XU LI", "YUAN YONG", "ANDREWS MAX", "LEE ANN"]),
        ("张伟、王芳；李娜", ["张伟", "王芳", "李娜"]),
        ("张伟,王芳", ["张伟", "王芳"]),
        ("张伟 王芳 李娜", ["张伟", "王芳", "李娜"]),
        ("後藤 仁", ["後藤 仁"]),
        ("""["Ann O'Lee", 'Kim, Bo']""", ["Ann O'Lee", "Kim, Bo"]),
    ],
)
def test_split(cell, names):
    assert split(cell)["name"].tolist() == names


def test_a_rare_semicolon_does_not_change_a_column_of_commas():
    people = split(*["Ann Lee, Bo Kim"] * 30, "Di Wu; Ed Fox")
    assert people.groupby(level=0).size().tolist() == [2] * 31


def test_a_two_word_surname_is_not_split_in_a_column_of_single_names():
    assert len(split("Lee, Ann", "Kim, Bo", "Garcia Lopez, Juan Carlos")) == 3


def test_ids_out_of_step_with_the_names_are_dropped():
    people = split("Ann Lee; Bo Kim", "Ann Lee; Bo Kim", "Di Wu", ids=["1; 2", "2", "o'wu-3;"])
    assert people["inventor_id"].tolist() == ["1", "2", "", "", "o'wu-3"]


@pytest.mark.parametrize(
    ("names", "order"),
    [
        (["Ann M. Lee", "Bo Kim"], "first-last"),
        (["LEE ANN M [US]", "KIM BO"], "last-first"),
        (["Lee, Ann"], "last-first"),
        (["LEE ANN"], "unknown"),
    ],
)
def test_name_order(names, order):
    assert guess_name_order(pd.Series(names)) == order


WORDS = st.from_regex(r"[A-HÉ][a-hñ]{2,6}(-[A-H][a-h]{2})?", fullmatch=True)
NAMES = st.lists(WORDS, min_size=2, max_size=3).map(" ".join)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(
    st.lists(st.lists(NAMES, min_size=1, max_size=4), min_size=1, max_size=4),
    st.sampled_from([" | ", ";", ";;", "\n", ", ", " and ", " / ", "；"]),
)
def test_whole_names_come_back_whatever_joins_them(rows, separator):
    assert split(*map(separator.join, rows))["name"].groupby(level=0).agg(list).tolist() == rows
