import pandas as pd
import pytest

from coatviz.corpus.reading.dates import read_dates
from tests.corpus.reading.exports import read


def days(*cells, order=""):
    return read_dates(pd.Series(cells, dtype="str"), order).values.dt.strftime("%F").fillna("").tolist()


@pytest.mark.parametrize(
    "cell",
    [
        *("2019-03-21", "2019/3/21", "2019.03.21", "2019年3月21日", "20190321", "2019-03-21T10:00:00Z"),
        *("21.03.2019", "21.3.19", "21/03/2019", "3/21/19", "43545", "1553126400000", "２０１９-０３-２１"),
        *("21 Mar 2019", "21-Mar-19", "March 21, 2019", "21. März 2019", "21 de marzo de 2019"),
        *("JP2020007234-A   21 Mar 2019   A61K-038/07", "2019-03-21\n2020-01-01"),
    ],
)
def test_spellings(cell):
    assert days(cell) == ["2019-03-21"]


def test_partial_and_impossible_dates():
    assert days("2019", "2019-03", "Mar 2019", "19570800") == [
        "2019-01-01",
        "2019-03-01",
        "2019-03-01",
        "1957-08-01",
    ]
    assert days("2019-02-30", "soon", "0001-01-01", "") == [""] * 4


def test_one_date_settles_the_order_of_its_column():
    assert days("01/02/2024", "13/02/2024") == ["2024-02-01", "2024-02-13"]
    assert days("01/02/2024", "02/13/2024") == ["2024-01-02", "2024-02-13"]


def test_an_ambiguous_order_is_not_guessed():
    rows = [["title", "inventors", "date"], ["Pump", "Bo Kim", "03/04/2024"]]
    records = read(rows)
    assert records.table["date"].item() == pd.Timestamp("2024")
    assert any("03/04/2024" in note and "date order" in note for note in records.notes)
    assert read(rows, mapping={"date_order": "day-first"}).table["date"].item() == pd.Timestamp("2024-04-03")
