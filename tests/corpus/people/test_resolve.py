import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.corpus.made_up import build, patent, who

ENGINES = {"title": "Piston ring", "assignee": "Cygnus Motors", "cpc": "F02F5/00", "date": "1994-01-01"}
DRUGS = {"title": "Kinase inhibitor", "assignee": "Altair Pharma", "cpc": "A61K31/00", "date": "2015-01-01"}


@pytest.mark.parametrize("variant", ["DAHL, ROBERT", "Robert K. Dahl", "Bob Dahl", "R. Dahl", "Dahl Robert"])
def test_variants_merge_on_evidence(variant):
    corpus = build(patent("Robert Dahl; Ines Eze", **ENGINES), patent(f"{variant}; Ines Eze", **ENGINES))
    assert len(set(who(corpus, "Robert Dahl", variant))) == 1
    assert corpus.review["status"].tolist() == ["merged"]
    assert {*corpus.review[["name_a", "name_b"]].iloc[0]} == {"Robert Dahl", variant}


def test_an_initial_alone_is_no_reason_to_merge():
    corpus = build(patent("Robert Dahl; Ines Eze", **ENGINES), patent("R. Dahl; Hiro Fujii", **DRUGS))
    assert len(corpus.inventors) == 4


def test_a_difference_of_one_letter_goes_to_review():
    corpus = build(*(patent(f"{name} Dahl; Ines Eze", **ENGINES) for name in ("Christina", "Christine")))
    assert corpus.review["status"].tolist() == ["kept apart"]


@pytest.mark.parametrize(
    ("written", "order", "shown"),
    [
        ("Greta HORVAT", "first-last", "Greta Horvat"),
        ("Hiro SU", "first-last", "Hiro Su"),
        ("XU KE", "last-first", "Xu Ke"),
        ("O'KEMP, ÉLODIE-INES J", "unknown", "O'Kemp, Élodie-Ines J"),
        ("MCGRAU JONAS III", "last-first", "McGrau Jonas III"),
        ("Dahl JA", "unknown", "Dahl JA"),
        ("DAHL, JM", "unknown", "Dahl, JM"),
    ],
)
def test_a_name_in_capitals_is_shown_in_ordinary_case(written, order, shown):
    corpus = build(patent(written), order=order)
    assert (corpus.inventors["name"].item(), corpus.mentions["name"].item()) == (shown, written)


def test_markup_in_a_name_stays_as_written():
    names = ["@SUM(1)", "[here](http://example.invalid)"]
    assert set(build(patent("; ".join(names))).inventors["name"]) == set(names)


def test_namesakes_are_split_and_numbered():
    engines, drugs = patent("Wei Wang; Ines Eze", **ENGINES), patent("Wei Wang; Hiro Fujii", **DRUGS)
    corpus = build(drugs, engines, engines)
    assert who(corpus, "Wei Wang") == ["wei-wang~2", "wei-wang", "wei-wang"]
    assert {"Wei Wang", "Wei Wang (2)"} <= set(corpus.inventors["name"])


def test_a_rare_name_is_one_person_without_more_evidence():
    corpus = build(patent("Oriane Quillfeather; Ines Eze", **ENGINES), patent("Oriane Quillfeather", **DRUGS))
    assert len(corpus.inventors) == 2


def test_a_reason_for_review_fits_the_names_shown():
    teams = ["Ada M. Dahl"] * 3 + ["Ada Dahl"] + ["Ada K. Dahl"] * 2 + ["Al Kemp", "Al Kemp, Jr."]
    corpus = build(*(patent(f"{name}; Ines Eze", **ENGINES) for name in teams))
    reasons = {
        frozenset((row.name_a, row.name_b)): row.evidence.split(";")[0] for row in corpus.review.itertuples()
    }
    assert frozenset(("Ada M. Dahl", "Ada K. Dahl")) not in reasons
    assert reasons[frozenset(("Al Kemp", "Al Kemp, Jr."))] == "one has a suffix, such as Jr."


def test_two_people_on_one_patent_stay_two_even_through_a_third_name():
    teams = ["Ada M. Dahl; A. Dahl; Ines Eze", "Ada Dahl; Ines Eze", "A. Dahl; Ines Eze", "Lü, X.; Lu, X."]
    corpus = build(*(patent(team, **ENGINES) for team in teams))
    assert corpus.teams.sum(axis=1).tolist() == [3, 2, 2, 2]


def test_the_files_ids_rule_and_their_doubtful_splits_go_to_review():
    teams = ["Ada Dahl=d1; Ines Eze=e", "Ada Dahl=d2; Ines Eze=e", "Ada Brandt=d1", "Ines Eze; Ada Dahl=d1"]
    corpus = build(*(patent(team, **ENGINES) for team in teams))
    assert corpus.inventors["inventor"].tolist() == ["d1", "d2", "e"]
    doubt = corpus.review[corpus.review["status"] == "kept apart"].iloc[0]
    assert (doubt["inventor_a"], doubt["inventor_b"]) == ("d1", "d2")
    assert "shared co-inventors" in doubt["evidence"]
    assert "two ids" in doubt["evidence"]


@pytest.mark.parametrize(
    ("team", "people"),
    [
        ("LIAN HONG; 连宏", 1),
        ("LIAN HONG; MO YUN; 莫云; 连宏", 2),
        ("FUJII HIROSHI; 藤井 博", 1),
        ("ORLOV IVAN; Орлов Иван", 1),
        ("BRANDT CHRISTOPH; 连宏", 2),
    ],
)
def test_one_person_in_two_scripts(team, people):
    corpus = build(patent(team), order="last-first")
    assert len(corpus.inventors) == corpus.summary()["mentions"] == people


def test_a_second_script_is_recognised_where_it_stands_alone():
    corpus = build(patent("LIAN HONG; 连宏"), patent("连宏"), order="last-first")
    assert set(who(corpus, "LIAN HONG", "连宏")) == {"lian-hong"}


def test_companies_are_set_aside():
    corpus = build(
        patent("Ada Dahl; Altair Corp.; Cygnus AB; Eze AB", assignee="CYGNUS AB"), patent("Altair GmbH")
    )
    assert corpus.inventors["name"].tolist() == ["Ada Dahl", "Eze AB"]
    assert who(corpus, "Altair Corp.") == [""]
    assert corpus.left_out["reason"].tolist() == ["no person among its inventors"]
    assert (corpus.review["status"] == "set aside").sum() == 3


@settings(derandomize=True, max_examples=12, deadline=None)
@given(st.lists(st.lists(st.text("AaJr ,.-([é王の1", min_size=1, max_size=9), max_size=4), max_size=6))
def test_any_names_give_people_with_distinct_ids(teams):
    corpus = build(patent("Ada Dahl"), *(patent("; ".join(team)) for team in teams))
    assert corpus.inventors["inventor"].is_unique
    assert set(corpus.mentions["inventor"]) - {""} == set(corpus.inventors["inventor"])
