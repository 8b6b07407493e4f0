import csv
import io

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coatviz.analysis.csv import to_csv
from coatviz.analysis.tables import TABLES
from tests.analysis.results import BATTERY, ENGINE, small_analysis


def exported(name):
    return pd.read_csv(io.BytesIO(to_csv(TABLES[name](small_analysis()))))


def rows_of(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def test_topic_shares_are_fractions_of_the_words():
    assert exported("topics")["share"].tolist() == pytest.approx([10 / 24, 10 / 24, 4 / 24])


def test_a_pair_counts_copies_once_and_lists_them_all():
    pairs = exported("pairs").set_index(["name_a", "name_b"])
    assert len(pairs) == 6
    assert pairs.loc[("Ann", "Bob"), ["patents", "patent_ids", "topic", "share"]].tolist() == [
        2,
        "US9000000; US9000001; US9000002",
        BATTERY,
        0.75,
    ]
    assert pairs.loc[("Ann", "Cy"), "patent_ids"] == "US9000000; US9000001"


def test_topic_pairs_are_ranked_by_weighted_patents_and_print_theta():
    table = exported("topic-pairs").query("topic == @ENGINE").set_index("rank")
    assert table["weighted_patents"].tolist() == [1, 1, 0.5]
    assert table.loc[3, ["name_a", "name_b", "patents"]].tolist() == ["Ann", "Bob", 2]
    assert table.loc[1, "probability"] == pytest.approx((4 + 1 / 3) / (4 + 1))
    assert set(table["topic"]) == {ENGINE}


def test_word_probability_is_phi():
    first = exported("topic-words").query("word == 'piston'").iloc[0]
    assert (first["rank"], first["probability"]) == (1, pytest.approx((4 + 0.1) / (10 + 10 * 0.1)))


def test_csv_keeps_accents_numbers_dates_and_gaps():
    table = pd.DataFrame(
        {"name": ["Dée, 廖", None], "change": [-1.5, np.nan], "date": pd.to_datetime(["2020-03-01", None])}
    )
    assert to_csv(table).startswith(b"\xef\xbb\xbf")
    assert rows_of(to_csv(table))[1:] == [["Dée, 廖", "-1.5", "2020-03-01"], ["", "", ""]]


@pytest.mark.parametrize("text", ["=1+1", "+1", "-A1", "@SUM(A1)", "\t=1", "  =1", "\u00a0=1", "＝1", "\r=1"])
@pytest.mark.parametrize("dtype", ["str", object, "category"])
def test_no_cell_or_header_becomes_a_formula(text, dtype):
    assert rows_of(to_csv(pd.DataFrame({text: pd.Series([text], dtype=dtype)}))) == [[f"'{text}"]] * 2


@settings(max_examples=60, derandomize=True, database=None, deadline=None)
@given(st.text("=+-@'\",;\t\r\n aé", min_size=1))
def test_any_text_comes_back_whole(text):
    [cell] = rows_of(to_csv(pd.DataFrame({"text": [text]})))[1]
    assert cell in (text, f"'{text}")
    assert not cell.lstrip().startswith(tuple("=+-@"))
