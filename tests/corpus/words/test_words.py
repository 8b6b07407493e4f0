import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coatviz.corpus import find_terms
from coatviz.corpus.words.spelling import find_words
from tests.corpus.made_up import build, patent

FILLERS = [
    a + b + c for a in ("bar", "cor", "dun", "fel", "gim") for b in ("a", "e", "o", "u") for c in "lmnrt"
]
GERMAN = "Die Erfindung betrifft eine Brennstoffzelle mit einer Membran, die zwischen den Elektroden liegt."


def corpus_with(*abstracts, **options):
    return build(*(patent("Ada Abara", "", abstract=text) for text in abstracts), **options)


def terms(*abstracts, **options):
    return set(corpus_with(*abstracts, **options).terms)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The present invention provides a method comprising a plurality of rotors.", {"rotors"}),
        ("CO2, CO.sub.2, CO₂; 5G; Li-ion; X-ray; H.264; pH", {"CO2", "5G", "Li-ion", "X-ray", "H.264", "pH"}),
        ("CO over Co; a CAN bus can emit NO", {"CO", "Co", "CAN", "bus", "emit", "NO"}),
        ("A shaft (12a) and a gear 14 at 30.degree. C. (S101), 5 mm, R1", {"shaft", "gear"}),
        ("NOVELTY - A pump. USE - Irrigation. COPYRIGHT: (C)2005,JPO", {"pump", "irrigation"}),
        (
            "PROBLEM TO BE SOLVED: Rust. SOLUTION: Zinc. © 2020 Imaginary Press. All rights reserved.",
            {"rust", "zinc"},
        ),
        (
            "battery, batteries; GPU, GPUs; lens, lenses; matrix, matrices",
            {"battery", "GPU", "lens", "matrix"},
        ),
        ("gas, gases; graphics, graphic; MEMS, mem", {"gas", "graphics", "graphic", "MEMS", "mem"}),
        ("A rotor <img src=x onerror=alert(1)> on a <strong>shaft</strong>", {"rotor", "shaft"}),
        ("Rotor: https://example.org/hub, www.example.de, example.com/hub, ada@example.de", {"rotor"}),
        ("ROTOR WITH A STATOR", {"rotor", "stator"}),
        ("non-aqueous, nonaqueous, non-aqueous; nickel-based", {"non-aqueous", "nickel"}),
        (GERMAN, {"brennstoffzelle", "membran", "elektroden", "liegt"}),
        ("本发明公开了一种电池，包括正极和隔膜。", {"电池", "正极", "隔膜"}),
        ("燃料電池は、リチウムを備える。", {"燃料", "電池", "リチウム"}),
    ],
)
def test_terms_of_a_text(text, expected):
    assert terms(text) == expected


def test_stop_words_follow_each_records_language():
    corpus = corpus_with("A die is bonded to the wafer with a resin.", GERMAN, "船舶の摩擦抵抗低減装置")
    assert corpus.patents["language"].tolist() == ["en", "de", "ja"]
    assert corpus.counts[:, [corpus.terms.tolist().index("die")]].toarray().ravel().tolist() == [1, 0, 0]
    assert "German 33%" in corpus.notes[-1]


def test_a_few_foreign_texts_bring_no_vocabulary_but_stay_in():
    english = [f"The anode and the {word}." for word in FILLERS[:30]] + [f"A {word}." for word in FILLERS]
    corpus = corpus_with(*english, *(f"{GERMAN} Anode {n}" for n in range(4)))
    assert "brennstoffzelle" not in corpus.terms
    assert (corpus.patents["language"] == "de").sum() == 4


@pytest.fixture(scope="module")
def texts():
    random = np.random.default_rng(0)
    return [
        " ".join(random.choice(FILLERS, 12)) + (". Fuel cells." if n % 4 else ". Ash, soot.")
        for n in range(40)
    ]


def test_phrases_are_found_and_never_cross_punctuation(texts):
    assert {term for term in terms(*texts, "A fuel cell") if " " in term} == {"fuel cell"}


def test_copies_make_no_phrase(texts):
    assert "purple piston" not in terms(*texts, *["A purple piston."] * 20)


def test_terms_are_found_in_any_text(texts):
    corpus = corpus_with(*texts, "A fuel cell, CO2, a battery")
    text = "Fuel-cells (12) and batteries emit co2"
    found = [(text[start:end], corpus.terms[term]) for start, end, term in find_terms(corpus, text)]
    assert found == [("Fuel-cells", "fuel cell"), ("batteries", "battery"), ("co2", "CO2")]


def test_the_analysts_stop_words_take_plurals_and_phrases_with_them(texts):
    dropped = terms(*texts, "A fuel cell") - terms(*texts, "A fuel cell", stop_words=("Cells", "ash", "(*"))
    assert dropped == {"fuel cell", "ash"}


def test_frequency_limits():
    texts = ["iron, zinc, tin", "iron, zinc", "iron, gold", "iron, zinc, gold"]
    assert terms(*texts, min_patents=2) == {"iron", "zinc", "gold"}
    assert terms(*texts, max_share=0.75) == {"zinc", "gold", "tin"}


def test_automatic_limits_drop_rare_and_universal_words_but_no_patent():
    corpus = corpus_with(*(f"steel, {word}, {FILLERS[n % 5]}" for n, word in enumerate(FILLERS)), "zeppelin")
    assert set(corpus.terms) == {*FILLERS[:5], "zeppelin"}
    assert corpus.left_out.empty


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text() | st.text("aB1-.'s ub₂é電の\u0301©(½ͺ"))
def test_words_lie_in_order_within_any_text(text):
    places = [place for start, end, _ in find_words(text) for place in (start, end)]
    assert places == sorted(places)
    assert all(0 <= place <= len(text) for place in places)
