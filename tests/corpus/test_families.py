import pytest

from tests.corpus.made_up import build, patent

TEAM = "Ada Dahl; Ines Eze"
PUMP = (
    "A pump has a ceramic impeller, a magnetic bearing, a sealed rotor, a titanium shaft, "
    "a spiral volute, "
    "a bronze bushing, a coolant jacket, a graphite gasket and a diffuser vane."
)


def documents(*patents, **options):
    return build(*patents, **options).patents.set_index("patent_id")["document"].sort_index().tolist()


@pytest.mark.parametrize(
    ("one", "other", "reason"),
    [
        ({"family": "771"}, {"family": "771"}, "family id"),
        ({"priority": "SE 1901 | SE 1902"}, {"priority": "SE1902"}, "priority number"),
        ({"patent_id": "EP1234567A1"}, {"patent_id": "EP1234567B1"}, "same number, another kind code"),
        (
            {"abstract": PUMP},
            {"abstract": PUMP.replace("bronze", "brass")},
            "near-identical abstract and team",
        ),
    ],
)
def test_a_family_counts_once_unless_turned_off(one, other, reason):
    patents = patent(TEAM, **one), patent(TEAM, **other)
    corpus = build(*patents)
    assert corpus.patents["grouped_by"].tolist() == [reason] * 2
    assert corpus.document_pairs.sum() == 1
    assert documents(*patents, families=False) == [0, 1]


@pytest.mark.parametrize(
    "shared",
    [
        {},
        {"title": PUMP},
        {"title": PUMP, "abstract": PUMP},
        {"abstract": "[No abstract available]"},
        {"family": "-1"},
    ],
)
def test_a_title_or_a_placeholder_makes_no_family(shared):
    assert documents(patent(TEAM, **shared), patent(TEAM, **shared)) == [0, 1]


def test_a_similar_abstract_needs_a_similar_team():
    assert documents(patent(TEAM, abstract=PUMP), patent("Hiro Fujii", abstract=PUMP + " Brass.")) == [0, 1]


def test_family_ids_outrank_a_shared_priority():
    assert documents(patent(TEAM, family="1", priority="SE9"), patent(TEAM, family="2", priority="SE9")) == [
        0,
        1,
    ]


def test_copies_count_once_and_keep_their_own_teams():
    corpus = build(patent(TEAM, abstract=PUMP), patent("Ada Dahl; Hiro Fujii", abstract=PUMP), families=False)
    assert corpus.counts.shape[0] == 1
    assert len(corpus.pairs) == 2


def test_the_best_english_text_stands_for_the_family():
    german = "Die Pumpe hat ein Laufrad, das mit einer Welle und einem Lager in dem Gehäuse verbunden ist."
    members = [{"abstract": german}, {}, {"abstract": "A pump."}, {"title": "", "abstract": ""}]
    corpus = build(*(patent(TEAM, family="5", **member) for member in members))
    assert corpus.documents["patent_id"].tolist() == ["P2"]
    assert len(corpus.patents) == 4
    assert set(" ".join(corpus.terms).split()) == {"turbine", "blade", "pump"}


def test_a_foreign_title_above_an_english_abstract_does_not_stand_for_the_family():
    titles = ["Anordning för pumpning av vätskor", "Impeller pump"]
    corpus = build(*(patent(TEAM, title, abstract=PUMP) for title in titles))
    assert corpus.documents["title"].tolist() == ["Impeller pump"]
