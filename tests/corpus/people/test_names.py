import pandas as pd
import pytest

from coatviz.corpus.people.companies import fold_assignees
from coatviz.corpus.people.names import Likeness, Name, likeness, parse, tidy


@pytest.mark.parametrize(
    ("written", "order", "expected"),
    [
        ("BRANDT ADA M [DE]", "last-first", Name("brandt", ("ada", "m"))),
        ("Brandt, Ada M.", "first-last", Name("brandt", ("ada", "m"))),
        ("Dr.-Ing. Ada M. Brandt", "unknown", Name("brandt", ("ada", "m"))),
        ("Brandt AM", "unknown", Name("brandt", ("a", "m"))),
        ("A.M. Brandt", "unknown", Name("brandt", ("a", "m"))),
        ("Costa Grau A.M.", "unknown", Name("costagrau", ("a", "m"))),
        ("Kemp; III, Albert E.", "last-first", Name("kemp", ("albert", "e"), "iii")),
        ("Albert E. Kemp, Jr.", "first-last", Name("kemp", ("albert", "e"), "jr")),
        ("VAN DER JOOS JAN", "last-first", Name("vanderjoos", ("jan",))),
        ("Jan van der Joos", "first-last", Name("vanderjoos", ("jan",))),
        ("Élodie Horvát", "first-last", Name("horvat", ("elodie",))),
        ("藤井 博", "unknown", Name("藤井博")),
    ],
)
def test_parse(written, order, expected):
    assert parse(tidy(written), order) == expected


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("Jun-Ho Baek", "Jun Ho Baek", Likeness.SPACING),
        ("Jörg Kühnel", "Joerg Kuehnel", Likeness.SPACING),
        ("Ada M. Dahl", "Ada Marie Dahl", Likeness.FULLER),
        ("Ada M. Dahl", "Ada Dahl", Likeness.MIDDLE),
        ("Bob Dahl", "Robert Dahl", Likeness.NICKNAME),
        ("A. Dahl", "Ada Dahl", Likeness.INITIAL),
        ("Fujii Hiro", "Hiro Fujii", Likeness.ORDER),
        ("Ada M. Dahl", "Ada K. Dahl", Likeness.UNLIKE),
        ("Al Kemp, Jr.", "Al Kemp, Sr.", Likeness.UNLIKE),
        ("Xue Lan", "Xu Lan", Likeness.UNLIKE),
        ("Mo Lan 0002", "Mo Lan", Likeness.UNLIKE),
    ],
)
def test_likeness(one, other, expected):
    one, other = parse(one, "first-last"), parse(other, "first-last")
    assert likeness(one, other) == likeness(other, one) == expected


def test_assignees_take_their_commonest_spelling():
    cells = [
        "Altair Corp.",
        "ALTAIR CORPORATION [US]",
        "Altair Corp. | Altair Co., Ltd.",
        "",
        "Altair Motors Inc",
    ]
    assert fold_assignees(pd.Series(cells)).tolist() == [*["Altair Corp."] * 3, "", "Altair Motors Inc"]
